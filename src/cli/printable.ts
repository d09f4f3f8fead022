import { stripVTControlCharacters } from 'node:util';

/** Text from users' files must not be able to steer the terminal. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n]/gu, ' ');
}
