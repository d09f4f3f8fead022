import type { AttributeValue, LearnerRecord } from '../domain/course.ts';
import type { Stage } from './stage.ts';

const BATCH_LEARNERS = 4000;

type Row = { key: string; learnerName: string | null; studentNumber: string | null } & (
  AttributeValue | { name: null }
);

/** In order of key. The attributes are gathered here, since DuckDB cannot spill lists that it is building to disk. */
export async function* streamLearners(stage: Stage): AsyncIterable<LearnerRecord[]> {
  const chunks = stage.stream<Row>(`
    SELECT key, learners.name AS learnerName, studentNumber, own.name, value, number, protected
    FROM (SELECT learner AS key FROM enrollments UNION SELECT key FROM learners) LEFT JOIN learners USING (key)
    LEFT JOIN (SELECT learner AS key, * FROM attributes WHERE course IS NULL) own USING (key)
    ORDER BY key, own.name`);
  const batch: LearnerRecord[] = [];
  for await (const rows of chunks) {
    for (const { key, learnerName, studentNumber, ...attribute } of rows) {
      if (batch.at(-1)?.key !== key) {
        if (batch.length === BATCH_LEARNERS) yield batch.splice(0);
        batch.push({ key, name: learnerName, ...(studentNumber && { studentNumber }), attributes: [] });
      }
      if (attribute.name !== null) batch[batch.length - 1].attributes.push(attribute);
    }
  }
  if (batch.length > 0) yield batch;
}
