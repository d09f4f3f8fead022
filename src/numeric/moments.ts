import type { Scale } from './statistics.ts';

/** The mean and deviation of each column of some rows, among those in which it is not NaN. */
export class Moments {
  rows = 0;
  private readonly counts: Float64Array;
  private readonly sums: Float64Array;
  private readonly squares: Float64Array;

  constructor(private readonly width: number) {
    [this.counts, this.sums, this.squares] = [0, 1, 2].map(() => new Float64Array(width));
  }

  /** Adds the row that begins at `start`. */
  add(values: Float32Array, start: number): void {
    const { counts, sums, squares, width } = this;
    this.rows += 1;
    for (let column = 0; column < width; column++) {
      const value = values[start + column];
      if (Number.isNaN(value)) continue;
      counts[column] += 1;
      sums[column] += value;
      squares[column] += value * value;
    }
  }

  scaleOf(column: number): Scale {
    const mean = this.sums[column] / this.counts[column];
    const variance = this.squares[column] / this.counts[column] - mean * mean;
    return { mean, deviation: Math.sqrt(Math.max(0, variance)) };
  }
}
