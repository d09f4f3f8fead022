// Pairs the rows of a file with a model's test predictions. A file that left out the hard cases would look better than
// it is, so each test learner of a day that the file speaks of must be there.
import { NO_DAY } from '../../domain/days.ts';
import { UserError } from '../../domain/errors.ts';
import type { ForeignPrediction } from '../../domain/foreign-prediction.ts';
import { groupBy } from '../../domain/group-by.ts';
import { PARTS, type TestRecord } from '../../domain/model-card.ts';
import type { Classes } from '../../domain/scoring.ts';
import { asText } from '../../domain/spreadsheet-text.ts';
import { countOf, formatCount, listOf } from '../../domain/wording.ts';
import { type TestRow, testRowOf } from '../card/scores.ts';
import { rowsOf } from '../card/test-record.ts';

export interface MatchOptions {
  /** The day of rows that have none. Rows of other days are left out. */
  day: number | null;
  partial: boolean;
  /** The stored keys that a file's key may stand for. */
  keysFor: (text: string) => string[];
}

export interface Matched {
  /** The same rows in the same order, with the model's probabilities and with the file's. */
  own: TestRow[];
  theirs: TestRow[];
  warnings: string[];
}

const LEFT_OUT = {
  training: 'of the training set',
  validation: 'of the validation set',
  unknown: "of enrollments that are not in the model's split",
  untested: 'of test learners, at days at which they were not tested',
  otherDay: 'of other days than the one asked for',
  repeated: 'that repeat an earlier row',
};
type LeftOut = keyof typeof LEFT_OUT;

export function matchToTest(
  given: ForeignPrediction[],
  record: TestRecord,
  model: Classes,
  options: MatchOptions,
): Matched {
  const tested = rowsOf(record, model);
  const locate = locator(record, tested, options);
  const [answers, leftOut] = [new Map<TestRow, ForeignPrediction>(), [] as [LeftOut, ForeignPrediction][]];
  for (const prediction of given) {
    const found = locate(prediction);
    const earlier = typeof found === 'string' ? undefined : answers.get(found);
    if (typeof found === 'string') leftOut.push([found, prediction]);
    else if (!earlier) answers.set(found, prediction);
    else if (earlier.probabilities.every((each, label) => each === prediction.probabilities[label]))
      leftOut.push(['repeated', prediction]);
    else
      throw new UserError(
        'BAD_DATA',
        `Rows ${earlier.row} and ${prediction.row} give different predictions for ${nameOf(found)}. Keep the one that is right.`,
      );
  }
  const warnings = Array.from(
    groupBy(leftOut, ([reason]) => reason),
    ([reason, own]) => {
      const [[, { row, learner }]] = own;
      return `Left out ${countOf(own.length, 'row')} ${LEFT_OUT[reason]}, first row ${row} (learner "${learner}").`;
    },
  );

  const days = new Set(Array.from(answers.keys(), ({ day }) => day));
  const missing = tested.filter((row) => !answers.has(row) && (days.size === 0 || days.has(row.day)));
  const hints = [...warnings, ...lostZeros(missing, given)];
  if (answers.size === 0) {
    const when = daysOf(tested).length > 0 ? ` It was tested at days ${listOf(daysOf(tested), 60)}.` : '';
    throw new UserError(
      'BAD_DATA',
      [`No row is of the model's test set, which \`export test-predictions\` lists.${when}`, ...hints].join(
        ' ',
      ),
    );
  }
  if (missing.length > 0) {
    const lack = `The file lacks ${formatCount(missing.length)} of the ${formatCount(missing.length + answers.size)} test predictions${days.has(NO_DAY) ? '' : ' of its days'}: ${listOf(missing.map(nameOf), 3)}.`;
    if (!options.partial)
      throw new UserError(
        'BAD_DATA',
        [lack, ...hints, 'Add them, or add --partial to compare on the others.'].join(' '),
      );
    warnings.push(`${lack} Both sides are measured without them.`);
  }
  const own = tested.filter((row) => answers.has(row));
  const theirs = own.map((row) =>
    testRowOf(
      row,
      { label: row.label, probabilities: (answers.get(row) as ForeignPrediction).probabilities },
      model.decisionWeights,
    ),
  );
  return { own, theirs, warnings };
}

/** Returns what finds a row's test prediction, or says why it has none. */
function locator({ split }: TestRecord, tested: TestRow[], options: MatchOptions) {
  const members = groupBy(
    PARTS.flatMap((part) => split[part].map(([course, learner]) => ({ course, learner, part }))),
    ({ learner }) => learner,
  );
  // A CSV export puts a ' before a key that a spreadsheet would run.
  for (const [learner, own] of [...members])
    if (!members.has(asText(learner))) members.set(asText(learner), own);
  const membersFor = (text: string) => {
    // pandas writes 11391.0 where a column of ids has a gap.
    const key = members.has(text)
      ? text
      : [text.replace(/^(\d+)[.,]0+$/, '$1'), ...options.keysFor(text)].find((each) => members.has(each));
    return members.get(key ?? text) ?? [];
  };
  const testedOf = groupBy(tested, ({ learner }) => learner);
  const dayCount = daysOf(tested).length;

  return ({ row, learner, course, day: ownDay }: ForeignPrediction): TestRow | LeftOut => {
    const found = membersFor(learner).filter(
      (each) => course === null || each.course === '' || [each.course, asText(each.course)].includes(course),
    );
    if (found.length === 0) return 'unknown';
    if (!found.some(({ part }) => part === 'test')) return found[0].part as LeftOut;
    if (found.length > 1)
      throw new UserError(
        'BAD_DATA',
        `Row ${row} has no course, and learner "${learner}" is in ${listOf(found.map((each) => each.course))}. Add a column course.`,
      );
    const day = ownDay ?? options.day;
    if (options.day !== null && day !== options.day) return 'otherDay';
    if (day === null && dayCount > 1)
      throw new UserError(
        'BAD_DATA',
        `Row ${row} has no day, and the model was tested at days ${listOf(daysOf(tested), 60)}. Add a column day, or --day.`,
      );
    const rows = testedOf.get(found[0].learner) ?? [];
    return (
      rows.find((each) => each.course === found[0].course && (day === null || each.day === day)) ?? 'untested'
    );
  };
}

function lostZeros(missing: TestRow[], given: ForeignPrediction[]): string[] {
  const keys = new Set(given.map(({ learner }) => learner));
  const lost = missing.find(({ learner }) => /^0\d+$/.test(learner) && keys.has(String(Number(learner))));
  return lost
    ? [`"${lost.learner}" seems to have become ${Number(lost.learner)}: read and write keys as text.`]
    : [];
}

function daysOf(rows: TestRow[]): string[] {
  return [...new Set(rows.map(({ day }) => day))]
    .filter(Number.isFinite)
    .sort((a, b) => a - b)
    .map(String);
}

function nameOf({ learner, course, day }: TestRow): string {
  return `"${learner}"${course ? ` in ${course}` : ''}${day === NO_DAY ? '' : ` at day ${day}`}`;
}
