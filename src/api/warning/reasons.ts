import type { Reason } from '../../domain/explanation.ts';
import { atMost } from '../bounds.ts';
import type { Context } from '../context.ts';
import { subjectAt } from '../prediction/embeddings.ts';
import type { ServedPrediction } from '../prediction/lookup.ts';

export type Direction = 'RAISING' | 'LOWERING' | 'EITHER';

export const USUAL_REASONS = 3;
export const MOST_REASONS = 100;

/** Null where the model has no risk, or can no longer score the learner at that day. */
export async function reasonsFor(
  { load, services }: Context,
  { scoring, learner, risk }: ServedPrediction,
  { first, direction }: { first?: number | null; direction?: Direction | null } = {},
): Promise<Reason[] | null> {
  const count = atMost(MOST_REASONS, 'first', first ?? USUAL_REASONS);
  if (risk === null) return null;
  if (count === 0) return [];
  await load.predictionsRead();
  const subject = await subjectAt(load, scoring, scoring, scoring.day);
  const reasons = await services.onRequest.reasons({ ...subject, learner });
  const isWanted = ({ logOdds }: Reason) =>
    direction === 'EITHER' || logOdds < 0 === (direction === 'LOWERING');
  return reasons?.filter(isWanted).slice(0, count) ?? null;
}
