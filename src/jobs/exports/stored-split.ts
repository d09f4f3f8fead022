import { dayOrNull } from '../../domain/days.ts';
import { UserError } from '../../domain/errors.ts';
import { courseOrNull } from '../../domain/everyone.ts';
import { PARTS } from '../../domain/model-card.ts';
import { listOf } from '../../domain/wording.ts';
import { rowsOf } from '../../learning/card/test-record.ts';
import { readDocument } from '../../store/model-documents.ts';
import { type Predicted, tableOfPredicted } from './predictions.ts';
import type { Subject } from './subject.ts';
import type { Table } from './table.ts';

function enrollmentFilter({ scored, showsLearner }: Subject): (course: string, learner: string) => boolean {
  const keys = new Set(scored.map(({ key }) => key));
  return (course, learner) => keys.has(course) && showsLearner(learner);
}

export async function splitTable(subject: Subject): Promise<Table> {
  const { split } = await readDocument(subject.database, subject.model.id, 'test');
  const isShown = enrollmentFilter(subject);
  const blocks = PARTS.map((part) => ({
    rows: split[part]
      .filter((enrollment) => isShown(...enrollment))
      .map(([course, learner]) => [learner, courseOrNull(course), part]),
  }));
  return { columns: { learner: 'text', course: 'text', split: 'text' }, blocks };
}

/** What the measured weights predicted. A refitted model's scorings differ, since it has since learned from these learners. */
export async function testPredictionsTable(subject: Subject): Promise<Table> {
  const { database, request, model } = subject;
  const rows = rowsOf(await readDocument(database, model.id, 'test'), model);
  const tested = [...new Set(rows.map(({ day }) => day))].sort((a, b) => a - b);
  const absent = request.days?.find((day) => !tested.includes(day));
  if (absent !== undefined) {
    const days = listOf(tested.filter(Number.isFinite).map(String), 60);
    throw new UserError(
      'NOT_FOUND',
      `${model.id} was not tested at day ${absent}. ${days ? `Choose among ${days}` : 'Leave the day out'}.`,
    );
  }
  const isShown = enrollmentFilter(subject);
  const predicted = rows
    .filter(({ course, learner, day }) => isShown(course, learner) && (request.days?.includes(day) ?? true))
    .map(({ learner, course, day, label, probabilities }): Predicted => [
      [learner, courseOrNull(course), dayOrNull(day), model.classes[label]],
      probabilities,
    ]);
  return tableOfPredicted({ learner: 'text', course: 'text', day: 'integer', actual: 'text' }, model, [
    predicted,
  ]);
}
