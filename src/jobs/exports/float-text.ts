// Floats as text, with the nine digits that read back as the same 32-bit float. JavaScript's own conversion searches
// for a double's shortest form, which would be most of an export's time.

/** Those that a double holds exactly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
/** A number with more gets an exponent. */
const MOST_DECIMALS = 14;
const LONGEST_BYTES = 26;
const [ZERO, POINT, MINUS, COMMA] = Buffer.from('0.-,');

let line = Buffer.alloc(0);

/** With commas between them. NaN is empty. */
export function floatsText(values: ArrayLike<number>): string {
  if (line.length < values.length * LONGEST_BYTES) line = Buffer.alloc(values.length * LONGEST_BYTES);
  let end = 0;
  for (let index = 0; index < values.length; index++) {
    if (index > 0) line[end++] = COMMA;
    if (!Number.isNaN(values[index])) end = write(values[index], end);
  }
  return line.toString('latin1', 0, end);
}

/** Returns where it ends. */
function write(value: number, start: number): number {
  const size = Math.abs(value);
  let decimals = size === 0 ? 0 : 8 - Math.floor(Math.log10(size));
  if (decimals < 0 || decimals > MOST_DECIMALS)
    return (
      start +
      line.write(String(Number.isInteger(value) ? value : Number(value.toPrecision(9))), start, 'latin1')
    );

  let digits = Math.round(size * POWERS_OF_TEN[decimals]) | 0;
  for (; decimals > 0 && digits % 10 === 0; decimals--) digits = (digits / 10) | 0;
  let length = decimals + 1;
  while (digits >= POWERS_OF_TEN[length]) length++;

  if (value < 0) line[start++] = MINUS;
  const end = start + length + Number(decimals > 0);
  for (let at = end - 1; at >= start; at--) {
    if (decimals > 0 && at === end - 1 - decimals) line[at--] = POINT;
    line[at] = ZERO + (digits % 10);
    digits = (digits / 10) | 0;
  }
  return end;
}
