import type { Model } from '../../domain/model.ts';
import {
  type ErrorRate,
  type Estimate,
  type ModelCard,
  PARTS,
  type Scores,
} from '../../domain/model-card.ts';
import { commandLineName, countOf, formatCount, formatNumber, listOf } from '../../domain/wording.ts';
import { confusionRows } from '../metrics.ts';
import { FEWEST_FOR_A_RATE } from './fairness.ts';
import { formatPercent, formatScore, percentWithInterval, withInterval } from './figures.ts';
import { BASELINE_TITLES } from './verdict.ts';

/** A MOOC platform has thousands of courses. GraphQL has them all. */
const MOST_COURSES = 60;

const RATE_TITLES: Record<ErrorRate, string> = {
  missed: 'Missed',
  falseAlarms: 'False alarms',
  wrong: 'Wrong labels',
};

export function cardMarkdown(model: Model, card: ModelCard): string {
  const target = commandLineName(model.target) + (model.attribute === null ? '' : ` ${model.attribute}`);
  const sections = [
    dataOf,
    protocolOf,
    qualityOf,
    baselinesOf,
    topOf,
    calibrationOf,
    confusionOf,
    fairnessOf,
  ];
  const blocks = [
    `# Model card: ${commandLineName(model.architecture)} for ${text(target)} in ${text(model.dataset)}`,
    `**${text(model.verdict.text)}**`,
    ...(model.leak ? [`**These figures are flattered.** ${model.leak}`] : []),
    text(card.fairness.summary),
    'Figures are of the test set, with 95% intervals in brackets. The list AUC is how often the model puts two learners with different outcomes in the right order, within one course at one day.',
    ...sections.flatMap((section) => section(model, card)),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function dataOf(model: Model, { courses, classes }: ModelCard): string[] {
  const sizes = (row: (typeof courses | typeof classes)[number]) =>
    PARTS.map((part) => formatCount(row[part]));
  const named = largest(courses, (row) => row.training + row.validation + row.test);
  const unit = model.attribute === null ? 'enrollment' : 'learner';
  return [
    '## Data',
    `${countOf(model.split.training, unit)} trained it, ${formatCount(model.split.validation)} chose its epoch and calibrated it, and ${formatCount(model.split.test)} tested it.`,
    table(
      [
        model.target === 'INACTIVITY' ? 'Class, at each day judged' : 'Class',
        'Training',
        'Validation',
        'Test',
      ],
      classes.map((row) => [row.label, ...sizes(row)]),
    ),
    ...(courses.length > 1
      ? [
          table(
            ['Course', 'Training', 'Validation', 'Test'],
            named.rows.map((row) => [row.course ?? '', ...sizes(row)]),
          ),
          ...named.note,
        ]
      : []),
  ];
}

function protocolOf(model: Model, { byDay }: ModelCard): string[] {
  const when =
    model.day !== null
      ? `It is for day ${model.day}.`
      : model.stageCount !== null
        ? `It is for ${countOf(model.stageCount, 'stage')} of a course, and was tested at the end of each.`
        : byDay.length > 0
          ? `It scores any day, and was tested at ${countOf(byDay.length, 'day')}.`
          : 'Its data has no time.';
  const settings = Object.entries(model.settings).map(([name, value]) => `${name}=${String(value)}`);
  const facts = [
    `${model.id}, trained on ${model.createdAt.slice(0, 10)} with seed ${model.seed}, has ${countOf(model.parameterCount, 'parameter')}.`,
    when,
    model.split.description,
    model.refitted
      ? 'Once measured, it was trained again on every labelled enrollment. The figures are those from before.'
      : 'The weights that were measured are those that answer.',
    `Protected attributes are ${model.settings.protectedAttributes ? '' : 'not '}among its inputs.`,
    ...model.warnings,
    `Settings: ${settings.filter((setting) => !setting.endsWith('=')).join(', ')}.`,
  ];
  return ['## Protocol', facts.map((fact) => `- ${text(fact)}`).join('\n')];
}

function qualityOf({ adverseCount }: Model, { overall, byDay, byStage, byCourse }: ModelCard): string[] {
  const figures: [string, keyof Omit<Scores, 'predictions' | 'learners' | 'ece'>][] = [
    ['List AUC', 'listAuc'],
    ['AUC', 'auc'],
    ['Accuracy', 'accuracy'],
    ['Macro-F1', 'macroF1'],
    ...(adverseCount > 0
      ? ([
          ['Precision', 'precision'],
          ['Recall', 'recall'],
        ] as typeof figures)
      : []),
    ['Brier score', 'brier'],
  ];
  const columns = figures.filter(([, name]) =>
    (adverseCount > 0
      ? ['listAuc', 'precision', 'recall', 'brier']
      : ['listAuc', 'accuracy', 'macroF1', 'brier']
    ).includes(name),
  );
  const by = (title: string, rows: [string | number, Scores][]) =>
    rows.length < 2
      ? []
      : [
          `### By ${title.toLowerCase()}`,
          table(
            [title, 'Learners', ...columns.map(([heading]) => heading), 'ECE'],
            rows.map(([key, scores]) => [
              String(key),
              formatCount(scores.learners),
              ...columns.map(([, name]) => withInterval(scores[name])),
              formatScore(scores.ece),
            ]),
          ),
        ];
  const courses = largest(byCourse, ({ scores }) => scores.learners);
  return [
    '## Quality',
    `${countOf(overall.predictions, 'prediction')} for ${countOf(overall.learners, 'learner')}.`,
    table(
      ['Metric', 'Value'],
      figures.map(([title, name]) => [title, withInterval(overall[name])]),
    ),
    ...by(
      'Day',
      byDay.map(({ day, scores }) => [day, scores]),
    ),
    ...by(
      'Stage',
      byStage.map(({ stage, scores }) => [stage, scores]),
    ),
    ...by(
      'Course',
      courses.rows.map(({ course, scores }) => [course, scores]),
    ),
    ...courses.note,
  ];
}

function baselinesOf(_: Model, { comparison: { days, model, baselines } }: ModelCard): string[] {
  const row = (title: string, { listAuc, accuracy, brier }: Scores, gains: (Estimate | null)[]) => [
    title,
    ...[listAuc, accuracy, brier].flatMap((own, index) => [
      formatScore(own?.value ?? null),
      withInterval(gains.at(index) ?? null),
    ]),
  ];
  return [
    '## Baselines',
    `All make the same ${countOf(model.predictions, 'prediction')}${days ? `, those at days ${listOf(days.map(String))}` : ''}. A gain is by how much the model is better. Where its interval includes 0, the two cannot be told apart.`,
    table(
      ['Answered by', 'List AUC', 'Gain', 'Accuracy', 'Gain', 'Brier score', 'Gain'],
      [
        row('the model', model, []),
        ...baselines.map((each) =>
          row(BASELINE_TITLES[each.name], each.scores, [each.listAucGain, each.accuracyGain, each.brierGain]),
        ),
      ],
    ),
  ];
}

function topOf(_: Model, { top }: ModelCard): string[] {
  if (top.length === 0) return [];
  return [
    '## The top of each list',
    table(
      ['Highest risks', 'Precision promised', 'Precision found', 'Recall'],
      top.map(({ share, promised, precision, recall }) => [
        formatPercent(share),
        formatPercent(promised),
        percentWithInterval(precision),
        percentWithInterval(recall),
      ]),
    ),
  ];
}

function calibrationOf({ metrics, adverseCount }: Model, { calibrations }: ModelCard): string[] {
  const temperatures = calibrations.map(({ temperature }) => temperature.toFixed(2));
  return [
    '## Calibration',
    `The expected calibration error (ECE) is ${formatScore(metrics.ece)}. ${temperatures.length > 1 ? "The stages' temperatures are" : 'The temperature is'} ${temperatures.join(', ')}.`,
    table(
      [adverseCount > 0 ? 'Mean risk' : 'Mean highest probability', 'Came true', 'Predictions'],
      metrics.reliability.map(({ promised, observed, count }) => [
        formatPercent(promised),
        formatPercent(observed),
        formatCount(count),
      ]),
    ),
  ];
}

function confusionOf({ classes, metrics, decisionWeights }: Model): string[] {
  const weights = classes.map(
    (name, own) => `${name} ${formatNumber(Number(decisionWeights[own].toFixed(2)))}`,
  );
  return [
    '## Confusion matrix',
    decisionWeights.every((weight) => weight === 1)
      ? 'The label is the likeliest class.'
      : `The label is the likeliest class once the probabilities are weighted, so that rare classes are named too: ${text(weights.join(', '))}.`,
    table(
      ['Actual', ...classes.map((name) => `Labelled ${name}`)],
      confusionRows(metrics).map((row, own) => [classes[own], ...row.map(formatCount)]),
    ),
  ];
}

function fairnessOf(
  { adverseCount }: Model,
  { fairness: { summary, groups, findings } }: ModelCard,
): string[] {
  const heading = ['## Protected groups', text(summary)];
  if (groups.length === 0) return heading;
  const rates: ErrorRate[] = adverseCount > 0 ? ['missed', 'falseAlarms'] : ['wrong'];
  return [
    ...heading,
    ...(findings.length > 0 ? [findings.map((finding) => `- ${text(finding.text)}`).join('\n')] : []),
    table(
      ['Group', 'Learners', ...rates.map((rate) => RATE_TITLES[rate])],
      groups.map((row) => [
        `${row.attribute}: ${row.group}`,
        formatCount(row.learners),
        ...rates.map((rate) => (row[rate] ? percentWithInterval(row[rate]) : 'too few to tell')),
      ]),
    ),
    `A rate needs ${FEWEST_FOR_A_RATE} learners. A difference is no proof of its cause: groups also differ in their courses and in how many are at risk.`,
  ];
}

function largest<Row>(rows: Row[], sizeOf: (row: Row) => number): { rows: Row[]; note: string[] } {
  const kept = new Set(rows.toSorted((a, b) => sizeOf(b) - sizeOf(a)).slice(0, MOST_COURSES));
  return {
    rows: rows.filter((row) => kept.has(row)),
    note:
      kept.size < rows.length
        ? [`These are the largest ${kept.size} of ${formatCount(rows.length)} courses.`]
        : [],
  };
}

/** Padded, so that it also reads well in a terminal. */
function table(header: string[], rows: string[][]): string {
  const cells = [header, ...rows].map((row) => row.map(text));
  const widths = header.map((_, column) => Math.max(3, ...cells.map((row) => row[column].length)));
  const rule = widths.map((width, column) => '-'.repeat(width - 1) + (column === 0 ? '-' : ':'));
  const pad = (cell: string, column: number) =>
    column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]);
  return cells
    .toSpliced(1, 0, rule)
    .map((row) => `| ${row.map(pad).join(' | ')} |`)
    .join('\n');
}

/** Names come from users' files, and must become no markup, link or line of their own. An underscore within a word is none. */
function text(value: string): string {
  return value
    .replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ')
    .replace(/[\\`*[\]<>|&~$@]|(?<![\p{L}\d])_|_(?![\p{L}\d])|:(?=\/\/)|(?<=www)\./giu, '\\$&');
}
