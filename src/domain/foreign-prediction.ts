/** One row of a file of predictions that were made elsewhere. */
export interface ForeignPrediction {
  /** Counted from the row after the header. */
  row: number;
  learner: string;
  course: string | null;
  day: number | null;
  probabilities: Float32Array;
}
