import type { Epoch } from '../domain/model.ts';

/** How a part that may be cut off keeps its place. */
export interface Checkpoints<State> {
  /** The last that an earlier attempt saved. */
  last: State | null;
  isDue(): boolean;
  save(state: State): Promise<void>;
}

/** A piece of work that depends on no other of its batch: a fit, a trial, a group of courses. Its result is plain data. */
export type Part<Result, State = never> = (checkpoints: Checkpoints<State>) => Promise<Result>;

/**
 * Keeps the results of a job's parts. They are known by the order in which they are asked for, so the job must ask for the
 * same ones each time that it runs. Running it again then resumes it, and running it twice at once shares it out.
 */
export interface Ledger {
  /** The results in order, whether they were found now, by an earlier attempt or by another worker. */
  complete<Result, State>(parts: Part<Result, State>[]): Promise<Result[]>;
  /** Lets others see a training's epochs so far. */
  show(history: Epoch[]): void;
}

/** Does one part after another, and keeps nothing. */
export const UNRECORDED: Ledger = {
  async complete(parts) {
    const results = [];
    for (const part of parts)
      results.push(await part({ last: null, isDue: () => false, save: () => Promise.resolve() }));
    return results;
  },
  show: () => undefined,
};
