// Makes a source of a format of statements. Plain files may lie beside its own, and say what logs seldom do.
import { hasTime } from '../../domain/course.ts';
import { UserError } from '../../domain/errors.ts';
import { partOf, type Progress } from '../../domain/progress.ts';
import { type Companion, read } from '../exports/reader.ts';
import type { InputFile } from '../input-files.ts';
import { type Mapping, settingsOf } from '../mapping.ts';
import type { ReadContext, Source } from '../source.ts';
import type { Stage } from '../stage.ts';
import { refuseMostlyBadFiles } from '../validation.ts';
import { addActivity, addMarksAndTies, addSpans } from './activity.ts';
import { Actors } from './actors.ts';
import type { StatementFormat } from './format.ts';
import { headOf } from './json-forms.ts';
import { loadStatements, onHomeClock } from './load.ts';
import { hashIdentifyingObjects, readMeanings } from './meanings.ts';
import { settleMoves } from './moves.ts';
import { Staff } from './staff.ts';
import { addStandings, createListings } from './standings.ts';
import { addPlays, findPlays, rememberPlayback } from './videos.ts';
import { leaveOutVoidedAndRepeated, retractStored, stageRetracted } from './voiding.ts';

const NOT_JSON = /\.(csv|tsv|tab|xlsx?|ods|parquet|sql|ya?ml|md|pdf|html?)(\.gz)?$/i;
/** What a log is called, also once it has been rotated. */
const JSON_NAME = /\.(json|jsonl|ndjson|log)\b/i;
const UNDATED = 'it has no time';
const IN_SEVERAL_COURSES = 'it names no course, and the learner is in several';

interface OwnFiles {
  logs: InputFile[];
  tables: InputFile[];
}

export function sourceOf(format: StatementFormat): Source {
  return {
    description: format.description,
    takesColumnOptions: false,
    takesMapping: true,

    async recognizes(files, { mapping }) {
      const { logs, tables } = await ownFiles(format, files, mapping);
      return logs.length + tables.length > 0;
    },

    async read(files, stage, progress, context) {
      const own = await ownFiles(format, files, context.mapping);
      if (own.logs.length + own.tables.length === 0) {
        throw new UserError(
          'BAD_DATA',
          `None of the files holds ${format.description}. Check the path, or leave out --format.`,
        );
      }
      const others = files.filter((file) => !own.logs.includes(file) && !own.tables.includes(file));
      const strays = await straysAmong(others, context.mapping);
      for (const { name } of strays)
        stage.warnings.push(`${name} was not read, since it does not hold ${format.description}.`);
      const plain = others.filter((file) => !strays.includes(file));
      await read(plain, stage, partOf(progress, 0, 0.1), context, (known) =>
        readOwn(stage, format, own, context, known, partOf(progress, 0.1, 1)),
      );
    },
  };
}

/** A file that the mapping gives a kind is a plain one, whatever it looks like. */
async function ownFiles(format: StatementFormat, files: InputFile[], mapping: Mapping): Promise<OwnFiles> {
  const own: OwnFiles = { logs: [], tables: [] };
  for (const file of files.filter((each) => settingsOf(mapping, each, each.name).kind === undefined)) {
    if (format.tables?.includes(file)) own.tables.push(file);
    else if (mayBeLog(file)) {
      const head = await headOf(file);
      if (format.signs.every((sign) => sign.test(head))) own.logs.push(file);
    }
  }
  return own;
}

function mayBeLog({ name, isNamed }: InputFile): boolean {
  return !NOT_JSON.test(name) && (isNamed || JSON_NAME.test(name) || /\.txt\b|^[^.]*(\.gz)?$/i.test(name));
}

/** Those that are neither the format's nor rows: an empty page of a query, or a log of something else. */
async function straysAmong(files: InputFile[], mapping: Mapping): Promise<InputFile[]> {
  const strays = [];
  for (const file of files.filter((each) => JSON_NAME.test(each.name))) {
    if (settingsOf(mapping, file, file.name).kind !== undefined) continue;
    const mayBeRows = /\.(jsonl|ndjson)/i.test(file.name) && /^\s*\{(?!.*":\s*[[{])/.test(await headOf(file));
    if (!mayBeRows) strays.push(file);
  }
  return strays;
}

async function readOwn(
  stage: Stage,
  format: StatementFormat,
  { logs, tables }: OwnFiles,
  context: ReadContext,
  { mapping, memory, calendar }: Parameters<Companion>[0],
  progress: Progress,
): ReturnType<Companion> {
  const { stored, secret } = context;
  await stage.economize();
  await loadStatements(stage, format, logs, mapping, partOf(progress, 0, 0.7));
  await createListings(stage);
  for (const file of tables) await format.tables?.load(stage, file);
  await stage.run(`UPDATE listings SET moment = ${onHomeClock('moment', mapping.timezone)}`);
  const voided = await leaveOutVoidedAndRepeated(stage, memory);
  const needsTime =
    stored.courses.some(hasTime) ||
    calendar.runs.some(({ start }) => start) ||
    (await stage.count(
      '(SELECT latest FROM spans UNION ALL SELECT moment FROM statements) WHERE latest IS NOT NULL',
    )) > 0;
  if (needsTime) await stage.skip('statements', 'moment IS NULL', `'${UNDATED}'`);
  else if (logs.length > 0)
    stage.warnings.push(
      'No statement has a time, so the courses have none, and nothing can be predicted by day. Export them with their times.',
    );
  refuseMostlyBadFiles(stage);

  progress(0.7, 'Linking courses and people');
  const actors = new Actors(stage, memory, secret);
  await addSpans(stage);
  await actors.identify(stored);
  await leaveOutVisitors(stage, stored.courses.length > 0);
  const staff = new Staff(stage, memory, calendar, context);
  await staff.mark();
  await readMeanings(stage, format, mapping);
  await hashIdentifyingObjects(stage, secret);
  await findPlays(stage, memory, secret);
  await addActivity(stage);
  await addStandings(stage, calendar);
  stage.excuses.add(IN_SEVERAL_COURSES);
  if (stored.courses.length === 0)
    await refuseIfNobody(stage, '(SELECT who FROM activity UNION ALL SELECT who FROM standings)');

  return async () => {
    if (stored.courses.length === 0 && logs.length > 0)
      await refuseIfNobody(
        stage,
        '(SELECT learner FROM events UNION ALL SELECT learner FROM standings SEMI JOIN statements USING (file, row))',
      );
    await staff.unenroll();
    await addMarksAndTies(stage);
    await rememberPlayback(stage, memory, secret);
    await addPlays(stage);
    await actors.finish(mapping);
    const settled = await settleMoves(stage, { memory, calendar }, context);
    await retractStored(stage, context, memory, voided, settled);
    await stageRetracted(stage, stored);
    await stage.run('DROP VIEW meant; DROP TABLE statements; DROP TABLE plays');
  };
}

/** Where there are courses, to log in to the site is not to take part in one. */
async function leaveOutVisitors(stage: Stage, hasStoredCourses: boolean): Promise<void> {
  if (hasStoredCourses || (await stage.count('(SELECT DISTINCT course IS NULL FROM statements)')) < 2) return;
  await stage.leaveOut(
    'statements',
    `course IS NULL AND actor NOT IN (
      SELECT actor FROM actors WHERE who IN (
        SELECT who FROM actors SEMI JOIN (SELECT actor FROM statements WHERE course IS NOT NULL AND isStaff IS NOT TRUE) USING (actor)))`,
    'it names no course, and nothing else puts the person in one',
  );
}

async function refuseIfNobody(stage: Stage, rows: string): Promise<void> {
  if ((await stage.count(rows)) > 0) return;
  const commonest = stage.files
    .flatMap(({ name, skipped }) => skipped.map((each) => ({ ...each, name })))
    .sort((a, b) => b.rows - a.rows)
    .at(0);
  const cause = commonest
    ? ` Most are left out because ${commonest.reason}, as in row ${commonest.firstRows[0]} of ${commonest.name}.`
    : '';
  throw new UserError(
    'BAD_DATA',
    `No record is a learner's activity in a course.${cause} Check that the export holds events, and that any roster uses the same ids.`,
  );
}
