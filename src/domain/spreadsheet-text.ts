/** A spreadsheet would run a cell that starts with one of these, and many split at `;` too. A plain negative number is harmless, and stays. */
export function asText(cell: string): string {
  return /^-\d+$/.test(cell) ? cell : cell.replace(/(^|;)(?=[=+\-@\t\r])/g, "$1'");
}

/** For csv-stringify. */
export const CSV_CASTS = { string: asText, boolean: String };
