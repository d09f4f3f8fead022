// Bearer tokens from an OpenID Connect provider, and what their claims grant.
import { createRemoteJWKSet, errors, type JWTPayload, jwtVerify, type JWTVerifyGetKey } from 'jose';
import { z } from 'zod';
import { type Grant, ROLES, taughtCourseNamed } from '../../domain/access.ts';
import { UserError } from '../../domain/errors.ts';
import { isSecure, type OidcSettings } from '../../runtime/server-settings.ts';

export interface Identity extends Grant {
  /** What a staff table may call them. */
  aliases: string[];
}

const CLOCK_SKEW_SECONDS = 30;
const DISCOVERY_TIMEOUT_MS = 5000;
/** What jose throws when the provider is at fault, and not the token. */
const PROVIDER_FAULTS = ['ERR_JOSE_GENERIC', 'ERR_JWKS_TIMEOUT', 'ERR_JWKS_INVALID'];

export function oidcVerifier(settings: OidcSettings): (token: string) => Promise<Identity> {
  const { issuer, audience } = settings;
  let keys: Promise<JWTVerifyGetKey> | undefined;
  const keyFor: JWTVerifyGetKey = async (...signed) => {
    keys ??= discoverKeys(issuer);
    keys.catch(() => (keys = undefined));
    return (await keys)(...signed);
  };
  return async (token) => {
    const options = { issuer, audience, requiredClaims: ['exp', 'sub'], clockTolerance: CLOCK_SKEW_SECONDS };
    const { payload } = await jwtVerify(token, keyFor, options).catch((error: unknown) => {
      throw error instanceof errors.JOSEError && !PROVIDER_FAULTS.includes(error.code)
        ? new UserError('UNAUTHENTICATED', `The token was refused: ${error.message}. Sign in again.`)
        : new UserError(
            'UNAVAILABLE',
            `The keys of ${issuer} cannot be fetched. Check LEARNERGRAPH_OIDC_ISSUER, or try again later.`,
            { cause: error },
          );
    });
    return identityOf(payload, settings);
  };
}

/** jose keeps the keys, and fetches them again when a token names a new one. */
async function discoverKeys(issuer: string): Promise<JWTVerifyGetKey> {
  const response = await fetch(`${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`, {
    signal: AbortSignal.timeout(DISCOVERY_TIMEOUT_MS),
    redirect: 'error',
  });
  const provider = z.object({
    issuer: z.literal(issuer),
    jwks_uri: z
      .url()
      .transform((url) => new URL(url))
      .refine(isSecure),
  });
  return createRemoteJWKSet(provider.parse(await response.json()).jwks_uri);
}

function identityOf(
  claims: JWTPayload,
  { rolesClaim, roles, coursesClaim, dataset }: OidcSettings,
): Identity {
  const values = valuesOf(claims, rolesClaim);
  const grants = roles.filter(([, value]) => values.includes(value)).map(([grant]) => grant);
  const role = ROLES.findLast((each) => grants.includes(each));
  if (!role)
    throw new UserError(
      'FORBIDDEN',
      `Your token's claim "${rolesClaim}" gives you no role here. Ask an admin for one.`,
    );
  // Some providers let people type any address.
  const verified = claims.email_verified === true ? valuesOf(claims, 'email') : [];
  const aliases = [...verified, String(claims.sub)];
  return {
    name: aliases[0],
    aliases,
    role,
    protectedAttributes: grants.includes('PROTECTED'),
    courses: valuesOf(claims, coursesClaim).flatMap((course) =>
      dataset === null ? (taughtCourseNamed(course) ?? []) : { dataset, course },
    ),
  };
}

/** A claim's name may be a URL with dots in it, or a path such as `realm_access.roles`. */
function valuesOf(claims: JWTPayload, name: string): string[] {
  const step = (value: unknown, part: string) =>
    (value as Partial<Record<string, unknown>> | null | undefined)?.[part];
  const value = claims[name] ?? name.split('.').reduce(step, claims);
  return [value]
    .flat()
    .flatMap((each) => (typeof each === 'string' || typeof each === 'number' ? String(each) : []));
}
