// What the reader of a format of statements says of it. The rest of this folder is shared by all of them.
import type { ActivityType } from '../../domain/activity-types.ts';
import type { Move } from '../exports/memory.ts';
import type { InputFile } from '../input-files.ts';
import type { Stage } from '../stage.ts';

/** What a record may say, and its type in the table `statements`. */
export const COLUMNS = {
  /** The source's id for it, and that of a statement which it cancels. */
  id: 'VARCHAR',
  voids: 'VARCHAR',
  /** ISO 8601. */
  time: 'VARCHAR',
  course: 'VARCHAR',
  courseName: 'VARCHAR',
  /** Whom it is about, made by `actorOf`. */
  actor: 'VARCHAR',
  actorName: 'VARCHAR',
  /** Whether the record shows that the actor teaches the course. */
  isStaff: 'BOOLEAN',
  /** Someone else whom it names as a teacher, made by `actorOf`. */
  instructor: 'VARCHAR',
  /** The two that `meaningOf` is given. */
  verb: 'VARCHAR',
  type: 'VARCHAR',
  object: 'VARCHAR',
  objectName: 'VARCHAR',
  /** Seconds that the actor spent. */
  seconds: 'DOUBLE',
  /** Seconds into a video: its length, where the player was, and where a seek took it. */
  duration: 'DOUBLE',
  position: 'DOUBLE',
  target: 'DOUBLE',
  /** All that was played so far in the `viewing`, as in `0[.]42.6[,]60[.]75`. */
  segments: 'VARCHAR',
  viewing: 'VARCHAR',
  /** Whether the viewing may go on in a later sitting. */
  isResumable: 'BOOLEAN',
  /** From 0 to 100. It is a mark in `assessment`, or the grade of a `result`. */
  score: 'DOUBLE',
  assessment: 'VARCHAR',
  /** The ids of a post, and of the one that it answers. */
  post: 'VARCHAR',
  repliesTo: 'VARCHAR',
} as const;

export interface Meaning {
  /** Absent where it is no activity of the learner's, as when their work is marked. */
  kind?: ActivityType;
  /** That of its object, if it differs. */
  resourceKind?: ActivityType;
  act?: 'play' | 'pause' | 'seek' | 'post' | Move['act'];
}

export interface StatementFormat {
  description: string;
  /** The field under which a page or an envelope lists its records. */
  container?: string;
  /** Matches the start of a file of its records, in any form. */
  signs: RegExp[];
  /** The texts to take from each record, each by its JSON pointer. */
  fields: Record<string, string>;
  /** More values in SQL. Each step may use the fields, and the steps before it. */
  steps: Record<string, string>[];
  columns: Partial<Record<keyof typeof COLUMNS, string>>;
  /** Reasons, each with its condition: for sound records that are of no use, and then for bad ones. */
  leftOut: Record<string, string>;
  faults: Record<string, string>;
  /** Null for a verb that it does not know. */
  meaningOf(verb: string, type: string): Meaning | null;
  /** Files of the platform's own that say more of its people. `load` fills `listings`. */
  tables?: { includes(file: InputFile): boolean; load(stage: Stage, file: InputFile): Promise<void> };
}

/** Of these, only `id` may be stored as it is. */
export interface Actor {
  id: string | null;
  /** Where `id` is unique. */
  site: string | null;
  email: string | null;
  /** Another name for them, by which some records alone may know them. */
  alias: string | null;
}

/** SQL that packs an actor, whose parts are SQL too, into one text. It is NULL for nobody. */
export function actorOf({ id, site, email, alias }: Partial<Record<keyof Actor, string>>): string {
  const parts = [id, email, alias, site].map((part) => `coalesce(${part ?? 'NULL'}, '')`);
  const isSomeone = [id, email, alias].flatMap((part) => (part ? `${part} IS NOT NULL` : []));
  return `CASE WHEN ${isSomeone.join(' OR ')} THEN concat_ws(chr(31), ${parts.join(', ')}) END`;
}

export function unpackActor(text: string): Actor {
  const [id, email, alias, site] = text.split('\u001f').map((part) => part.trim() || null);
  return { id, email, alias, site: site?.toLowerCase().replace(/^https?:\/\/(www\.)?|\/+$/g, '') ?? null };
}

/** SQL for a number that is neither infinite nor NaN. */
export function numberOf(text: string): string {
  return `CASE WHEN abs(try_cast(${text} AS DOUBLE)) < 1e12 THEN try_cast(${text} AS DOUBLE) END`;
}

export function percentOf(earned: string, possible: string): string {
  return `CASE WHEN ${possible} > 0 THEN round(100 * (${earned}) / (${possible}), 6) END`;
}

/** SQL for the seconds of an ISO 8601 duration, such as `PT1H2M3.5S`. */
export function secondsOf(duration: string): string {
  const pattern = String.raw`'^(P)(?:0+Y)?(?:0+M)?(?:([\d.]+)D)?(?:T(?:([\d.]+)H)?(?:([\d.]+)M)?(?:([\d.]+)S)?)?$'`;
  const units = { d: 86_400, h: 3600, m: 60, s: 1 };
  const seconds = Object.entries(units).map(
    ([unit, length]) => `if(part.${unit} = '', 0, ${length} * try_cast(part.${unit} AS DOUBLE))`,
  );
  // A list of one gives the match a name, so that it is made once.
  const match = `[regexp_extract(${duration}, ${pattern}, ['p', 'd', 'h', 'm', 's'])]`;
  return `CASE WHEN strlen(${duration}) < 40 THEN [if(part.p = 'P', ${seconds.join(' + ')}, NULL) FOR part IN ${match}][1] END`;
}

/** SQL for whether a text ends in any of the `words`. A regular expression for it would read all of the text. */
export function endsIn(text: string, words: string): string {
  return `(${words
    .split(/\s+/)
    .map((word) => `ends_with(${text}, '${word}')`)
    .join(' OR ')})`;
}

/** A table of meanings, from lists of the words that share one. */
export function byWord<Value>(entries: [words: string, value: Value][]): Map<string, Value> {
  return new Map(
    entries.flatMap(([words, value]) => words.split(/\s+/).map((word) => [word, value] as const)),
  );
}
