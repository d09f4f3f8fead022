// How the server faces the network. Every default is the closed one.
import { ROLES } from '../domain/access.ts';
import { UserError } from '../domain/errors.ts';
import { variable } from './settings.ts';

export interface OidcSettings {
  issuer: string;
  audience: string;
  rolesClaim: string;
  /** The value in that claim that grants each role, and `PROTECTED`. */
  roles: [grant: string, value: string][];
  coursesClaim: string;
  /** The dataset whose keys the courses claim holds. Without one, it holds `DATASET/KEY`. */
  dataset: string | null;
}

export interface ServerSettings {
  address: string;
  hosts: string[];
  origins: string[];
  requestsAMinute: number;
  mostCost: number;
  oidc: OidcSettings | null;
}

const GRANTS = [...ROLES, 'PROTECTED'];
const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

export function serverSettings(): ServerSettings {
  return {
    address: variable('LEARNERGRAPH_ADDRESS') ?? '127.0.0.1',
    hosts: listIn('LEARNERGRAPH_HOSTS').map((host) => urlOf('LEARNERGRAPH_HOSTS', withScheme(host)).hostname),
    origins: listIn('LEARNERGRAPH_ORIGINS').map((origin) => urlOf('LEARNERGRAPH_ORIGINS', origin).origin),
    requestsAMinute: wholeNumberIn('LEARNERGRAPH_REQUESTS_A_MINUTE') ?? 60_000,
    mostCost: wholeNumberIn('LEARNERGRAPH_MOST_COST') ?? 2_000_000,
    oidc: oidcSettings(),
  };
}

/** Whether keys fetched from there cannot be swapped on the way. */
export function isSecure({ protocol, hostname }: URL): boolean {
  return protocol === 'https:' || LOOPBACK_NAMES.includes(hostname);
}

function oidcSettings(): OidcSettings | null {
  const [issuer, audience] = [variable('LEARNERGRAPH_OIDC_ISSUER'), variable('LEARNERGRAPH_OIDC_AUDIENCE')];
  if (!issuer && !audience) return null;
  if (!issuer || !audience)
    throw wrong('Set both LEARNERGRAPH_OIDC_ISSUER and LEARNERGRAPH_OIDC_AUDIENCE, or neither.');
  if (!isSecure(urlOf('LEARNERGRAPH_OIDC_ISSUER', issuer)))
    throw wrong('LEARNERGRAPH_OIDC_ISSUER must begin with https://.');
  const mapped = listIn('LEARNERGRAPH_OIDC_ROLES').map((pair): [string, string] => {
    const [, grant = '', value] = /^(\w+)\s*=\s*(.+)$/.exec(pair) ?? [];
    if (GRANTS.includes(grant.toUpperCase())) return [grant.toUpperCase(), value];
    throw wrong(
      `LEARNERGRAPH_OIDC_ROLES has "${pair}". Write ROLE=VALUE, with one of: ${GRANTS.join(', ').toLowerCase()}.`,
    );
  });
  return {
    issuer,
    audience,
    rolesClaim: variable('LEARNERGRAPH_OIDC_ROLES_CLAIM') ?? 'roles',
    // A bare "admin" may well be another program's.
    roles: mapped.length > 0 ? mapped : GRANTS.map((grant) => [grant, `learnergraph-${grant.toLowerCase()}`]),
    coursesClaim: variable('LEARNERGRAPH_OIDC_COURSES_CLAIM') ?? 'courses',
    dataset: variable('LEARNERGRAPH_OIDC_DATASET') ?? null,
  };
}

function listIn(name: string): string[] {
  return (variable(name) ?? '')
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}

function withScheme(host: string): string {
  return host.includes('://') ? host : `https://${host}`;
}

function urlOf(name: string, text: string): URL {
  if (/^https?:\/\/[^*]+$/i.test(text) && URL.canParse(text)) return new URL(text);
  throw wrong(`${name} has "${text}". Write it in full and without a *, as in https://learn.example.edu.`);
}

function wholeNumberIn(name: string): number | undefined {
  const text = variable(name);
  if (text === undefined) return undefined;
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw wrong(`${name} is "${text}". Set it to a whole number above 0, without separators.`);
}

function wrong(message: string): UserError {
  return new UserError('BAD_USER_INPUT', message);
}
