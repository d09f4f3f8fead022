import type { Dataset } from '../domain/dataset.ts';
import type { Metrics, Model } from '../domain/model.ts';
import { commandLineName, countOf, formatCount } from '../domain/wording.ts';
import { formatScore } from '../learning/card/figures.ts';
import { mostCoursesIn } from '../learning/cohort.ts';
import { scoresByClass } from '../learning/metrics.ts';
import { printable } from './printable.ts';
import { table } from './table.ts';

export function datasetsTable(datasets: Dataset[]): string {
  const counted = [
    'learners',
    'courses',
    'enrollments',
    'resources',
    'videos',
    'concepts',
    'schools',
    'submissions',
    'ties',
    'events',
  ] as const;
  const titleOf = ({ name, simulated, updating }: Dataset) =>
    name + (simulated && name !== 'simulated' ? ' (simulated)' : '') + (updating ? ' (updating)' : '');
  return table(
    ['dataset', ...counted],
    datasets.map((dataset) => [
      titleOf(dataset),
      ...counted.map((count) => formatCount(dataset.counts[count])),
    ]),
  );
}

/** The weeks shown for a model that scores any day. GraphQL and --json have them all. */
const SHOWN_DAYS = [7, 14, 28, 56, 84, 112, 140, 196];

export function targetOf({ target, attribute }: Model): string {
  return commandLineName(target) + (attribute === null ? '' : ` ${attribute}`);
}

function courseGroupName(least: number): string {
  const most = mostCoursesIn(least);
  return most === least ? countOf(least, 'course') : `${least}${most === null ? '+' : `-${most}`} courses`;
}

/** What a model's overall metrics cover. */
export function whenMeasured({ day, stageCount, metricsByDay, attribute }: Model): string {
  if (attribute !== null) return 'all learners';
  if (day !== null) return `day ${day}`;
  return stageCount !== null ? 'all stages' : metricsByDay.length > 0 ? 'all weeks' : 'the table';
}

/** With two classes, the overall table says it all. */
function classesTable({ metrics, cuts, target }: Model): string[] {
  if (metrics.classes.length < 3 && !cuts) return [];
  const gradesOf = (label: number) =>
    !cuts || target !== 'TIER'
      ? ''
      : label < cuts.length
        ? ` (from ${cuts[label]})`
        : ` (below ${cuts[label - 1]})`;
  const rows = scoresByClass(metrics).map(({ label, actual, precision, recall, f1 }, index) => [
    label + gradesOf(index),
    formatCount(actual),
    ...[precision, recall, f1].map(formatScore),
  ]);
  return [table(['class', 'tested', 'precision', 'recall', 'F1'], rows), ''];
}

export function modelReport(model: Model): string {
  const { day, split } = model;
  const row = (title: string, metrics: Metrics) => [
    title,
    formatCount(metrics.count),
    ...[
      metrics.auc,
      metrics.accuracy,
      metrics.macroF1,
      metrics.precision,
      metrics.recall,
      metrics.brier,
      metrics.ece,
    ].map(formatScore),
  ];
  const weeks = day === null ? model.metricsByDay.filter((entry) => SHOWN_DAYS.includes(entry.day)) : [];
  const rows = [
    ...weeks.map((entry) => row(`day ${entry.day}`, entry.metrics)),
    ...model.metricsByStage.map((entry) => row(`stage ${entry.stage}`, entry.metrics)),
    ...(model.metricsByCourseCount.length > 1 ? model.metricsByCourseCount : []).map((entry) =>
      row(courseGroupName(entry.leastCourses), entry.metrics),
    ),
    row(whenMeasured(model), model.metrics),
    row('majority baseline', model.majorityBaseline),
  ];
  return [
    '',
    `${model.id}: ${commandLineName(model.architecture)} for ${printable(targetOf(model))}, on ${model.device}`,
    printable(split.description),
    `${model.attribute === null ? 'Enrollments' : 'Learners'}: ${formatCount(split.training)} training, ${formatCount(split.validation)} validation, ${formatCount(split.test)} test. Best epoch: ${model.bestEpoch} of ${model.history.at(-1)?.epoch}.`,
    '',
    table(
      ['test set', 'predictions', 'AUC', 'accuracy', 'macro-F1', 'precision', 'recall', 'Brier', 'ECE'],
      rows,
    ),
    '',
    ...classesTable(model),
    model.verdict.text,
    `For intervals, baselines and errors by protected group: learnergraph card ${model.id}`,
    '',
    ...(model.refitted ? ['Once measured, it was trained again on all labelled enrollments.', ''] : []),
    ...(model.leak ? [`These figures are flattered. ${model.leak}`, ''] : []),
  ].join('\n');
}
