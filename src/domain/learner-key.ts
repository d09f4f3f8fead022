import { createHash, createHmac } from 'node:crypto';

const PREFIX = 'anon-';
/** 80 bits: among ten million learners, two share a key once in twenty billion datasets. */
const DIGITS = 20;
export const HASHED_KEY = new RegExp(`^${PREFIX}[0-9a-f]{${DIGITS}}$`);

/**
 * Stands in for a key that would identify a person: an e-mail address or a name. Spellings that differ only in case,
 * spacing or Unicode form give one key. Without the secret, a guessed address cannot be checked against it.
 */
export function hashedKey(secret: string, text: string): string {
  return PREFIX + digest(secret, normalized(text));
}

export function isHashedKey(key: string): boolean {
  return HASHED_KEY.test(key);
}

/** The keys under which someone who is asked for by `text` may be stored, the likelier first. */
export function keysFor(secret: string, text: string): string[] {
  const address = text.replace(/^mailto:/i, '');
  const spellings = text.includes('@') ? [address, ...mboxSums(address)] : [text];
  return [text, ...spellings.map((spelling) => hashedKey(secret, spelling))];
}

/** What xAPI's `mbox_sha1sum` may be for an address: of it as written, and in lower case. */
export function mboxSums(address: string): string[] {
  return Array.from(new Set([address, address.toLowerCase()]), (spelling) =>
    createHash('sha1').update(`mailto:${spelling}`).digest('hex'),
  );
}

/** What is kept of a forgotten learner. Keys that differ only in case are two people, so this one is exact. */
export function forgottenHash(secret: string, dataset: string, key: string): string {
  return digest(secret, JSON.stringify(['Forgotten', dataset, key]));
}

/** What the audit log keeps of a learner. */
export function auditHash(secret: string, key: string): string {
  return digest(secret, `Audit ${key}`);
}

/** Tells one secret from another, and gives neither away. */
export function secretCheck(secret: string): string {
  return digest(secret, 'Check');
}

/** A normalized text has no capitals, so the other uses never yield a learner's key. */
function digest(secret: string, text: string): string {
  return createHmac('sha256', secret).update(text).digest('hex').slice(0, DIGITS);
}

function normalized(text: string): string {
  return (
    text
      .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
      .normalize('NFKC')
      // Through upper case, so that "ß" meets "SS" and a final "ς" meets "σ".
      .toLowerCase()
      .toUpperCase()
      .toLowerCase()
      .normalize('NFKC')
      .replace(/\s+/g, ' ')
      .trim()
  );
}
