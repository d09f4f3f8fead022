import stringWidth from 'string-width';
import { printable } from './printable.ts';

/** A rule under a column of sentences would wrap with them. */
const LONGEST_RULE = 60;
const NUMBER = /^(-|[-+]?[\d,.]+%?)?$/;

/** Columns two spaces apart, with those that hold numbers aligned right. */
export function table(header: string[], rows: string[][]): string {
  const cells = [header, ...rows].map((row) => row.map(printable));
  const columns = header.map((_, column) => ({
    width: cells.reduce((widest, row) => Math.max(widest, stringWidth(row[column])), 0),
    isNumeric: rows.every((row) => NUMBER.test(row[column])),
  }));
  cells.splice(
    1,
    0,
    columns.map(({ width }) => '─'.repeat(Math.min(width, LONGEST_RULE))),
  );
  const pad = (cell: string, column: number) => {
    const padding = ' '.repeat(columns[column].width - stringWidth(cell));
    return columns[column].isNumeric ? padding + cell : cell + padding;
  };
  return cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}
