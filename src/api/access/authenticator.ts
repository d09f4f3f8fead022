import { LRUCache } from 'lru-cache';
import { type Caller, callerOf, OWNER } from '../../domain/access.ts';
import { UserError } from '../../domain/errors.ts';
import type { OidcSettings } from '../../runtime/server-settings.ts';
import type { Database } from '../../store/database.ts';
import { coursesTaughtBy } from '../../store/staff.ts';
import { listTokens } from '../../store/tokens.ts';
import { type Identity, oidcVerifier } from './oidc.ts';
import { TOKEN_PREFIX, tokenHash } from './tokens.ts';

/** A revoked token, or a changed staff table, takes this long to be noticed. */
const REMEMBERED_MS = 250;

/** Returns what finds who is behind an `Authorization` header. */
export function authenticator(
  database: Database,
  ownerToken: string,
  oidc: OidcSettings | null,
): (header: unknown) => Promise<Caller> {
  const ownerHash = tokenHash(ownerToken);
  const verify = oidc && oidcVerifier(oidc);
  const recent = new LRUCache<string, Promise<Caller>>({ max: 10_000, ttl: REMEMBERED_MS });

  const identify = async (token: string, hash: string) => {
    const identity =
      verify && !token.startsWith(TOKEN_PREFIX) ? await verify(token) : await namedToken(database, hash);
    const taught = identity.role === 'TEACHER' ? await coursesTaughtBy(database, identity.aliases) : [];
    return callerOf({ ...identity, courses: [...identity.courses, ...taught] });
  };

  return async (header) => {
    const token = typeof header === 'string' && /^Bearer +(.+)$/i.exec(header)?.[1];
    if (!token) throw tokenNeeded();
    // Only hashes are compared, so timing shows nothing of a token.
    const hash = tokenHash(token);
    if (hash === ownerHash) return OWNER;
    const caller = recent.get(hash) ?? identify(token, hash);
    if (!recent.has(hash)) recent.set(hash, caller);
    return caller;
  };
}

async function namedToken(database: Database, hash: string): Promise<Identity> {
  const token = (await listTokens(database, hash)).at(0);
  if (!token) throw tokenNeeded();
  if (token.expiresAt !== null && Date.parse(token.expiresAt) <= Date.now())
    throw new UserError(
      'UNAUTHENTICATED',
      `This token expired at ${token.expiresAt}. Ask an admin for a new one.`,
    );
  return { ...token, aliases: [token.name] };
}

function tokenNeeded(): UserError {
  return new UserError(
    'UNAUTHENTICATED',
    'This needs a valid token. Send the header "Authorization: Bearer TOKEN", with your own token or the one in the link that `learnergraph start` printed.',
  );
}
