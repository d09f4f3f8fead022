// Whether the labels fail some protected groups more often than others.
import { type AttributeValue, compareKeys, type EnrollmentRecord } from '../../domain/course.ts';
import { groupBy } from '../../domain/group-by.ts';
import type { Disparity, ErrorRate, Fairness, GroupRates } from '../../domain/model-card.ts';
import type { Classes } from '../../domain/scoring.ts';
import { countOf } from '../../domain/wording.ts';
import { difference, pValue, Sample, shareEstimate, standardError } from '../../numeric/clustered.ts';
import { holm } from '../../numeric/paired-tests.ts';
import { sum } from '../../numeric/statistics.ts';
import { attributeClasses } from '../attribute-classes.ts';
import { isAdverse } from '../metrics.ts';
import { emptyLabeling, labeler } from '../targets.ts';
import { formatPercent, percentWithInterval } from './figures.ts';
import type { TestRow } from './scores.ts';

/** A rate of fewer learners is mostly chance, and says too much of each of them. */
export const FEWEST_FOR_A_RATE = 20;
const FEWEST_TO_COUNT = 5;
/** The chance that a card of an even-handed model has any finding at all. */
const FALSE_FINDINGS = 0.05;

/** One enrollment's errors, and the predictions among which they could have happened. */
interface Tally extends Record<ErrorRate, { errors: number; chances: number }> {
  learner: string;
  attributes: AttributeValue[];
}

interface Group {
  attribute: string;
  group: string;
  members: Tally[];
}

const WORDING: Record<ErrorRate, (rate: string) => string> = {
  missed: (rate) => `it misses ${rate} of those at risk`,
  falseAlarms: (rate) => `it flags ${rate} of those not at risk`,
  wrong: (rate) => `it labels ${rate} wrongly`,
};

export function fairnessOf(
  rows: TestRow[],
  labeling: Classes,
  enrollmentOf: (row: TestRow) => EnrollmentRecord,
): Fairness {
  const tallies = [...groupBy(rows, enrollmentOf)].map(([enrollment, own]) =>
    tallyOf(enrollment, own, labeling),
  );
  const names = new Set(tallies.flatMap(({ attributes }) => attributes.map(({ name }) => name)));
  const attributes = [...names].sort(compareKeys).map((name) => groupsOf(name, tallies));
  const rates: ErrorRate[] = labeling.adverseCount > 0 ? ['missed', 'falseAlarms'] : ['wrong'];

  const tests = attributes.flatMap((groups) => rates.flatMap((rate) => testsOf(groups, rate)));
  const adjusted = holm(tests.map(({ p }) => p));
  const findings = tests
    .filter((_, test) => Number(adjusted[test]) <= FALSE_FINDINGS)
    .map(({ finding }) => finding);
  return {
    summary: summaryOf(names.size, tests.length, findings),
    groups: attributes.flatMap((groups) => shownOf(groups, tallies)),
    findings,
  };
}

function tallyOf({ learner, attributes }: EnrollmentRecord, rows: TestRow[], labeling: Classes): Tally {
  const [missed, falseAlarms, wrong] = Array.from({ length: 3 }, () => ({ errors: 0, chances: 0 }));
  for (const { label, predicted } of rows) {
    wrong.chances += 1;
    wrong.errors += Number(label !== predicted);
    if (labeling.adverseCount === 0) continue;
    const isCase = isAdverse(label, labeling);
    const side = isCase ? missed : falseAlarms;
    side.chances += 1;
    side.errors += Number(isCase !== isAdverse(predicted, labeling));
  }
  return { learner, attributes: attributes.filter((each) => each.protected), missed, falseAlarms, wrong };
}

/** The classes that the attribute would have as a target: its common values, or bands of a number. */
function groupsOf(attribute: string, tallies: Tally[]): Group[] {
  const declared = tallies.flatMap((tally) => {
    const own = tally.attributes.find(({ name }) => name === attribute);
    if (!own) return [];
    return {
      tally,
      outcome: own.value,
      result: null,
      grade: own.number === Number(own.value) ? own.number : null,
    };
  });
  const { classes, cuts } = attributeClasses(attribute, declared, { classes: [], cuts: [] }, FEWEST_TO_COUNT);
  const byLabel = groupBy(declared, labeler({ ...emptyLabeling('ATTRIBUTE'), classes, cuts }));
  return classes.flatMap((group, label) => {
    const members = byLabel.get(label)?.map(({ tally }) => tally);
    return members ? { attribute, group, members } : [];
  });
}

/** Of those of the sample who count. Null where they are too few. */
function rateOf(sample: Sample<Tally>, rate: ErrorRate, counts: (tally: Tally) => boolean = () => true) {
  const statistic = sample.ratio(
    (tally) => counts(tally) && tally[rate].errors,
    (tally) => counts(tally) && tally[rate].chances,
  );
  return statistic && statistic.size >= FEWEST_FOR_A_RATE ? statistic : null;
}

/** A tiny group is not even named. Nor may its errors be found by taking the others' from the card's totals. */
function shownOf(groups: Group[], everyone: Tally[]): GroupRates[] {
  const named = groups.filter(({ members }) => new Sample(members).learners >= FEWEST_TO_COUNT);
  const [missed, falseAlarms, wrong] = (['missed', 'falseAlarms', 'wrong'] as const).map((rate) => {
    const statistics = named.map(({ members }) => rateOf(new Sample(members), rate));
    const shown = new Set(named.flatMap(({ members }, group) => (statistics[group] ? members : [])));
    const rest = new Sample(everyone.filter((tally) => tally[rate].chances > 0 && !shown.has(tally)))
      .learners;
    const sizes = statistics.map((statistic) => statistic?.size ?? Infinity);
    const cover = rest > 0 && rest < FEWEST_TO_COUNT ? sizes.indexOf(Math.min(...sizes)) : null;
    return statistics.map((statistic, group) =>
      statistic && group !== cover ? shareEstimate(statistic) : null,
    );
  });
  return named.map(({ attribute, group, members }, index) => ({
    attribute,
    group,
    learners: new Sample(members).learners,
    missed: missed[index],
    falseAlarms: falseAlarms[index],
    wrong: wrong[index],
  }));
}

/** Each group against the others who declare the attribute. */
function testsOf(groups: Group[], rate: ErrorRate): { p: number; finding: Disparity }[] {
  const sample = new Sample(groups.flatMap(({ members }) => members));
  const pooled = rateOf(sample, rate);
  if (!pooled) return [];
  const chancesOf = (tallies: Tally[]) => sum(tallies.map((tally) => tally[rate].chances));
  const tests = groups.flatMap(({ attribute, group, members }) => {
    const inside = new Set(members);
    const [own, others] = [true, false].map((wanted) =>
      rateOf(sample, rate, (tally) => inside.has(tally) === wanted),
    );
    if (!own || !others) return [];
    // A small group that happens to have no errors shows no variance of its own, so it is given at least everyone's.
    const [gap, share] = [difference(own, others), chancesOf(members) / chancesOf(sample.rows)];
    const error = Math.max(standardError(gap), standardError(pooled) / Math.sqrt(share * (1 - share)));
    const text = `Where ${attribute} is ${group}, ${WORDING[rate](percentWithInterval(shareEstimate(own)))}, against ${formatPercent(others.value)} among the others.`;
    return {
      gap: gap.value,
      p: pValue(gap.value, error, gap.size),
      finding: { attribute, group, rate, text },
    };
  });
  // Of two groups, each one's test is the other's. The one that fares worse is named.
  return groups.length === 2 ? tests.sort((a, b) => b.gap - a.gap).slice(0, 1) : tests;
}

function summaryOf(attributes: number, tests: number, findings: Disparity[]): string {
  if (attributes === 0)
    return 'The test learners have no protected attributes, so groups cannot be compared.';
  if (tests === 0) return 'The protected groups are too few to tell whether its errors differ between them.';
  if (findings.length === 0)
    return `No protected group's errors differ from the others' beyond chance, in ${countOf(tests, 'comparison')}.`;
  const names = [...new Set(findings.map(({ attribute }) => attribute))];
  return `Its errors differ beyond chance by ${new Intl.ListFormat('en').format(names)}.`;
}
