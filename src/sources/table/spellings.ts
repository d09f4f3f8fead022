import { groupBy } from '../../domain/group-by.ts';
import type { Stage } from '../stage.ts';

/** What is left of a text without its letter case and spacing. */
export function folded(text: string): string {
  return text.normalize().toLowerCase().replace(/\s+/g, '');
}

/**
 * One spelling for each text of a column, so that `Pass` and `pass ` are one category. The dataset's own
 * spelling comes first, and then the commonest in the file.
 */
export async function chooseSpellings(
  stage: Stage,
  position: number,
  stored: string[],
): Promise<Map<string, string>> {
  const texts = await stage.rows<{ text: string }>(
    `SELECT text FROM texts WHERE position = ${position} ORDER BY count DESC, row`,
  );
  const known = new Map(stored.map((spelling) => [folded(spelling), spelling]));
  const groups = groupBy(texts, ({ text }) => folded(tidy(text)));
  return new Map(
    [...groups].flatMap(([fold, group]) =>
      group.map(({ text }) => [text, known.get(fold) ?? tidy(group[0].text)]),
    ),
  );
}

/** Undoes what programs do to a category: pandas writes the code 3 as `3.0`, and each spells `true` its own way. */
function tidy(text: string): string {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase();
  return text
    .replace(/^(-?\d+)[.,]00?$/, '$1')
    .replace(/^(pass(ed)?|fail(ed)?|withdrawn|distinction)\.$/i, '$1')
    .replace(/\s+/g, ' ')
    .trim();
}
