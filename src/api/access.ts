import { createHash, timingSafeEqual } from 'node:crypto';

export const TOKEN_NEEDED =
  'This needs the token. Send the header "Authorization: Bearer TOKEN", with the token in the link that `learnergraph start` printed.';

/** Returns what checks an `Authorization` header. Digests are compared, so that timing shows not even the length. */
export function bearerCheck(token: string): (header: unknown) => boolean {
  const digest = (text: string) => createHash('sha256').update(text).digest();
  const expected = digest(token);
  return (header) => {
    const offered = typeof header === 'string' && /^Bearer +(.+)$/i.exec(header)?.[1];
    return Boolean(offered && timingSafeEqual(digest(offered), expected));
  };
}
