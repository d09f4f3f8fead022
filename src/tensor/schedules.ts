/** The share of the peak learning rate to use when `done`, from 0 to 1, of the training is behind. */
type Schedule = (done: number) => number;

const WARM_UP = 0.2;

function cosine(from: number, to: number, done: number): number {
  return to + ((from - to) * (1 + Math.cos(Math.PI * done))) / 2;
}

export const SCHEDULES = {
  constant: () => 1,
  cosine: (done) => cosine(1, 0, done),
  'one-cycle': (done) =>
    done < WARM_UP ? cosine(1 / 25, 1, done / WARM_UP) : cosine(1, 1e-3, (done - WARM_UP) / (1 - WARM_UP)),
} satisfies Record<string, Schedule>;
