import {
  type Experiment,
  isSearch,
  type Metric,
  METRIC_NAMES,
  METRICS,
  type VariantResult,
} from '../domain/experiment.ts';
import { commandLineName, countOf, formatCount } from '../domain/wording.ts';
import type { Figures } from '../jobs/papers/paper.ts';
import { questionOf } from '../learning/experiments/design.ts';
import { pooled } from '../learning/experiments/pooling.ts';
import { meritOf, type Row, rowsOf } from '../learning/experiments/summary.ts';
import { trainCommand } from '../learning/experiments/train-command.ts';
import { scoresByClass } from '../learning/metrics.ts';
import { printable } from './printable.ts';
import { formatScore } from '../learning/card/figures.ts';
import { table } from './table.ts';

export interface Shown {
  experiment: Experiment;
  variants: VariantResult[];
  /** A paper's figures, by the variant's name. */
  published?: Record<string, Figures>;
}

interface Column {
  title: string;
  cell: (row: Row, position: number) => string;
  /** Its cell in the majority baseline's row. */
  majority?: string;
}

const ALWAYS_SHOWN: Metric[] = ['AUC', 'ACCURACY', 'MACRO_F1'];
/** GraphQL and --json have every week. */
const MOST_WEEKS_SHOWN = 8;

export function experimentReport(
  shown: Shown,
  metric = shown.experiment.metric,
  learnersFile?: string,
): string {
  const { experiment, variants } = shown;
  const { id, title, target, attribute, dataset, protocol, trainings } = experiment;
  const rows = rowsOf(experiment, variants, metric);
  const days = new Set(variants.map(({ day }) => day));
  const when = days.size === 1 && variants[0].day !== null ? ` at day ${variants[0].day}` : '';
  const paragraphs = [
    [
      `${id}: ${title}`,
      `Predicting ${attribute ?? commandLineName(target)}${when} in ${dataset}${experiment.courses ? ` (${experiment.courses})` : ''}, in ${countOf(trainings, 'training')}.`,
      protocol,
    ],
    [scoresTable(shown, rows, metric)],
    legend(experiment, rows, metric),
    variants.flatMap(({ name, problem }) => (problem === null ? [] : `${name} was not measured. ${problem}`)),
    overTime(variants, metric),
    isSearch(experiment.kind) || experiment.axis !== null ? [] : confusion(variants),
    winnerReport(shown, metric, learnersFile),
    [
      ...new Set(
        variants.flatMap(({ leak }) => (leak === null ? [] : `LEAKS: these figures are flattered. ${leak}`)),
      ),
    ],
  ];
  return printable(
    paragraphs.flatMap((lines) => (lines.length > 0 ? `\n${lines.join('\n')}` : [])).join('\n'),
  );
}

export function publishedFor({ published = {} }: Shown, { name }: VariantResult): Figures {
  return Object.hasOwn(published, name) ? published[name] : {};
}

function scoresTable(shown: Shown, rows: Row[], metric: Metric): string {
  const { experiment, variants } = shown;
  const isPublished = (each: Metric) => variants.some((variant) => each in publishedFor(shown, variant));
  // Variants that are asked the same share one baseline, which then gets a row and not a column.
  const baselines = new Set(
    rows.flatMap(({ majorityBaseline }) => (majorityBaseline === null ? [] : formatScore(majorityBaseline))),
  );
  const hasBaselineRow = baselines.size <= 1 && new Set(variants.map(questionOf)).size === 1;
  const columnsOf = (each: Metric): Column[] => {
    const own = rowsOf(experiment, variants, each);
    const baseline = own.find((row) => row.majorityBaseline !== null)?.majorityBaseline ?? null;
    return [
      {
        title: METRICS[each].title,
        cell: (_, at) => formatScore(own[at].score?.mean ?? null),
        majority: formatScore(baseline),
      },
      { title: 'paper', cell: ({ variant }) => publishedFor(shown, variant)[each]?.toFixed(3) ?? '' },
    ];
  };
  const others = METRIC_NAMES.filter(
    (each) => each !== metric && (ALWAYS_SHOWN.includes(each) || isPublished(each)),
  );
  const columns: Column[] = [
    { title: 'variant', cell: ({ variant }) => variant.name, majority: 'majority baseline' },
    ...columnsOf(metric),
    { title: 'SD', cell: (row) => row.score?.deviation?.toFixed(3) ?? '' },
    { title: 'majority', cell: (row) => (hasBaselineRow ? '' : formatScore(row.majorityBaseline)) },
    { title: 'difference', cell: ({ difference }) => (difference ? signed(difference.mean) : '') },
    {
      title: '95% interval',
      cell: ({ difference }) =>
        difference?.low == null || difference.high === null
          ? ''
          : `${signed(difference.low)} to ${signed(difference.high)}`,
    },
    { title: 'p', cell: ({ difference }) => chance(difference?.adjustedP ?? null) },
    ...others.flatMap(columnsOf),
    { title: 'seconds', cell: ({ variant }) => variant.seconds?.toFixed(1) ?? '' },
  ];
  const filled = columns.filter(({ cell }) => rows.some((row, position) => cell(row, position) !== ''));
  const cells = rows.map((row, position) => filled.map(({ cell }) => cell(row, position)));
  if (isSearch(experiment.kind)) {
    const merits = new Map(
      cells.map((line, at) => [line, meritOf(variants[at], metric) ?? -Number.MAX_VALUE]),
    );
    cells.sort((a, b) => Number(merits.get(b)) - Number(merits.get(a)));
  }
  return table(
    filled.map(({ title }) => title),
    [...cells, ...(hasBaselineRow ? [filled.map(({ majority = '' }) => majority)] : [])],
  );
}

function signed(value: number): string {
  return (value < 0 ? '-' : '+') + Math.abs(value).toFixed(3);
}

function chance(p: number | null): string {
  return p === null ? '' : p < 0.001 ? '<0.001' : p.toFixed(3);
}

function legend({ kind, splitting }: Experiment, rows: Row[], metric: Metric): string[] {
  const differences = rows.flatMap(({ difference }) => difference ?? []);
  if (differences.length === 0) return [];
  const references = new Set(differences.map(({ reference }) => reference.name));
  const against =
    references.size === 1
      ? [...references][0]
      : `${rows[0].variant.series} at the same place, or for that line at its usual one`;
  const lines = [`A difference is in ${METRICS[metric].title}, split by split, from ${against}.`];
  if (isSearch(kind)) return lines;
  const tested = differences.filter(({ adjustedP }) => adjustedP !== null);
  if (tested.length === 0) {
    const cause = splitting === 'TEST_SET' ? 'Seeds on one test set support' : 'These splits support';
    return [...lines, `${cause} no test of it. Use folds for that.`];
  }
  const clear = tested.filter(({ adjustedP }) => Number(adjustedP) < 0.05).length;
  return [
    ...lines,
    `p is by the corrected resampled t-test${tested.length > 1 ? `, with Holm's correction for ${tested.length} tests` : ''}. ${
      clear === 0
        ? 'No difference is clear of chance at 0.05.'
        : `${clear} of ${tested.length} ${clear === 1 ? 'is' : 'are'} below 0.05.`
    }`,
  ];
}

/** Late weeks are easy, so a score over all of them says little by itself. */
function overTime(variants: VariantResult[], metric: Metric): string[] {
  const curves = variants.map(({ metricsByStage, metricsByDay }) => {
    const points = [
      ...metricsByStage.map(({ stage, metrics }) => [`stage ${stage}`, metrics] as const),
      ...(metricsByDay.length > 1 ? metricsByDay : []).map(
        ({ day, metrics }) => [`day ${day}`, metrics] as const,
      ),
    ];
    return new Map(points);
  });
  const all = [...new Set(curves.flatMap((curve) => [...curve.keys()]))];
  if (all.length === 0) return [];
  const stride = Math.ceil(all.length / MOST_WEEKS_SHOWN);
  const places = all.filter((_, index) => index % stride === 0);
  const { field, title } = METRICS[metric];
  const rows = variants.map(({ name }, at) => [
    name,
    ...places.map((place) => formatScore(curves[at].get(place)?.[field] ?? null)),
  ]);
  return [table([`${title} of`, ...places], rows)];
}

/** With two classes, the overall scores say it all. */
function confusion([first]: VariantResult[]): string[] {
  if (first.splits.length === 0) return [];
  const metrics = pooled(first.splits.map((split) => split.metrics));
  const { classes } = metrics;
  if (classes.length < 3 || classes.length > 8) return [];
  const rows = scoresByClass(metrics).map(({ label, recall, f1 }, actual) => [
    label,
    ...classes.map((_, predicted) => formatCount(metrics.confusion[actual * classes.length + predicted])),
    formatScore(recall),
    formatScore(f1),
  ]);
  return [
    table([`${first.name}, over all splits`, ...classes.map((name) => `as ${name}`), 'recall', 'F1'], rows),
  ];
}

function winnerReport({ experiment, variants }: Shown, metric: Metric, learnersFile?: string): string[] {
  const winner = variants.find(({ test }) => test !== null);
  if (!winner?.test) return [];
  const { metrics, majorityBaseline } = winner.test;
  const shown = [...new Set([metric, ...ALWAYS_SHOWN])].map((each) => METRICS[each]);
  const rows = [[winner.name, metrics] as const, ['majority baseline', majorityBaseline] as const].map(
    ([name, own]) => [name, formatCount(own.count), ...shown.map(({ field }) => formatScore(own[field]))],
  );
  return [
    `The best ${METRICS[experiment.metric].title} above is flattered by having been picked. Measured once on the test set:`,
    '',
    table(['winner', 'predictions', ...shown.map(({ title }) => title)], rows),
    '',
    `To train it: ${trainCommand(experiment, winner, learnersFile)}`,
  ];
}
