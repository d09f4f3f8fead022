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

/** A list, which may also be written as one string with commas. */
export function names(description: string) {
  const split = (value: unknown) =>
    typeof value === 'string' || typeof value === 'number'
      ? String(value)
          .split(/\s*,\s*/)
          .filter(Boolean)
      : value;
  return z.preprocess(split, z.array(z.string()).max(64)).default([]).describe(description);
}
