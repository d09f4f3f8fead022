import { requireSoundRule } from '../../analytics/shortlist.ts';
import { contextFactory } from '../../api/context.ts';
import { type Filters, requireRisks } from '../../api/enrollment/selection.ts';
import { viewOf } from '../../api/prediction/lookup.ts';
import { preferRunning, scoredCourses } from '../../api/warning/lookup.ts';
import { requireSoundSince } from '../../api/warning/newly-at-risk.ts';
import { USUAL_REASONS } from '../../api/warning/reasons.ts';
import { UserError } from '../../domain/errors.ts';
import { listOf } from '../../domain/wording.ts';
import { selectCourses } from '../../jobs/course-selection.ts';
import { requireDataset } from '../../store/datasets.ts';
import { requireWritable, writeCsv } from '../csv-file.ts';
import { printJson } from '../json.ts';
import { printable } from '../printable.ts';
import { makeLists, requireReasonCount, USUAL_TOP } from '../warning-lists.ts';
import { type CourseList, headlineOf, warningRows, warningTable } from '../warning-report.ts';
import { withWorkspace, type Workspace } from '../workspace.ts';

interface Options {
  dataset: string;
  courses?: string;
  model?: string;
  day?: number;
  top?: number;
  precision?: number;
  recall?: number;
  threshold?: number;
  newSince?: string;
  contacted?: true | string;
  notContacted?: true | string;
  flaggedWrong?: true;
  notFlaggedWrong?: true;
  together?: true;
  reasons?: number;
  out?: string;
  json?: boolean;
}

export async function run(options: Options): Promise<void> {
  const { day, reasons = USUAL_REASONS, out } = options;
  if (day !== undefined && !Number.isInteger(day))
    throw new UserError('BAD_USER_INPUT', '--day must be a whole number.');
  requireReasonCount(reasons);
  const filters = { ...riskFiltersOf(options), followUp: followUpFilterOf(options) };
  if (out !== undefined) await requireWritable(out);

  await withWorkspace(null, async (workspace) => {
    const lists = await listsOf(workspace, options, filters);
    if (out !== undefined) await writeCsv(out, warningRows(lists, reasons));
    const textOf = (list: CourseList) =>
      out === undefined && list.nodes.length > 0
        ? `${headlineOf(list)}\n\n${warningTable(list)}`
        : headlineOf(list);
    if (options.json) printJson({ lists });
    else console.log(lists.map(textOf).join('\n\n'));
  });
}

function riskFiltersOf({ top, precision, recall, threshold, newSince }: Options): Filters {
  const isCut = (top ?? precision ?? recall) !== undefined;
  if (newSince === undefined) {
    const shortlist =
      isCut || threshold !== undefined ? { top, precision, recall, threshold } : { top: USUAL_TOP };
    requireSoundRule(shortlist);
    return { shortlist };
  }
  const newlyAtRisk = {
    threshold,
    ...(/^-?\d+$/.test(newSince) ? { sinceDay: Number(newSince) } : { since: newSince }),
  };
  // A threshold of 0 cuts nobody, and still says what to expect.
  const shortlist = isCut ? { top, precision, recall } : { threshold: 0 };
  requireSoundSince(newlyAtRisk);
  requireSoundRule(shortlist);
  return { newlyAtRisk, shortlist };
}

function followUpFilterOf({
  contacted,
  notContacted,
  flaggedWrong,
  notFlaggedWrong,
}: Options): Filters['followUp'] {
  const since = contacted ?? notContacted;
  return {
    contacted: since === undefined ? null : contacted !== undefined,
    since: typeof since === 'string' ? since : null,
    flaggedWrong: flaggedWrong ?? (notFlaggedWrong ? false : null),
  };
}

async function listsOf(workspace: Workspace, options: Options, filters: Filters): Promise<CourseList[]> {
  const { dataset, courses: glob } = options;
  await requireDataset(workspace.database, dataset);
  const { load } = contextFactory(workspace)();
  const source = { view: await viewOf(load, dataset, options.model), day: options.day ?? null };
  await requireRisks(load, dataset, source.view);
  const all = selectCourses([...(await load.courses(dataset)).values()], glob ?? null);
  const wanted = glob === undefined && source.day === null ? preferRunning(all) : all;
  const courses = await scoredCourses(load, wanted, source);
  const unscored = wanted.filter((course) => !courses.includes(course)).map(({ key }) => key);
  if (unscored.length > 0)
    console.error(`warning: Not scored, and so left out: ${printable(listOf(unscored))}.`);

  const groups = options.together ? [courses] : courses.map((course) => [course]);
  return makeLists(
    workspace,
    groups.map((group) => ({ courses: group, source })),
    filters,
    { reasonCount: options.reasons },
  );
}
