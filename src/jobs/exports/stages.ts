import { placesOf } from '../../analytics/places.ts';
import { type Places, transitionCells } from '../../analytics/transitions.ts';
import type { Enrollment } from '../../domain/course.ts';
import { groupBy } from '../../domain/group-by.ts';
import { rowOf } from '../../domain/matrix.ts';
import { stageDays } from '../../domain/stages.ts';
import { readStandings } from '../../store/courses.ts';
import { type Predicted, tableOfPredicted, withPredictions } from './predictions.ts';
import { notScored, requireStages, standingScorings, type Subject } from './subject.ts';
import type { Block, Table } from './table.ts';

/** Each stage that has been scored, course by course, with where it puts the learners. */
async function* scoredStages(subject: Subject) {
  const { database, request, model } = subject;
  const stageCount = requireStages(model);
  const scorings = groupBy(await standingScorings(subject), ({ course }) => course);
  const stages = subject.scored.flatMap((course) =>
    stageDays(course, stageCount).flatMap((day, index) => {
      const scoring = scorings.get(course.key)?.find((each) => each.day === day);
      return scoring ? { ...scoring, stage: index + 1 } : [];
    }),
  );
  if (stages.length === 0) throw notScored(subject, 'a stage of these courses');

  let standings: { course: string; enrollments: Enrollment[] } | undefined;
  for await (const stage of withPredictions(database, stages)) {
    if (standings?.course !== stage.course)
      [standings] = await readStandings(database, [{ dataset: request.dataset, course: stage.course }]);
    yield { ...stage, places: placesOf(stage, standings.enrollments, stage.day, model) };
  }
}

export function trajectoriesTable(subject: Subject): Table {
  const width = subject.model.classes.length;
  async function* lists(): AsyncIterable<Predicted[]> {
    for await (const { course, stage, day, places, learners, probabilities } of scoredStages(subject)) {
      const rows = new Map(learners.map((learner, row) => [learner, row]));
      yield Array.from(places, ([learner, place]) => [
        [learner, course, stage, day, place === width],
        place === width ? null : rowOf({ width, values: probabilities }, rows.get(learner) as number),
      ]);
    }
  }
  const columns = {
    learner: 'text',
    course: 'text',
    stage: 'integer',
    day: 'integer',
    left: 'boolean',
  } as const;
  return tableOfPredicted(columns, subject.model, lists());
}

export function transitionsTable(subject: Subject): Table {
  async function* blocks(): AsyncIterable<Block> {
    let before: { course: string; stage: number; places: Places } | undefined;
    for await (const after of scoredStages(subject)) {
      if (before?.course === after.course) {
        const between = [after.course, before.stage, after.stage];
        const cells = transitionCells(before.places, after.places, subject.model.classes);
        yield { rows: cells.map(({ from, to, learners, share }) => [...between, from, to, learners, share]) };
      }
      before = after;
    }
  }
  return {
    columns: {
      course: 'text',
      from_stage: 'integer',
      to_stage: 'integer',
      from: 'text',
      to: 'text',
      learners: 'integer',
      share: 'float',
    },
    blocks: blocks(),
  };
}
