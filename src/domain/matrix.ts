/** Rows of one width, laid end to end. */
export interface Matrix {
  width: number;
  values: Float32Array;
}

export function matrixOf(rows: readonly ArrayLike<number>[], width = rows.at(0)?.length ?? 1): Matrix {
  const values = new Float32Array(rows.length * width);
  rows.forEach((row, index) => values.set(row, index * width));
  return { width, values };
}

export function rowCount({ width, values }: Matrix): number {
  return values.length / width;
}

/** A view, not a copy. */
export function rowOf({ width, values }: Matrix, row: number): Float32Array {
  return values.subarray(row * width, (row + 1) * width);
}

/** One below the other. */
export function stack(matrices: Matrix[]): Matrix {
  if (matrices.length === 1) return matrices[0];
  const values = new Float32Array(matrices.reduce((size, matrix) => size + matrix.values.length, 0));
  let offset = 0;
  for (const matrix of matrices) {
    values.set(matrix.values, offset);
    offset += matrix.values.length;
  }
  return { width: matrices[0].width, values };
}

/** A copy of some of its rows. */
export function pickRows(matrix: Matrix, rows: readonly number[]): Matrix {
  return matrixOf(
    rows.map((row) => rowOf(matrix, row)),
    matrix.width,
  );
}
