import { z } from 'zod';

export function wholeNumber(least: number, most: number, byDefault: number, description: string) {
  return z.int().min(least).max(most).default(byDefault).describe(description);
}

export function realNumber(least: number, most: number, byDefault: number, description: string) {
  return z.number().min(least).max(most).default(byDefault).describe(description);
}

/** The first choice is the default. */
export function choice<const Choice extends string>(choices: [Choice, ...Choice[]], description: string) {
  return z
    .enum(choices)
    .default(choices[0] as never)
    .describe(description);
}

export function flag(byDefault: boolean, description: string) {
  return z.boolean().default(byDefault).describe(description);
}

export function learningRate(byDefault: number) {
  return realNumber(1e-7, 1, byDefault, "AdamW's peak rate.");
}

export function weightDecay(byDefault: number) {
  return realNumber(0, 10, byDefault, "AdamW's decay.");
}

export function patience(byDefault: number) {
  return wholeNumber(1, 1000, byDefault, 'Stop after this many epochs without a lower validation loss.');
}

export function classBalance(byDefault: number) {
  return realNumber(
    0,
    1,
    byDefault,
    'How far rare classes are weighted up: not at all (0), or until all weigh the same (1).',
  );
}

/** A list, which may also be written as one string with commas. */
export function names(description: string) {
  return listOf(z.string(), String, description);
}

export function numbers(description: string) {
  return listOf(z.number('must be numbers with commas between them'), Number, description);
}

function listOf<Item extends z.ZodType>(item: Item, read: (value: unknown) => unknown, description: string) {
  const split = (value: unknown) => {
    const items: unknown = ['string', 'number'].includes(typeof value)
      ? String(value)
          .trim()
          .split(/\s*,\s*/)
          .filter(Boolean)
      : value;
    return Array.isArray(items) ? items.map(read) : items;
  };
  return z.preprocess(split, z.array(item).max(64)).default([]).describe(description);
}
