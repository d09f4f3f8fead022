import type { Learner } from './course.ts';
import { hashedKey } from './learner-key.ts';

const REDACTED = '(forgotten)';
/** Anything shorter is far more likely to be a count, a day or a word than a person. */
const SHORTEST = 4;
const ADDRESS =
  /[\p{L}\p{N}_%+-][\p{L}\p{N}._%+'-]{0,63}@[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){1,10}/gu;

/** Returns what takes the keys, names and e-mail addresses of some learners out of free text. */
export function redactor(learners: Learner[], secret: string): (text: string) => string {
  const keys = new Set(learners.map(({ key }) => key));
  const terms = learners
    .flatMap(({ key, name }) => [key, name ?? ''])
    .filter(({ length }) => length >= SHORTEST)
    .sort((a, b) => b.length - a.length)
    .map((term) => term.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  const named = new RegExp(`(?<![\\p{L}\\p{N}])(?:${terms.join('|') || '(?!)'})(?![\\p{L}\\p{N}])`, 'giu');
  return (text) =>
    text
      .replace(ADDRESS, (address) => (keys.has(hashedKey(secret, address)) ? REDACTED : address))
      .split(REDACTED)
      .map((part) => part.replace(named, REDACTED))
      .join(REDACTED);
}
