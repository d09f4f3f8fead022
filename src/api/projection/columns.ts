// A projection as parallel lists. As `points`, each of tens of thousands would cost a look-up and a dozen resolvers.
import { Ctx, Field, FieldResolver, Float, ObjectType, Resolver, Root } from 'type-graphql';
import { placeNames } from '../../analytics/transitions.ts';
import { EVERYONE } from '../../domain/everyone.ts';
import { groupBy } from '../../domain/group-by.ts';
import type { ScoringHeader } from '../../domain/scoring.ts';
import type { Context } from '../context.ts';
import { type Loaders, required } from '../loaders.ts';
import { risksIn } from '../prediction/history.ts';
import { scoringAt, scoringsOf } from '../prediction/lookup.ts';
import { isStale } from '../prediction/staleness.ts';
import { placesAt, type ScoredStage, scoredStages } from '../stage/lookup.ts';
import { type Projection, ProjectionType } from './type.ts';

type Point = Projection['points'][number];
type Source = Projection['sources'][number];
type Find<Value> = (learner: string) => Value | null | undefined;

/** Finer than any screen, and half as long to send. */
const rounded = (value: number) => Number(value.toPrecision(6));

@ObjectType({ description: "A projection's points as lists of one length and order. It is far quicker." })
class ProjectionColumns {
  @Field(() => [String], { description: "The learners' keys." })
  learners(@Root() { points }: Projection, @Ctx() { trail }: Context): string[] {
    for (const point of points) trail.saw(point);
    return points.map(({ learner }) => learner);
  }

  @Field(() => [String], {
    nullable: 'items',
    description: "The courses' keys. Null for a model of an attribute.",
  })
  courses(@Root() { points }: Projection): (string | null)[] {
    return points.map(({ course }) => (course === EVERYONE ? null : course));
  }

  @Field(() => [Float], { description: 'In no unit, to six digits.' })
  x(@Root() { points }: Projection): number[] {
    return points.map(({ x }) => rounded(x));
  }

  @Field(() => [Float], { description: 'In no unit, to six digits.' })
  y(@Root() { points }: Projection): number[] {
    return points.map(({ y }) => rounded(y));
  }

  @Field(() => [Float], {
    nullable: 'items',
    description: "The same model's risk at the day of the embedding. Null if that day is not scored.",
  })
  risks(@Root() { points, view }: Projection, @Ctx() { load }: Context): Promise<(number | null)[]> {
    return column(points, async (first) => {
      const scoring = scoringAt(await scoringsOf(load, view, first), first.day);
      const risks = scoring && (await risksIn(load, scoring));
      return (learner) => risks?.get(learner);
    });
  }

  @Field(() => [String], {
    nullable: 'items',
    description: 'The class that `Dataset.stagedModel` gave at the last stage up to that day, or `Left`.',
  })
  tiers(@Root() { points }: Projection, @Ctx() { load }: Context): Promise<(string | null)[]> {
    return column(points, (first) => tierFinder(load, first));
  }

  @Field(() => Boolean, { description: 'Whether any of `risks` is stale, as in `Prediction.stale`.' })
  staleRisks(@Root() { sources, view }: Projection, @Ctx() { load }: Context): Promise<boolean> {
    return isAnyStale(load, sources, async (source) =>
      scoringAt(await scoringsOf(load, view, source), source.day),
    );
  }

  @Field(() => Boolean, { description: 'Whether any of `tiers` is stale, as in `Prediction.stale`.' })
  staleTiers(@Root() { sources }: Projection, @Ctx() { load }: Context): Promise<boolean> {
    return isAnyStale(load, sources, async (source) => (await lastStageOf(load, source))?.scoring);
  }

  @Field(() => [String], { nullable: 'items', description: 'As `Enrollment.outcome`.' })
  outcomes(@Root() { points }: Projection, @Ctx() { load }: Context): Promise<(string | null)[]> {
    return column(points, async (first) => {
      const standings = await load.standings(required(await load.course(first)));
      const outcomes = new Map(standings.map(({ learner, outcome }) => [learner, outcome]));
      return (learner) => outcomes.get(learner);
    });
  }
}

@Resolver(() => ProjectionType)
export class ProjectionColumnsResolver {
  @FieldResolver(() => ProjectionColumns, { description: 'The same points, with what a map is colored by.' })
  columns(@Root() projection: Projection): Projection {
    return projection;
  }
}

/** `finderFor` gets the first point of each course. */
async function column<Value>(
  points: Point[],
  finderFor: (first: Point) => Promise<Find<Value>>,
): Promise<(Value | null)[]> {
  const finders = new Map(
    await Promise.all(
      [...groupBy(points, ({ course }) => course)].map(
        async ([course, [first]]) => [course, course === EVERYONE ? null : await finderFor(first)] as const,
      ),
    ),
  );
  return points.map(({ course, learner }) => finders.get(course)?.(learner) ?? null);
}

async function isAnyStale(
  load: Loaders,
  sources: Source[],
  scoringOf: (source: Source) => Promise<ScoringHeader | null | undefined>,
): Promise<boolean> {
  const scorings = await Promise.all(sources.filter(({ course }) => course !== EVERYONE).map(scoringOf));
  const verdicts = scorings.flatMap((scoring) => (scoring ? isStale(load, scoring) : []));
  return (await Promise.all(verdicts)).includes(true);
}

async function lastStageOf(load: Loaders, source: Source): Promise<ScoredStage | undefined> {
  const stages = await scoredStages(load, required(await load.course(source)), null);
  return stages.findLast(({ day }) => day <= source.day);
}

async function tierFinder(load: Loaders, point: Point): Promise<Find<string>> {
  const stage = await lastStageOf(load, point);
  if (!stage) return () => null;
  const [places, names] = [await placesAt(load, stage), placeNames(stage.model.classes)];
  return (learner) => names[places.get(learner) ?? -1];
}
