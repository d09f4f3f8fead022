// Statements with ids count once, and a voided one never does, whichever file or import brings it.
import type { EnrollmentRecord } from '../../domain/course.ts';
import { retracted, statementsAmong } from '../../domain/statements.ts';
import type { StoredDataset } from '../../domain/stored-dataset.ts';
import { countOf } from '../../domain/wording.ts';
import { Directory } from '../exports/directory.ts';
import type { Memory } from '../exports/memory.ts';
import type { ReadContext } from '../source.ts';
import { REPEATED, type Stage } from '../stage.ts';
import { shortened } from './load.ts';
import type { Settled } from './moves.ts';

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

/**
 * A voiding statement names neither the course nor the learner, so every stored enrollment is searched. In a course
 * without a roster, one that nothing is left of goes too.
 */
export async function retractStored(
  stage: Stage,
  { stored, secret }: ReadContext,
  memory: Memory,
  voided: Set<number>,
  settled: Settled[],
): Promise<void> {
  if (voided.size === 0) return;
  const directory = new Directory(secret, [], []);
  const moved = new Set(memory.moves.map(({ course, person }) => `${person} ${course}`));
  const settledOf = new Map(settled.map((each) => [JSON.stringify([each.course, each.learner]), each]));
  const [found, bare] = [[] as { course: string; learner: string; statement: number }[], [] as object[]];
  for (const { key: course } of stored.courses) {
    for (const record of (await stored.read(course))?.enrollments ?? []) {
      const { learner } = record;
      const statements = statementsAmong(record, voided);
      for (const statement of statements) found.push({ course, learner, statement });
      const standing = settledOf.get(JSON.stringify([course, learner]));
      if (statements.length === 0 && !standing) continue;
      const rest = { ...retracted(record, { statements, facts: [] }), ...standing };
      if (isBare(rest) && !moved.has(`${directory.personOf(learner)} ${course}`))
        bare.push({ course, learner });
    }
  }
  await stage.load('bare', { course: 'VARCHAR', learner: 'VARCHAR' }, bare);
  await stage.insert(
    'removals',
    `FROM bare WHERE course IN (FROM open_runs)
    ${['events', 'submissions', 'ties', 'standings'].map((table) => `EXCEPT SELECT course, learner FROM ${table}`).join(' ')}`,
  );
  await stage.load('found', { course: 'VARCHAR', learner: 'VARCHAR', statement: 'DOUBLE' }, found);
  await stage.insert('retractions', 'FROM found');
  const { size } = new Set(found.map(({ statement }) => statement));
  if (size > 0)
    stage.warnings.push(`Removed ${countOf(size, 'voided statement')} that an earlier import had stored.`);
}

function isBare(record: EnrollmentRecord): boolean {
  const { log, submissions, ties, attributes, outcome, grade, registeredDay, withdrawnDay } = record;
  return (
    [log.time, submissions, ties, attributes].every(({ length }) => length === 0) &&
    [outcome, grade, registeredDay, withdrawnDay].every((value) => value === null)
  );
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
