import { literal } from './sql.ts';

/** How to read the cells of one column. */
export interface CellType {
  /** SQL for the value of trimmed, non-empty text. It gives NULL for text that it cannot read. */
  parse(cell: string): string;
  /** What the text should have been, to follow "is not". */
  expected: string;
  optional?: boolean;
}

export const text: CellType = { parse: (cell) => cell, expected: 'text' };

/** Text that names a category, with the no-break spaces of a web page made plain. */
export const label: CellType = { ...text, parse: (cell) => `replace(${cell}, chr(160), ' ')` };

/**
 * An id from a source whose ids are whole numbers. `11391.0` and `11,391` are 11391 after a trip through pandas
 * or a spreadsheet. `1.14E+04` has lost digits, and is refused. Any other text stays as it is, as does `007`.
 */
export const numericKey: CellType = {
  parse: (cell) => `CASE
    WHEN NOT (${['.', ',', ' ', '#', '+', '\u00a0', '\u202f'].map((mark) => `contains(${cell}, '${mark}')`).join(' OR ')}) THEN ${cell}
    WHEN regexp_full_match(${cell}, '\\d+[.,]00?') THEN regexp_extract(${cell}, '\\d+')
    WHEN regexp_full_match(${cell}, '[1-9]\\d{0,2}([.,\\pZ]\\d{3})+') THEN regexp_replace(${cell}, '\\D', '', 'g')
    WHEN NOT regexp_full_match(${cell}, '\\d[\\d.,]*[eE]\\+\\d+|#.*[!?]') THEN ${cell}
  END`,
  expected: 'a whole id (a spreadsheet may have rounded it; format the column as text)',
};

/** An id that may as well be a name. */
export const keyOrLabel: CellType = { ...numericKey, parse: (cell) => label.parse(numericKey.parse(cell)) };

export function optional(type: CellType): CellType {
  return { ...type, optional: true };
}

/** Takes `12`, `12.0`, `1,234` and `1.2E+01`. `1.000` might be one or a thousand, so it is refused. */
export function wholeNumber(least: number, most: number): CellType {
  const number = (cell: string) => `CASE
    WHEN try_cast(${cell} AS BIGINT)::VARCHAR = ${cell} THEN try_cast(${cell} AS BIGINT)
    WHEN regexp_full_match(${cell}, '[-+−]?\\d+([.,]00?)?')
      THEN try_cast(regexp_replace(replace(${cell}, '−', '-'), '[.,].*', '') AS BIGINT)
    WHEN regexp_full_match(${cell}, '[1-9]\\d{0,2}([.,\\s\\pZ]\\d{3})+') AND NOT regexp_full_match(${cell}, '\\d+[.,]000')
      THEN try_cast(regexp_replace(${cell}, '\\D', '', 'g') AS BIGINT)
    WHEN regexp_full_match(${cell}, '-?\\d(\\.\\d+)?[eE]\\+\\d+') AND try_cast(${cell} AS DOUBLE) % 1 = 0
      THEN try_cast(try_cast(${cell} AS DOUBLE) AS BIGINT)
  END`;
  return {
    parse: (cell) => within(number(cell), least, most),
    expected: `a whole number from ${least} to ${most}`,
  };
}

/** Takes a decimal point or comma. Keep `most` below 1,000, or `1,234` would be ambiguous. */
export function decimal(least: number, most: number): CellType {
  return {
    parse: (cell) => within(`try_cast(replace(rtrim(${cell}, '% '), ',', '.') AS DOUBLE)`, least, most),
    expected: `a number from ${least} to ${most}`,
  };
}

/** One of `choices`, in any letter case. */
export function oneOf(...choices: string[]): CellType {
  const cases = choices.map((choice) => `WHEN ${literal(choice.toLowerCase())} THEN ${literal(choice)}`);
  return {
    parse: (cell) => `CASE lower(${cell}) ${cases.join(' ')} END`,
    expected: `one of ${choices.join(', ')}`,
  };
}

export const yesOrNo: CellType = {
  parse: (cell) => `try_cast(regexp_replace(${cell}, '[.,]0+$', '') AS BOOLEAN)`,
  expected: 'yes or no, as in Y, N, 1 or 0',
};

/**
 * Year first, since `01/02/2015` might be either month. Spaces that strayed in after a hyphen do no harm. Any two of
 * these times are less than 2^31 seconds apart, as a log needs.
 */
export const dateAndTime: CellType = {
  parse: (cell) =>
    within(
      `coalesce(try_cast(${cell} AS TIMESTAMP), try_cast(regexp_replace(${cell}, '-\\s+', '-', 'g') AS TIMESTAMP))`,
      `'1995-01-01'`,
      `'2060-01-01'`,
    ),
  expected: 'a date from 1995 to 2059 with its year first, such as 2015-10-25 or 2015-10-25T22:14:11',
};

export const lowerCase: CellType = { ...text, parse: (cell) => `lower(${cell})` };

function within(number: string, least: number | string, most: number | string): string {
  return `CASE WHEN (${number}) BETWEEN ${least} AND ${most} THEN (${number}) END`;
}
