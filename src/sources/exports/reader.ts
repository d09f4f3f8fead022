// Moodle's downloads and plain files, in any mix. docs/importing.md says what they become.
import { stat } from 'node:fs/promises';
import { UserError } from '../../domain/errors.ts';
import type { Progress } from '../../domain/progress.ts';
import { listOf } from '../../domain/wording.ts';
import type { InputFile } from '../input-files.ts';
import type { CourseSettings, Mapping } from '../mapping.ts';
import { loadLogs, loadLogstore } from '../moodle/load-logs.ts';
import { passOnLogRows } from '../moodle/log-rows.ts';
import type { ReadContext, Source } from '../source.ts';
import type { Stage } from '../stage.ts';
import { flagsGiven } from '../table/options.ts';
import { refuseMostlyBadFiles } from '../validation.ts';
import { assemble } from './assemble.ts';
import { Calendar } from './calendar.ts';
import { draftMapping } from './drafts.ts';
import type { Override } from './linking.ts';
import { loadEvents, loadTies } from './load-events.ts';
import { loadCourseDates, loadModules, loadOverrides } from './load-lookups.ts';
import { loadMarks } from './load-marks.ts';
import { loadStandings } from './load-standings.ts';
import { type Memory, packMemory, unpackMemory, withEarlierMapping } from './memory.ts';
import { describesPeople, unexplainedDates } from './plain-layouts.ts';
import { RawFile } from './raw-file.ts';
import { isMoodle, type Kind } from './roles.ts';
import { screenAttributes } from './screening.ts';
import { understand, type Understanding } from './understand.ts';
import { createWorkingTables } from './working-tables.ts';

/** A file takes some thirty queries. Below this size, optimizing them costs DuckDB more than running them as written. */
const SMALL_BYTES = 32 * 2 ** 10;

export const moodle: Source = {
  description: "Moodle's logs, gradebooks and participants lists",
  takesColumnOptions: false,
  takesMapping: true,
  recognizes: async (files, { mapping }) => (await understand(files, mapping)).files.some(isMoodle),
  read,
};

export const plainFiles: Source = {
  description: 'files of events, rosters, outcomes, attributes, marks, ties and course dates',
  takesColumnOptions: false,
  takesMapping: true,

  /** Tables of one kind are the table reader's, which refuses several: their ids may mean different people. */
  async recognizes(inputs, { mapping, options, stored }) {
    if (flagsGiven(options).length > 0) return false;
    const isMapped = Object.keys(mapping).some((key) => key !== 'dateOrder');
    if (isMapped || (await stored.memory()).length > 0) return true;
    const kinds = (await understand(inputs, mapping)).files
      .map(({ kind }) => kind)
      .filter((kind) => kind !== 'ties');
    const addsMarks = kinds.includes('marks') && stored.courses.some(({ start }) => start !== null);
    return kinds.includes('events') || addsMarks || new Set(kinds).size > 1;
  },

  read,
};

/** Another format's files, read beside the plain ones. It fills the working tables, and returns what finishes the shared ones. */
export type Companion = (known: {
  mapping: Mapping;
  memory: Memory;
  calendar: Calendar;
}) => Promise<() => Promise<void>>;

export async function read(
  inputs: InputFile[],
  stage: Stage,
  progress: Progress,
  context: ReadContext,
  companion?: Companion,
): Promise<void> {
  const { stored, drafts = {} } = context;
  const memory = unpackMemory(await stored.memory());
  const mapping = withEarlierMapping(memory, context.mapping);
  const understanding = doubtingBareDates(await understand(inputs, mapping));
  drafts.mapping = draftMapping(context.mapping, understanding, mapping.courses ?? []);
  if (!companion || understanding.faults.length > 0) requireUnderstood(understanding);

  await createWorkingTables(stage);
  const found = { dates: [] as CourseSettings[], overrides: [] as Override[] };
  for (const [index, file] of understanding.files.entries()) {
    progress((0.7 * index) / understanding.files.length, `Reading ${file.name}`);
    const isSmall = (await stat(file.path)).size < SMALL_BYTES;
    await stage.run(`PRAGMA ${isSmall ? 'disable' : 'enable'}_optimizer`);
    await load(await RawFile.load(stage, file, mapping), context, found);
  }
  await stage.run('PRAGMA enable_optimizer; DROP TABLE IF EXISTS raw');
  refuseMostlyBadFiles(stage);
  // Warnings are stored, and what was taken for headers may be a student's row.
  for (const { name } of understanding.unknown) {
    stage.warnings.push(
      `${name} was not read, since its headers do not say what it holds. Describe it under "files" in the mapping.`,
    );
  }

  progress(0.7, 'Linking courses and people');
  const logNames = await passOnLogRows(stage, memory);
  const calendar = new Calendar(
    stored.courses,
    memory.runs,
    [...found.dates, ...(mapping.courses ?? [])],
    logNames,
  );
  const finish = await companion?.({ mapping, memory, calendar });
  await assemble(
    stage,
    { ...context, mapping },
    {
      calendar,
      memory,
      overrides: found.overrides,
      onCourses: (courses) => (drafts.mapping = draftMapping(context.mapping, understanding, courses)),
    },
  );
  await finish?.();
  memory.mappings = [{ ...mapping, courses: undefined } satisfies Mapping];
  stage.memory = packMemory(memory);
}

async function load(
  raw: RawFile,
  { stored, secret }: ReadContext,
  found: { dates: CourseSettings[]; overrides: Override[] },
): Promise<void> {
  const loaders: Partial<Record<Kind, (raw: RawFile) => Promise<unknown>>> = {
    logs: loadLogs,
    logstore: loadLogstore,
    events: () => loadEvents(raw, secret),
    marks: loadMarks,
    ties: loadTies,
    modules: loadModules,
    courses: async () => (found.dates = found.dates.concat(await loadCourseDates(raw))),
    overrides: async () => (found.overrides = found.overrides.concat(await loadOverrides(raw))),
  };
  if (describesPeople(raw.input.kind)) await screenAttributes(raw, stored);
  await (loaders[raw.input.kind]?.(raw) ?? loadStandings(raw, stored));
}

/** Read as a roster, a list of withdrawals would withdraw nobody. As an unknown file it has no kind in the draft. */
function doubtingBareDates({ files, unknown, faults }: Understanding): Understanding {
  const doubts = files.flatMap((file) => {
    const title = unexplainedDates(file)?.title;
    if (title === undefined) return [];
    const name = JSON.stringify(title);
    const message = `${file.name} does not say what happened on the dates under ${name}. Describe it under "files" in the mapping: { kind: outcomes, columns: { withdrawn: ${name} } } for withdrawals, { kind: roster, columns: { enrolled: ${name} } } for enrollments, or { kind: events } for activity.`;
    return { file, fault: new UserError('BAD_DATA', message) };
  });
  return {
    files: files.filter((file) => !doubts.some((doubt) => doubt.file === file)),
    unknown: [...unknown, ...doubts.map(({ file }) => file)],
    faults: [...faults, ...doubts.map(({ fault }) => fault)],
  };
}

function requireUnderstood({ files, unknown, faults }: Understanding): void {
  if (faults.length > 0) throw faults[0];
  if (files.length > 0) return;
  const cause =
    unknown.length > 0
      ? `The headers of ${listOf(unknown.map(({ name }) => name))} do not say what they hold. Describe them under "files" in the mapping, of which \`import --dry-run\` writes a draft.`
      : 'Found no .csv, .tsv, .xlsx, .jsonl or .parquet file. Check the path.';
  throw new UserError('BAD_DATA', cause);
}
