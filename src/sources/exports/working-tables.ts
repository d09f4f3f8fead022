// Every file, Moodle's or plain, is first read into these tables, in its own words for people and courses.
import type { Stage } from '../stage.ts';

/** `who` is made by `whoOf`. A row is dated by a `moment` on the home clock, or by a `day` of its course. */
const ABOUT_SOMEONE = 'course VARCHAR, who VARCHAR, moment TIMESTAMP, day INTEGER, learner VARCHAR';

const WORKING_TABLES = {
  /**
   * A row of a roster, a gradebook, or a file of outcomes or attributes. One that `enrolls` puts the person in the
   * course. One that `describes` only says who they are. A `total` is a grade only once the course has ended.
   */
  standings: `${ABOUT_SOMEONE}, enrolls BOOLEAN, describes BOOLEAN, isParticipant BOOLEAN, downloaded TIMESTAMP,
    enrolled TIMESTAMP, withdrawn TIMESTAMP, outcome VARCHAR, result VARCHAR, grade DOUBLE, isTotal BOOLEAN, lacksTotal BOOLEAN,
    isUndatedWithdrawal BOOLEAN, statedStart DATE`,
  activity: `${ABOUT_SOMEONE}, kind VARCHAR, resource VARCHAR, resourceKind VARCHAR, resourceName VARCHAR,
    count DOUBLE, seconds INTEGER, isMoodle BOOLEAN, statement DOUBLE`,
  /** `item` is an assessment's name, without its type. */
  marks: `${ABOUT_SOMEONE}, downloaded TIMESTAMP, assessment VARCHAR, item VARCHAR, score DOUBLE`,
  /** The columns of a wide file of marks, the empty ones too. */
  mark_columns: 'assessment VARCHAR',
  /** `type` is null where the log does not say it. */
  gradings: `${ABOUT_SOMEONE}, item VARCHAR, type VARCHAR`,
  /** A tie goes to `whom`, or to whoever began the `discussion`. */
  contacts: `${ABOUT_SOMEONE}, whom VARCHAR, peer VARCHAR, discussion VARCHAR, layer VARCHAR, weight DOUBLE`,
  discussions: `${ABOUT_SOMEONE}, discussion VARCHAR`,
  /** Those who did what only a teacher can. */
  staff: ABOUT_SOMEONE,
  /** Each belongs to the standing of its file and row. */
  traits: 'name VARCHAR, value VARCHAR, number DOUBLE, protected BOOLEAN',
  /** The time that a log's file covers, also with the rows that are left out. */
  spans: 'earliest TIMESTAMP, latest TIMESTAMP',
  module_courses: 'module VARCHAR, course VARCHAR, name VARCHAR',
  /** The rows of Moodle's logs, which `moodle/log-rows.ts` passes on. */
  log_rows: `moment TIMESTAMP, person VARCHAR, name VARCHAR, affected VARCHAR, affectedName VARCHAR, course VARCHAR,
    module VARCHAR, moduleType VARCHAR, context VARCHAR, act VARCHAR, discussion VARCHAR, item VARCHAR, itemName VARCHAR`,
};

/** Those whose rows the report accounts for. The others repeat some of their rows. */
const COUNTED_TABLES = ['standings', 'activity', 'marks', 'contacts'] as const;
export const PERSONAL_TABLES = [...COUNTED_TABLES, 'gradings', 'discussions', 'staff'] as const;

export type PersonalTable = (typeof PERSONAL_TABLES)[number];

export async function createWorkingTables(stage: Stage): Promise<void> {
  for (const [table, columns] of Object.entries(WORKING_TABLES))
    await stage.run(`CREATE TABLE ${table} (${columns}, file INTEGER, row INTEGER)`);
}

/** What a row says of who someone is. */
export interface Identity {
  id: string | null;
  email: string | null;
  name: string | null;
  /** Moodle's own id. */
  user: string | null;
}

/** SQL that packs an identity, whose parts are SQL too, into one text. */
export function whoOf({ id, email, name, user }: Partial<Record<keyof Identity, string>>): string {
  const parts = [id, email, name, user].map((part) =>
    part ? `coalesce(replace(${part}, chr(31), ''), '')` : `''`,
  );
  return `concat_ws(chr(31), ${parts.join(', ')})`;
}

export const NOBODY = 'repeat(chr(31), 3)';

export function identityOf(who: string): Identity {
  const [id, email, name, user] = who.split('\u001f').map((part) => part.trim() || null);
  return { id, email, name, user };
}

/**
 * Removes the rows of every table that meet `condition`, for `reason`, which is text. Each row of a file is counted
 * once, though it may have left cells in several tables.
 */
export async function leaveOutEverywhere(stage: Stage, condition: string, reason: string): Promise<void> {
  const isEcho: Partial<Record<PersonalTable, string>> = {
    marks: 'file IN (SELECT file FROM gradebooks)',
    contacts: 'discussion IS NOT NULL',
  };
  for (const table of PERSONAL_TABLES) {
    const isCounted = COUNTED_TABLES.some((each) => each === table);
    const silently = isCounted ? isEcho[table] : 'true';
    if (silently) await stage.run(`DELETE FROM ${table} WHERE (${condition}) AND ${silently}`);
    if (isCounted) await stage.leaveOut(table, condition, reason, 'DISTINCT row');
  }
}
