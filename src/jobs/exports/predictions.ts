import { inBatches } from '../../domain/batches.ts';
import { dayOrNull } from '../../domain/days.ts';
import { UserError } from '../../domain/errors.ts';
import { courseOrNull } from '../../domain/everyone.ts';
import { matrixOf, rowOf } from '../../domain/matrix.ts';
import {
  type Classes,
  likeliest,
  type Predictions,
  riskAt,
  type ScoringHeader,
} from '../../domain/scoring.ts';
import type { Database } from '../../store/database.ts';
import { readPredictions } from '../../store/scorings.ts';
import { notScored, standingScorings, type Subject } from './subject.ts';
import type { Block, Cell, Table } from './table.ts';

const ROWS_A_READ = 100_000;

/** The cells that say whose a prediction is, and its probabilities. Null where there is none. */
export type Predicted = [cells: Cell[], probabilities: ArrayLike<number> | null];

/** `columns`, then `label`, `risk` and `p_<class>` for each class. */
export function tableOfPredicted(
  columns: Table['columns'],
  model: Classes,
  lists: AsyncIterable<Predicted[]> | Iterable<Predicted[]>,
): Table {
  const { classes, decisionWeights } = model;
  const none = classes.map(() => NaN);
  async function* blocks(): AsyncIterable<Block> {
    for await (const list of lists) {
      yield {
        rows: list.map(([cells, own]) =>
          own
            ? [...cells, classes[likeliest(own, decisionWeights)], riskAt(own, 0, model)]
            : [...cells, null, null],
        ),
        numbers: matrixOf(
          list.map(([, own]) => own ?? none),
          classes.length,
        ),
      };
    }
  }
  return {
    columns: { ...columns, label: 'text', risk: 'float' },
    numbers: classes.map((label) => `p_${label}`),
    blocks: blocks(),
  };
}

export async function* withPredictions<Header extends ScoringHeader>(
  database: Database,
  scorings: Header[],
): AsyncIterable<Header & Predictions> {
  for (const batch of inBatches(scorings, ROWS_A_READ, ({ learnerCount }) => 1 + learnerCount)) {
    const read = await readPredictions(
      database,
      batch.map(({ id }) => id),
    );
    const byId = new Map(read.map((predictions) => [predictions.id, predictions]));
    for (const header of batch) {
      const predictions = byId.get(header.id);
      if (!predictions)
        throw new UserError('UNAVAILABLE', 'A scoring was deleted during the export. Export again.');
      yield { ...header, ...predictions };
    }
  }
}

/** A row for each learner and scoring, highest risk first. */
export function tableOfScorings(
  database: Database,
  scorings: ScoringHeader[],
  model: Classes,
  showsLearner: (learner: string) => boolean = () => true,
): Table {
  async function* lists(): AsyncIterable<Predicted[]> {
    for await (const { course, day, learners, probabilities, unreadable } of withPredictions(
      database,
      scorings,
    )) {
      const matrix = { width: model.classes.length, values: probabilities };
      const all = learners.concat(unreadable);
      for (const rows of inBatches(all.keys(), ROWS_A_READ)) {
        yield rows
          .filter((row) => showsLearner(all[row]))
          .map((row) => [
            [all[row], courseOrNull(course), dayOrNull(day)],
            row < learners.length ? rowOf(matrix, row) : null,
          ]);
      }
    }
  }
  return tableOfPredicted({ learner: 'text', course: 'text', day: 'integer' }, model, lists());
}

export async function predictionsTable(subject: Subject): Promise<Table> {
  const { database, request, model } = subject;
  const scorings = (await standingScorings(subject)).filter(({ day }) => request.days?.includes(day) ?? true);
  const absent = request.days?.find((wanted) => !scorings.some(({ day }) => day === wanted));
  if (absent !== undefined) throw notScored(subject, `day ${absent} of these courses`);
  if (scorings.length === 0) throw notScored(subject);
  return tableOfScorings(database, scorings, model, subject.showsLearner);
}
