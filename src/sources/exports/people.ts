// Gives every row its learner, and accounts for those that have none.
import { formatCount } from '../../domain/wording.ts';
import { contentOfKey, HASHED_KEYS } from '../identifying-keys.ts';
import { isHashedKey } from '../../domain/learner-key.ts';
import type { Mapping } from '../mapping.ts';
import type { Stage } from '../stage.ts';
import { NOT_ENROLLED } from '../validation.ts';
import { type Directory, MOODLE_KEY } from './directory.ts';
import { linkPeople, type Mention, type Override, type Problem } from './linking.ts';
import { identityOf, leaveOutEverywhere, PERSONAL_TABLES } from './working-tables.ts';

/** Someone for the user to decide on. It holds names, so it is never stored. */
export interface Unlinked extends Mention {
  problem: Problem;
  candidates: string[];
  file: string;
  row: number;
}

const REASONS: Record<Problem, string> = {
  ambiguous: 'it could be more than one person',
  unmatched: 'the person is on no roster',
  staff: 'the person is staff',
  overridden: 'the override file leaves the person out',
  deleted: 'the learner was deleted',
};

const IS_OPEN = 'coalesce(course IN (FROM open_runs), false)';

type Row = Pick<Mention, 'course' | 'defines' | 'isStaff' | 'isTwice' | 'place'> & {
  who: string;
  enrolls: boolean;
};

/** Fills `learner` everywhere, and adds to `enrolled`, which holds the stored enrollments. */
export async function identifyPeople(
  stage: Stage,
  directory: Directory,
  overrides: Override[],
  mapping: Mapping,
): Promise<Unlinked[]> {
  const rows = await readMentions(stage);
  const mentions = rows.map((row) => ({ ...row, ...identityOf(row.who) }));
  const links = linkPeople(mentions, overrides, directory);
  const linked = mentions.map((mention, index) => ({ ...mention, ...links[index] }));
  await stage.load(
    'links',
    {
      course: 'VARCHAR',
      who: 'VARCHAR',
      key: 'VARCHAR',
      problem: 'VARCHAR',
      enrolls: 'BOOLEAN',
      name: 'VARCHAR',
      email: 'VARCHAR',
      defines: 'BOOLEAN',
    },
    linked,
  );
  await stage.run(`
    INSERT INTO enrolled SELECT course, key FROM links WHERE enrolls AND key IS NOT NULL EXCEPT FROM enrolled;
    UPDATE contacts SET peer = key FROM links WHERE whom = links.who AND contacts.course IS NOT DISTINCT FROM links.course`);
  for (const table of PERSONAL_TABLES) {
    // DuckDB cannot spill the texts of an UPDATE to disk.
    await stage.run(`
      CREATE OR REPLACE TABLE ${table} AS SELECT own.* REPLACE (key AS learner) FROM ${table} own
      LEFT JOIN links ON own.who = links.who AND own.course IS NOT DISTINCT FROM links.course`);
  }
  await leaveOutStrangers(stage, new Set(links.flatMap((link) => (link.key === null ? link.problem : []))));
  await storeWhatIsAsked(stage, mapping);
  if (
    linked.some(
      ({ id, key, enrolls }) =>
        enrolls && (id === null || contentOfKey(id) !== 'id') && key !== null && isHashedKey(key),
    )
  )
    stage.warnings.push(HASHED_KEYS);
  await addLateNumbers(stage, linked);

  const unlinked = linked.flatMap((each) =>
    each.key === null && ['ambiguous', 'unmatched'].includes(each.problem)
      ? { ...each, file: stage.files[each.place.file].name, row: each.place.row }
      : [],
  );
  warnOf(stage, unlinked);
  return unlinked;
}

function readMentions(stage: Stage): Promise<Row[]> {
  const ofTable = (table: string, who = 'who', enrolls = IS_OPEN) => `
    SELECT course, ${who} AS who, ${enrolls} AS enrolls, false AS describes, false AS isTwice, min({file: file, row: row}) AS place
    FROM ${table} WHERE ${who} IS NOT NULL GROUP BY course, ${who}`;
  return stage.rows<Row>(`
    SELECT * EXCLUDE (describes) REPLACE (enrolls AND NOT isStaff AS enrolls), (enrolls AND NOT isStaff) OR describes AS defines FROM (
      SELECT course, who, bool_or(enrolls) AS enrolls, bool_or(describes) AS describes, bool_or(isTwice) AS isTwice,
        min(place) AS place, EXISTS (FROM staff WHERE staff.course = own.course AND staff.who = own.who) AS isStaff
      FROM (
        SELECT course, who, bool_or(enrolls OR ${IS_OPEN} AND NOT isParticipant) AS enrolls, bool_or(describes) AS describes,
          count(*) FILTER (enrolls) > 1 AS isTwice, min({file: file, row: row}) AS place FROM standings GROUP BY course, who, file
        UNION ALL ${[ofTable('activity'), ofTable('marks'), ofTable('contacts'), ofTable('contacts', 'whom'), ofTable('gradings', 'who', 'false')].join(' UNION ALL ')}
      ) own GROUP BY course, who)
    ORDER BY place, course, who`);
}

async function leaveOutStrangers(stage: Stage, problems: Set<Problem>): Promise<void> {
  for (const problem of problems) {
    const theirs = `SELECT coalesce(course, ''), who FROM links WHERE problem = '${problem}'`;
    await leaveOutEverywhere(
      stage,
      `learner IS NULL AND (coalesce(course, ''), who) IN (${theirs})`,
      REASONS[problem],
    );
    await stage.leaveOut(
      'contacts',
      `peer IS NULL AND whom IS NOT NULL AND (coalesce(course, ''), whom) IN (${theirs})`,
      REASONS[problem],
    );
  }
  const isOutside = (learner: string) =>
    `if(course IS NULL, ${learner} NOT IN (SELECT learner FROM enrolled), (coalesce(course, ''), ${learner}) NOT IN (SELECT course, learner FROM enrolled))`;
  await stage.run(`DELETE FROM staff; DELETE FROM discussions WHERE learner IS NULL`);
  await leaveOutEverywhere(stage, isOutside('learner'), NOT_ENROLLED);
  await stage.leaveOut('contacts', `peer IS NOT NULL AND ${isOutside('peer')}`, NOT_ENROLLED);
}

/** A roster's spelling comes before a log's. */
async function storeWhatIsAsked(stage: Stage, { store = [] }: Mapping): Promise<void> {
  const latest = (column: string) => `(
    SELECT key, arg_max(${column}, [defines::INTEGER, rowid]) AS value FROM links
    WHERE ${column} IS NOT NULL AND key IN (SELECT learner FROM enrolled) GROUP BY key HAVING bool_or(defines))`;
  if (store.includes('names'))
    await stage.insert('learners', `SELECT key, value AS name, 0 AS file, 0 AS row FROM ${latest('name')}`);
  if (store.includes('emails')) {
    await stage.insert(
      'learners',
      `SELECT key, 0 AS file, 0 AS row FROM ${latest('email')} ANTI JOIN learners USING (key)`,
    );
    await stage.insert(
      'attributes',
      `SELECT key AS learner, 'email' AS name, value, true AS protected, 0 AS file, 0 AS row FROM ${latest('email')}`,
    );
  }
}

/** A key never changes, since scorings and models refer to it. A number that comes later is kept beside it. */
async function addLateNumbers(stage: Stage, linked: (Mention & { key: string | null })[]): Promise<void> {
  const numbers = new Map(
    linked.flatMap(({ id, key, defines }) => {
      const isStandIn = key !== null && (isHashedKey(key) || key.startsWith(MOODLE_KEY));
      return isStandIn && defines && id !== null && id !== key && contentOfKey(id) === 'id'
        ? [[key, id]]
        : [];
    }),
  );
  if (numbers.size === 0) return;
  await stage.load(
    'late_numbers',
    { key: 'VARCHAR', number: 'VARCHAR' },
    Array.from(numbers, ([key, number]) => ({ key, number })),
  );
  await stage.run(`
    INSERT INTO learners BY NAME SELECT key, 0 AS file, 0 AS row FROM late_numbers ANTI JOIN learners USING (key)
    WHERE key IN (SELECT learner FROM enrolled);
    UPDATE learners SET studentNumber = number FROM late_numbers WHERE learners.key = late_numbers.key`);
}

function warnOf(stage: Stage, unlinked: Unlinked[]): void {
  const count = (problem: Problem) => {
    const own = unlinked.filter((each) => each.problem === problem);
    return new Set(own.map(({ id, email, user, name }) => id ?? email ?? user ?? name)).size;
  };
  const [ambiguous, unmatched] = [count('ambiguous'), count('unmatched')];
  const people = (number: number) => (number === 1 ? '1 person is' : `${formatCount(number)} people are`);
  const sentences = [
    ambiguous > 0 &&
      `${people(ambiguous)} not told apart from another. The rows in doubt are left out, so they may look quieter than they are.`,
    unmatched > 0 && `${people(unmatched)} on no roster, such as staff, guests or a mistyped id.`,
  ].filter(Boolean);
  if (sentences.length > 0)
    stage.warnings.push(
      `${sentences.join(' ')} \`import --dry-run\` lists them in a draft of overrides.csv.`,
    );
}
