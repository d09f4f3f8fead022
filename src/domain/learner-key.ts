import { createHmac } from 'node:crypto';

const PREFIX = 'anon-';
/** 80 bits: among ten million learners, two share a key once in twenty billion datasets. */
const DIGITS = 20;
const HASHED = new RegExp(`^${PREFIX}[0-9a-f]{${DIGITS}}$`);

/**
 * Stands in for a key that would identify a person: an e-mail address or a name. Spellings that differ only in case,
 * spacing or Unicode form give one key. Without the secret, a guessed address cannot be checked against it.
 */
export function hashedKey(secret: string, text: string): string {
  return PREFIX + createHmac('sha256', secret).update(normalized(text)).digest('hex').slice(0, DIGITS);
}

export function isHashedKey(key: string): boolean {
  return HASHED.test(key);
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
