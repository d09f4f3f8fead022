import { placeNames } from '../../analytics/transitions.ts';
import { UserError } from '../../domain/errors.ts';
import { listOf } from '../../domain/wording.ts';
import type { StoredCourse } from '../../store/courses.ts';
import type { Loaders } from '../loaders.ts';
import { placesAt, scoredStages } from '../stage/lookup.ts';
import type { TransitionFilter } from '../stage/type.ts';

/** For each course, the learners whom the cell counts. */
export async function learnersInCell(
  load: Loaders,
  courses: StoredCourse[],
  { fromStage, toStage, from, to, model }: TransitionFilter,
): Promise<Set<string>[]> {
  const byCourse = await Promise.all(courses.map((course) => scoredStages(load, course, model)));
  const pairs = byCourse.map((stages) =>
    [fromStage, toStage].flatMap((wanted) => stages.filter(({ number }) => number === wanted)),
  );
  const classes = pairs.find(({ length }) => length === 2)?.[0].model.classes;
  if (!classes)
    throw new UserError(
      'NOT_FOUND',
      `Stages ${fromStage} and ${toStage} are not both scored. \`stageTransitions\` lists those that are.`,
    );
  const names = placeNames(classes);
  const unknown = [from, to].find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new UserError('BAD_USER_INPUT', `There is no class "${unknown}". Use one of: ${listOf(names)}.`);

  return Promise.all(
    pairs.map(async (stages) => {
      if (stages.length < 2) return new Set<string>();
      const [before, after] = await Promise.all(stages.map((stage) => placesAt(load, stage)));
      const [start, end] = [names.indexOf(from), names.indexOf(to)];
      return new Set([...before.keys()].filter((key) => before.get(key) === start && after.get(key) === end));
    }),
  );
}
