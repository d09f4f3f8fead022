// Statements with ids count once, and a voided one never does, whichever file or import brings it.
import { statementsAmong } from '../../domain/statements.ts';
import type { StoredDataset } from '../../domain/stored-dataset.ts';
import { countOf } from '../../domain/wording.ts';
import type { Memory } from '../exports/memory.ts';
import { REPEATED, type Stage } from '../stage.ts';
import { shortened } from './load.ts';

/** Returns the ids that no earlier import had voided. */
export async function leaveOutVoidedAndRepeated(stage: Stage, memory: Memory): Promise<Set<number>> {
  const voids = await stage.rows<{ id: number }>(
    `SELECT DISTINCT ${shortened('voids')} AS id FROM statements WHERE voids IS NOT NULL ORDER BY ALL`,
  );
  const known = new Set(memory.voided);
  const fresh = voids.map(({ id }) => id).filter((id) => !known.has(id));
  memory.voided = [...known, ...fresh];
  await stage.note(
    'statements WHERE voids IS NOT NULL',
    (count) =>
      `It has ${countOf(count, 'voiding statement')}. What is voided never counts, whichever import brings it.`,
  );
  await stage.load(
    'voided',
    { statement: 'DOUBLE' },
    memory.voided.map((statement) => ({ statement })),
  );
  await stage.run('DELETE FROM statements WHERE voids IS NOT NULL');
  await stage.leaveOut('statements', `${shortened('id')} IN (FROM voided)`, 'it was voided');

  await stage.run(`
    CREATE TABLE repeats AS SELECT rowid FROM statements
    WHERE id IN (SELECT id FROM statements WHERE id IS NOT NULL GROUP BY id HAVING count(*) > 1)
    QUALIFY row_number() OVER (PARTITION BY id ORDER BY file, row) > 1`);
  await stage.leaveOut('statements', 'rowid IN (FROM repeats)', REPEATED);
  return new Set(fresh);
}

/** A voiding statement names neither the course nor the learner, so every stored enrollment is searched. */
export async function retractStored(stage: Stage, stored: StoredDataset, voided: Set<number>): Promise<void> {
  if (voided.size === 0) return;
  const found = [];
  for (const { key: course } of stored.courses) {
    for (const record of (await stored.read(course))?.enrollments ?? [])
      for (const statement of statementsAmong(record, voided))
        found.push({ course, learner: record.learner, statement });
  }
  await stage.load('found', { course: 'VARCHAR', learner: 'VARCHAR', statement: 'DOUBLE' }, found);
  await stage.insert('retractions', 'FROM found');
  const { size } = new Set(found.map(({ statement }) => statement));
  if (size > 0)
    stage.warnings.push(`Removed ${countOf(size, 'voided statement')} that an earlier import had stored.`);
}

/** The writer merges only what is staged, so it is given an empty row for each enrollment that loses something. */
export async function stageRetracted(stage: Stage, { courses }: StoredDataset): Promise<void> {
  if ((await stage.count('retractions')) === 0) return;
  await stage.load(
    'stored_courses',
    { key: 'VARCHAR', start: 'VARCHAR', end: 'INTEGER', observedUntil: 'INTEGER', catalogued: 'BOOLEAN' },
    courses,
  );
  await stage.insert(
    'courses',
    `SELECT *, 0 AS file, 0 AS row FROM stored_courses ANTI JOIN courses USING (key) WHERE key IN (SELECT course FROM retractions)`,
  );
  await stage.insert(
    'enrollments',
    'SELECT DISTINCT course, learner, 0 AS file, 0 AS row FROM retractions ANTI JOIN enrollments USING (course, learner)',
  );
}
