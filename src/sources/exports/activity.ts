// Fills the shared tables of events, resources and ties.
import { SECONDS_PER_DAY } from '../../domain/event-log.ts';
import { literal } from '../sql.ts';
import type { Stage } from '../stage.ts';
import { SELF_TIE } from '../validation.ts';
import { DAYS_OF_LEAD } from './calendar.ts';
import type { Directory } from './directory.ts';
import type { Memory } from './memory.ts';

const DAY = 'coalesce(day, moment::DATE - start)';

/** What follows a course's last day may give its outcome away, and what lies long before it is of another run. */
export async function leaveOutUntimely(stage: Stage): Promise<void> {
  for (const table of ['activity', 'contacts']) {
    const rowsWhere = (condition: string) =>
      `rowid IN (SELECT own.rowid FROM ${table} own JOIN runs ON key = course WHERE ${condition})`;
    const isOutside = `${DAY} >= endDay OR ${DAY} < ${-2 * DAYS_OF_LEAD}`;
    if (table === 'contacts')
      await stage.run(`DELETE FROM contacts WHERE discussion IS NOT NULL AND ${rowsWhere(isOutside)}`);
    else
      await stage.skip(table, rowsWhere(`${DAY} IS NULL`), `'its course has no start date'`, 'DISTINCT row');
    await stage.leaveOut(table, rowsWhere(isOutside), "it lies outside the course's dates", 'DISTINCT row');
  }
}

export async function addEvents(stage: Stage): Promise<void> {
  await stage.insert(
    'events',
    `SELECT course, learner, resource, kind, count, seconds, statement AS id, file, row,
      coalesce(day * ${SECONDS_PER_DAY}, date_diff('second', start::TIMESTAMP, moment)) AS time
    FROM activity JOIN runs ON key = course`,
  );
  // Where only its events say what a resource is, it is unlisted, and a later import may know better.
  await stage.insert(
    'resources',
    `SELECT * EXCLUDE (count), kind = 'video' AS isVideo FROM (
      SELECT course, resource AS key, coalesce(resourceKind, kind) AS kind, max(resourceName) AS name,
        bool_or(isMoodle) AS listed, count(*) AS count, min(file) AS file, min(row) AS row
      FROM activity WHERE resource IS NOT NULL GROUP BY course, resource, coalesce(resourceKind, kind))
    QUALIFY row_number() OVER (PARTITION BY course, key ORDER BY count DESC, kind) = 1`,
  );
  await stage.run('DROP TABLE activity');
}

/** A log does not say which post a reply answers, so its tie goes to whoever began the discussion. */
export async function addTies(stage: Stage, memory: Memory, directory: Directory): Promise<void> {
  const begun = await stage.rows<{ discussion: string; learner: string }>(
    'SELECT discussion, learner FROM discussions',
  );
  const beginners = new Map([
    ...memory.discussions.map(({ discussion, person }) => [discussion, person] as const),
    ...begun.map(({ discussion, learner }) => [discussion, directory.personOf(learner)] as const),
  ]);
  memory.discussions = Array.from(beginners, ([discussion, person]) => ({ discussion, person }));
  await stage.load(
    'beginners',
    { discussion: 'VARCHAR', key: 'VARCHAR' },
    memory.discussions.map(({ discussion, person }) => ({ discussion, key: directory.keyOf(person) })),
  );
  await stage.run(`
    UPDATE contacts SET peer = key FROM beginners WHERE contacts.discussion = beginners.discussion;
    DELETE FROM contacts WHERE discussion IS NOT NULL
      AND (peer IS NULL OR peer = learner OR (course, peer) NOT IN (SELECT course, learner FROM enrolled))`);
  await stage.skip('contacts', 'peer = learner', literal(SELF_TIE));
  await stage.insert(
    'ties',
    `SELECT course, learner, peer AS "to", layer, ${DAY} AS day, weight, file, row FROM contacts JOIN runs ON key = course`,
  );
}

/** Where files disagree, the last one wins. */
export async function addAttributes(stage: Stage): Promise<void> {
  await stage.insert(
    'attributes',
    `SELECT course, learner, traits.* FROM traits JOIN standings USING (file, row)
    QUALIFY row_number() OVER (PARTITION BY course, learner, name ORDER BY file DESC, row DESC) = 1`,
  );
  await stage.insert(
    'learners',
    `SELECT learner AS key, min(file) AS file, min(row) AS row FROM attributes
    WHERE course IS NULL AND learner NOT IN (SELECT key FROM learners) GROUP BY learner`,
  );
}
