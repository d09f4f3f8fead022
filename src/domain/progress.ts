/** Reports how much of some work is done, from 0 to 1, and what is happening now. */
export type Progress = (fraction: number, message: string) => void;

/** The progress of a part of the work that spans `from` to `to` of the whole. */
export function partOf(progress: Progress, from: number, to: number): Progress {
  return (fraction, message) => {
    progress(from + fraction * (to - from), message);
  };
}
