// Eq. 1 and 2. Counts S stand for the positive diagonal matrix diag(1 + S), whose logarithm is log1p, entry by entry.
// The window reader takes it. This is its extension to a week's covariance.
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';

/** Keeps the covariance of an idle week positive definite. */
const RIDGE = 0.001;

export function triangleSize(width: number): number {
  return (width * (width + 1)) / 2;
}

/** The upper triangle, row by row, of log(C + 0.001·I), where C is the covariance of the channels over `days`. */
export function logCovariance(days: Float32Array, width: number): Float32Array {
  const length = days.length / width;
  const values = (channel: number) => Array.from({ length }, (_, day) => days[day * width + channel]);
  // A constant channel is an eigenvector already, and most channels of most weeks are.
  const varying = [...new Array(width).keys()].filter((channel) =>
    values(channel).some((each) => each !== days[channel]),
  );
  const logarithm = Matrix.eye(width).mul(Math.log(RIDGE));
  if (varying.length > 0) {
    const centered = new Matrix(varying.map(values)).center('row');
    const covariance = centered.mmul(centered.transpose()).div(length);
    const { eigenvectorMatrix: basis, realEigenvalues } = new EigenvalueDecomposition(covariance, {
      assumeSymmetric: true,
    });
    const logs = realEigenvalues.map((eigenvalue) => Math.log(Math.max(0, eigenvalue) + RIDGE));
    const part = basis.clone().mulRowVector(logs).mmul(basis.transpose());
    varying.forEach((row, i) => varying.forEach((column, j) => logarithm.set(row, column, part.get(i, j))));
  }
  return Float32Array.from(logarithm.to2DArray().flatMap((row, index) => row.slice(index)));
}
