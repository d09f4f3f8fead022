import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { EVERYONE } from '../../domain/everyone.ts';
import type { ScoringHeader } from '../../domain/scoring.ts';
import type { Context } from '../context.ts';
import { type Loaders, required } from '../loaders.ts';
import type { ServedPrediction } from './lookup.ts';
import { PredictionType, ScoringType } from './type.ts';

const STALE = 'Whether an import has since changed what the model saw. `predict` scores it again.';

@Resolver(() => ScoringType)
export class ScoringStalenessResolver {
  @FieldResolver(() => Boolean, { description: STALE })
  stale(@Root() scoring: ScoringHeader, @Ctx() { load }: Context): Promise<boolean> {
    return isStale(load, scoring);
  }
}

@Resolver(() => PredictionType)
export class PredictionStalenessResolver {
  @FieldResolver(() => Boolean, { description: STALE })
  stale(@Root() { scoring }: ServedPrediction, @Ctx() { load }: Context): Promise<boolean> {
    return isStale(load, scoring);
  }
}

/** A header is remembered by its model's revision, which an import does not change, so its own `stale` may be out of date. */
export async function isStale(load: Loaders, scoring: ScoringHeader): Promise<boolean> {
  const { id, model, dataset, course, datasetRevision } = scoring;
  const { revision } = required(await load.dataset(dataset));
  if (course === EVERYONE) return revision > datasetRevision;
  const ids = await load.ofDataset(
    dataset,
    ['stale scorings', model],
    async () => new Set((await load.allScorings(model)).filter(({ stale }) => stale).map((each) => each.id)),
    ({ size }) => 1 + size,
  );
  return ids.has(id);
}
