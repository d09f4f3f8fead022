import { createHash } from 'node:crypto';
import { groupBy } from '../domain/group-by.ts';

/** In characters, of up to four bytes each. */
const LONGEST = 50;
/** Windows takes these for devices, whatever follows a dot. */
const DEVICE = /^(con|prn|aux|nul|com\p{N}|lpt\p{N}) *(\.|$)/iu;

/**
 * A file's name for each key, without an extension. It is the key itself where that is safe, and no other key differs
 * from it only as file systems ignore. Otherwise it ends in `~` and a hash of the key, and no safe key has a `~`.
 */
export function fileNamesFor(keys: string[]): Map<string, string> {
  const alike = groupBy(new Set(keys), (key) =>
    key.normalize('NFKC').toLowerCase().toUpperCase().normalize('NFKC'),
  );
  return new Map(
    [...alike.values()].flatMap((group) =>
      group.map((key) => {
        const safe = safeFormOf(key);
        const hash = createHash('sha256').update(key, 'utf16le').digest('hex').slice(0, 16);
        return [key, safe === key && group.length === 1 ? key : `${safe}~${hash}`];
      }),
    ),
  );
}

function safeFormOf(key: string): string {
  const name = Array.from(key.replace(/[^\p{L}\p{M}\p{N} _.()-]/gu, '_'))
    .slice(0, LONGEST)
    .join('')
    .replace(/^[ .-]|[ .]$|^$/g, '_');
  return DEVICE.test(name) ? `_${name}` : name;
}
