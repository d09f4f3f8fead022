import { constants } from 'node:fs';
import { access, mkdir } from 'node:fs/promises';
import path from 'node:path';
import { requireSoundRule } from '../../analytics/shortlist.ts';
import { contextFactory } from '../../api/context.ts';
import { requireRisks } from '../../api/enrollment/selection.ts';
import { required } from '../../api/loaders.ts';
import { viewOf } from '../../api/prediction/lookup.ts';
import { preferRunning } from '../../api/warning/lookup.ts';
import { USUAL_REASONS } from '../../api/warning/reasons.ts';
import { dateOfDay, requireDate } from '../../domain/calendar.ts';
import { hasTime, isFinished } from '../../domain/course.ts';
import { dayOrNull, DAYS_A_WEEK } from '../../domain/days.ts';
import { messageOf, UserError } from '../../domain/errors.ts';
import { isHashedKey } from '../../domain/learner-key.ts';
import type { Device, Model } from '../../domain/model.ts';
import { countOf, formatCount, listOf } from '../../domain/wording.ts';
import { coursesAsOf } from '../../jobs/as-of.ts';
import { selectCourses } from '../../jobs/course-selection.ts';
import { unscored } from '../../jobs/due-scorings.ts';
import { plannedPredictionJob } from '../../jobs/requests.ts';
import { scheduleOf, withWeekBefore } from '../../jobs/scoring-days.ts';
import type { StoredCourse } from '../../store/courses.ts';
import type { Database } from '../../store/database.ts';
import { listDatasets, requireDataset } from '../../store/datasets.ts';
import { fileNamesFor } from '../file-names.ts';
import { printJson } from '../json.ts';
import { printable } from '../printable.ts';
import { rescoreTouched } from '../rescoring.ts';
import { table } from '../table.ts';
import { type TutorList, writeTutorCsv, writeTutorSheet } from '../tutor-sheet.ts';
import { makeLists, requireReasonCount, USUAL_TOP } from '../warning-lists.ts';
import { percent } from '../warning-report.ts';
import { withWorkspace, type Workspace } from '../workspace.ts';

interface Options {
  out: string;
  top?: number;
  dataset?: string;
  courses?: string;
  asOf?: string;
  model?: string;
  reasons?: number;
  csv?: true;
  device?: Device;
  json?: boolean;
}

interface CourseDay {
  course: StoredCourse;
  day: number;
}

export async function run(options: Options): Promise<void> {
  requireSoundRule({ top: options.top ?? USUAL_TOP });
  requireReasonCount(options.reasons ?? USUAL_REASONS);
  if (options.asOf !== undefined) requireDate(options.asOf);
  await makeFolder(options.out);

  await withWorkspace(options.device ?? 'AUTO', async (workspace) => {
    const files = await writeReport(workspace, options);
    if (options.json) {
      printJson({ files });
      return;
    }
    const rows = files.map(({ course, date, shortlist, file }) => [
      course,
      date ?? '-',
      formatCount(shortlist?.size ?? 0),
      percent(shortlist?.precision?.expected ?? null),
      file,
    ]);
    console.log(`\n${table(['course', 'as of', 'listed', 'expected precision', 'file'], rows)}\n`);
  });
}

async function writeReport(workspace: Workspace, options: Options) {
  const { database } = workspace;
  const { top = USUAL_TOP, reasons: reasonCount, device } = options;
  const { name: dataset } = await requireDataset(database, options.dataset ?? (await onlyDataset(database)));
  await rescoreTouched(workspace, dataset, device ?? 'AUTO');
  const context = contextFactory(workspace)();
  const chosen = await viewOf(context.load, dataset, options.model);
  await requireRisks(context.load, dataset, chosen);
  const model = await context.load.knownModel(required(chosen).model);
  const all = [...(await context.load.courses(dataset)).values()];
  const wanted = daysToList(selectCourses(all, options.courses ?? null), model, options);

  // A model of one day says nothing of the week before.
  const needed = wanted.map(({ course, day }) => ({
    key: course.key,
    days: model.day !== null ? [day] : withWeekBefore(day),
  }));
  const scorer = { model: model.id, dataset, device };
  const due = await unscored(database, scorer, needed);
  if (due.length > 0) await workspace.runJob('Scoring', await plannedPredictionJob(database, scorer, due));

  context.refresh();
  const view = await viewOf(context.load, dataset, model.id);
  const lists = await makeLists(
    workspace,
    wanted.map(({ course, day }) => ({ courses: [course], source: { view, day: dayOrNull(day) } })),
    { shortlist: { top } },
    { reasonCount, daysBefore: model.day === null ? DAYS_A_WEEK : Infinity },
  );
  warnOf(cautionsFor(model));
  if (lists.some(({ nodes }) => nodes.some(({ learner }) => !learner.name && isHashedKey(learner.key))))
    warnOf([
      'Some learners have a hashed key and no name, so a tutor cannot tell who they are. Import their names, or key them by student number.',
    ]);

  // Of all courses, so that a file's name does not depend on which are listed.
  const names = fileNamesFor(all.map(({ key }) => key));
  const [extension, write] = options.csv ? ['csv', writeTutorCsv] : ['xlsx', writeTutorSheet];
  const files = [];
  for (const [index, list] of lists.entries()) {
    const { course, day } = wanted[index];
    const file = path.join(options.out, `${names.get(course.key)}.${extension}`);
    await write(file, { ...list, ...headingOf(wanted[index], model) }).catch((error: unknown) => {
      throw new UserError(
        'UNAVAILABLE',
        `Cannot write ${file}: ${messageOf(error)}. Close it if it is open, or choose another folder for --out.`,
      );
    });
    const { shortlist } = list;
    files.push({ course: course.key, day: dayOrNull(day), date: dateOfDay(course, day), file, shortlist });
  }
  return files;
}

async function makeFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await access(folder, constants.W_OK);
  } catch (error) {
    throw new UserError(
      'BAD_USER_INPUT',
      `Cannot write to ${folder}: ${messageOf(error)}. Choose another folder for --out.`,
    );
  }
}

/** The demonstration does not count beside real data. */
async function onlyDataset(database: Database): Promise<string> {
  const all = await listDatasets(database);
  const real = all.filter(({ simulated }) => !simulated);
  const names = (real.length > 0 ? real : all).map(({ name }) => name);
  if (names.length === 1) return names[0];
  throw names.length === 0
    ? new UserError('NOT_FOUND', 'There is no dataset yet. Run `learnergraph start PATH` first.')
    : new UserError(
        'BAD_USER_INPUT',
        `There are ${countOf(names.length, 'dataset')}. Name one with --dataset: ${listOf(names)}.`,
      );
}

function daysToList(selected: StoredCourse[], model: Model, { asOf, courses: glob }: Options): CourseDay[] {
  if (model.attribute !== null)
    throw new UserError(
      'BAD_USER_INPUT',
      `${model.id} infers an attribute, and has no risks. Name another model.`,
    );
  if (asOf !== undefined) {
    const { running, warnings } = coursesAsOf(selected, asOf);
    warnOf(warnings);
    return running;
  }
  const courses = glob === undefined ? preferRunning(selected) : selected;
  if (glob === undefined && courses.some((course) => hasTime(course) && isFinished(course)))
    warnOf([
      'No course is running, so the finished ones are listed. --as-of shows how they stood at a date.',
    ]);
  const schedule = scheduleOf(courses, { days: null, weekly: false }, { day: model.day, stageCount: null });
  warnOf(schedule.warnings);
  const days = new Map(schedule.courses.map(({ key, days: [day] }) => [key, day]));
  return courses.flatMap((course) => {
    const day = days.get(course.key);
    return day === undefined ? [] : { course, day };
  });
}

function headingOf({ course, day }: CourseDay, model: Model): Pick<TutorList, 'title' | 'when' | 'notes'> {
  const date = dateOfDay(course, day);
  return {
    title: course.name && course.name !== course.key ? `${course.name} (${course.key})` : course.key,
    when:
      dayOrNull(day) === null ? null : `As of ${date === null ? '' : `${date}, `}day ${day} of the course.`,
    notes: [`The risk is the chance of ${adversityOf(model)}, by ${model.id}.`, ...cautionsFor(model)],
  };
}

function adversityOf({ target, classes, adverseCount, settings }: Model): string {
  if (target === 'AT_RISK') return 'failing or withdrawing';
  if (target === 'FAIL') return 'failing';
  if (target === 'DROPOUT') return 'dropping out';
  if (target === 'INACTIVITY') return `no activity in the next ${String(settings.horizon)} days`;
  return `ending as ${classes.slice(-adverseCount).join(' or ')}`;
}

function cautionsFor({ verdict, leak }: Model): string[] {
  return [...(verdict.skill === 'BETTER_THAN_CHANCE' ? [] : [verdict.text]), ...(leak ? [leak] : [])];
}

function warnOf(warnings: string[]): void {
  for (const warning of warnings) console.error(`warning: ${printable(warning)}`);
}
