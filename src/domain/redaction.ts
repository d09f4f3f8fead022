import type { Learner } from './course.ts';
import { hashedKey, isHashedKey } from './learner-key.ts';

const REDACTED = '(forgotten)';
/** Anything shorter is far more likely to be a count, a day or a word than a person. */
const SHORTEST = 4;
const ADDRESS =
  /[\p{L}\p{N}_%+-][\p{L}\p{N}._%+'-]{0,63}@[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){1,10}/gu;

const WORD = /[\p{L}\p{M}'’-]+/gu;
const MOST_WORDS_IN_A_NAME = 5;

/** Returns what takes the keys, names and e-mail addresses of some learners out of free text. */
export function redactor(learners: Learner[], secret: string): (text: string) => string {
  const keys = new Set(learners.map(({ key }) => key));
  const terms = learners
    .flatMap(({ key, name }) => [key, name ?? ''])
    .filter(({ length }) => length >= SHORTEST)
    .sort((a, b) => b.length - a.length)
    .map((term) => term.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  const named = new RegExp(`(?<![\\p{L}\\p{N}])(?:${terms.join('|') || '(?!)'})(?![\\p{L}\\p{N}])`, 'giu');
  const hasHashes = [...keys].some(isHashedKey);
  return (text) =>
    (hasHashes ? withoutNames(text, (name) => keys.has(hashedKey(secret, name))) : text)
      .replace(ADDRESS, (address) => (keys.has(hashedKey(secret, address)) ? REDACTED : address))
      .split(REDACTED)
      .map((part) => part.replace(named, REDACTED))
      .join(REDACTED);
}

/** A name that is stored only as a hashed key can be found only by hashing each run of words. */
function withoutNames(text: string, isGone: (name: string) => boolean): string {
  const words = [...text.matchAll(WORD)];
  for (const [first, { index: start }] of words.entries()) {
    const ends = words.slice(first, first + MOST_WORDS_IN_A_NAME).map((word) => word.index + word[0].length);
    const end = ends.findLast((each) => isGone(text.slice(start, each)));
    if (end !== undefined) return text.slice(0, start) + REDACTED + withoutNames(text.slice(end), isGone);
  }
  return text;
}
