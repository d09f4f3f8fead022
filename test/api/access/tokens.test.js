import { once } from 'node:events';
import { createServer } from 'node:http';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { oidcVerifier } from '../../../src/api/access/oidc.ts';
import { serverSettings } from '../../../src/runtime/server-settings.ts';
import { createJob, failJob, releaseJob } from '../../../src/store/jobs.ts';
import { cli, cliJson, client } from '../../support/cli.js';
import { uniqueName } from '../../support/scratch.js';
import { useServer } from '../../support/server.js';
import { useServices } from '../../support/services.js';

const [signer, forger] = await Promise.all([generateKeyPair('ES256'), generateKeyPair('ES256')]);
const keys = [{ ...(await exportJWK(signer.publicKey)), kid: 'one' }];
let isProviderDown = false;
const provider = createServer((request, response) => {
  response.statusCode = isProviderDown ? 500 : 200;
  response.end(
    JSON.stringify(
      isProviderDown ? {} : request.url === '/keys' ? { keys } : { issuer, jwks_uri: `${issuer}/keys` },
    ),
  );
}).listen(0, '127.0.0.1');
await once(provider, 'listening');
const issuer = `http://127.0.0.1:${provider.address().port}`;
afterAll(() => provider.close());

function settingsWith(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(`LEARNERGRAPH_${name}`, value);
  try {
    return serverSettings();
  } finally {
    vi.unstubAllEnvs();
  }
}
const PROVIDER = { OIDC_ISSUER: issuer, OIDC_AUDIENCE: 'learnergraph' };

const app = useServices();
const server = useServer(app, { oidc: settingsWith(PROVIDER).oidc });

async function whoIs(token) {
  const { data, errors } = await client(
    `${server.url}/graphql`,
    await token,
  )('{ me { name role permissions courses { dataset course } } }');
  return data?.me ?? errors[0].extensions.code;
}

describe('a named token', () => {
  const issue = async (input) =>
    server.send('mutation ($input: TokenInput!) { issueToken(input: $input) { secret } }', { input });

  it('is issued, listed and revoked from the command line, and stored only as a hash', async () => {
    const name = uniqueName('reader');
    const { stdout: secret } = await cli(['token', name, '--role', 'viewer', '--days', '30']);
    expect(await whoIs(secret)).toEqual({ name, role: 'VIEWER', permissions: ['AGGREGATES'], courses: null });
    expect((await server.data('{ tokens { name expiresAt } }')).tokens).toContainEqual({
      name,
      expiresAt: expect.any(String),
    });
    expect(JSON.stringify(await app.cypher('MATCH (token:Token) RETURN properties(token)'))).not.toContain(
      secret,
    );
    await cliJson(['revoke', name]);
    await expect.poll(() => whoIs(secret)).toBe('UNAUTHENTICATED');
  });

  it('expires', async () => {
    const { data } = await issue({ name: uniqueName(), role: 'ADMIN', days: 1e-9 });
    expect(await whoIs(data.issueToken.secret)).toBe('UNAUTHENTICATED');
  });

  it('ends a subscription when it is revoked', async () => {
    const name = uniqueName();
    const { secret } = (await issue({ name, role: 'ANALYST' })).data.issueToken;
    const job = await createJob(app.database, { kind: 'TRAIN', dataset: name, model: null, request: {} });
    const seen = [];
    const watching = server
      .subscribe({ query: `subscription { jobUpdated(id: "${job.id}") { state } }` }, secret, seen)
      .catch(({ code }) => code);
    await expect.poll(() => seen.length).toBe(1);
    await server.data(`mutation { revokeToken(name: "${name}") }`);
    await expect.poll(() => whoIs(secret)).toBe('UNAUTHENTICATED');
    await failJob(app.database, job, 'BAD_DATA', 'Private');
    await releaseJob(app.database, job);
    expect([await watching, seen.length]).toEqual([4403, 1]);
  });

  it('keeps its name, and its role, from a second one', async () => {
    const name = uniqueName();
    const { secret } = (await issue({ name, role: 'VIEWER' })).data.issueToken;
    expect((await issue({ name, role: 'ADMIN' })).errors[0].message).toContain('already');
    expect(await whoIs(secret)).toMatchObject({ role: 'VIEWER' });
  });

  it.each([
    [{ name: 'Owner', role: 'VIEWER' }, 'is taken'],
    [{ name: 'two\nlines', role: 'VIEWER' }, 'Name the token'],
    [{ name: 'a', role: 'ANALYST', dataset: 'one' }, 'Only a teacher'],
    [{ name: 'a', role: 'TEACHER', courses: '*' }, 'together'],
    [{ name: 'a', role: 'VIEWER', protectedAttributes: true }, 'A viewer'],
  ])('is not issued for %j', async (input, message) => {
    expect((await issue(input)).errors[0].message).toContain(message);
  });
});

describe("an identity provider's token", () => {
  const USUAL = {
    iss: issuer,
    aud: 'learnergraph',
    sub: 'user-7',
    exp: Date.now() / 1000 + 600,
    roles: ['learnergraph-analyst'],
  };
  const signed = (claims, key = signer.privateKey, alg = 'ES256') =>
    new SignJWT({ ...USUAL, ...claims }).setProtectedHeader({ alg, kid: 'one' }).sign(key);

  it('gives the highest role that it claims, and a teacher their courses', async () => {
    const claims = {
      roles: ['other', 'learnergraph-viewer', 'learnergraph-teacher', 'learnergraph-protected'],
      courses: ['edx/MITx/6.002x', 'bare', 'edx/'],
    };
    expect(await whoIs(signed(claims))).toEqual({
      name: 'user-7',
      role: 'TEACHER',
      permissions: ['AGGREGATES', 'LEARNERS', 'FOLLOW_UP', 'PROTECTED_ATTRIBUTES'],
      courses: [{ dataset: 'edx', course: 'MITx/6.002x' }],
    });
  });

  it('goes by an address only if the provider has verified it', async () => {
    expect((await whoIs(signed({ email: 'a@example.org', email_verified: true }))).name).toBe(
      'a@example.org',
    );
    expect((await whoIs(signed({ email: 'a@example.org' }))).name).toBe('user-7');
  });

  it.each([
    ['for another audience', () => signed({ aud: 'library' })],
    ['from another issuer', () => signed({ iss: `${issuer}/other` })],
    ['that has expired', () => signed({ exp: Date.now() / 1000 - 120 })],
    ['that never expires', () => signed({ exp: undefined })],
    ['signed with another key', () => signed({}, forger.privateKey)],
    [
      'signed with the public key as a secret',
      () => signed({}, Buffer.from(JSON.stringify(keys[0])), 'HS256'),
    ],
    ['with no signature', () => new UnsecuredJWT(USUAL).encode()],
    ['that is no token', () => 'words'],
  ])('is refused %s', async (_name, make) => {
    expect(await whoIs(make())).toBe('UNAUTHENTICATED');
  });

  it('gives nothing for a role that may be another program’s', async () => {
    expect(await whoIs(signed({ roles: ['admin'] }))).toBe('FORBIDDEN');
  });

  it('is read by the claims and values that the settings name, once the provider is back', async () => {
    const mapping = {
      OIDC_ROLES_CLAIM: 'realm.roles',
      OIDC_ROLES: 'teacher=Staff, admin = IT',
      OIDC_COURSES_CLAIM: 'https://example.org/taught',
      OIDC_DATASET: 'moodle',
    };
    const verify = oidcVerifier(settingsWith({ ...PROVIDER, ...mapping }).oidc);
    const token = await signed({ realm: { roles: 'Staff' }, 'https://example.org/taught': [12] });
    isProviderDown = true;
    await expect(verify(token)).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    isProviderDown = false;
    expect(await verify(token)).toMatchObject({
      role: 'TEACHER',
      courses: [{ dataset: 'moodle', course: '12' }],
    });
  });
});

it.each([
  [{ OIDC_ISSUER: issuer }, 'Set both'],
  [{ ...PROVIDER, OIDC_ISSUER: 'http://login.example.org' }, 'https://'],
  [{ ...PROVIDER, OIDC_ROLES: 'boss=IT' }, 'ROLE=VALUE'],
  [{ ORIGINS: '*' }, 'without a *'],
  [{ REQUESTS_A_MINUTE: '1,000' }, 'whole number'],
])('refuses the settings %j', (variables, message) => {
  expect(() => settingsWith(variables)).toThrow(message);
});
