import { beforeAll, describe, expect, it } from 'vitest';
import { allocateLog } from '../../src/domain/event-log.ts';
import { everyone } from '../../src/domain/everyone.ts';
import { documentModel } from '../../src/learning/card/document.ts';
import { fairnessOf } from '../../src/learning/card/fairness.ts';
import { cardMarkdown } from '../../src/learning/card/markdown.ts';
import { score, testRowOf, topShares } from '../../src/learning/card/scores.ts';
import { rowsOf } from '../../src/learning/card/test-record.ts';
import { verdictOf } from '../../src/learning/card/verdict.ts';
import { driftWarning } from '../../src/learning/drift.ts';
import { learn } from '../../src/learning/learn.ts';
import { measure } from '../../src/learning/metrics.ts';
import { parseSettings } from '../../src/learning/settings.ts';
import { rule } from '../../src/learning/succession.ts';
import { weeklyDays } from '../../src/learning/weeks.ts';
import { ARCHITECTURES } from '../../src/models/registry.ts';
import { Random } from '../../src/numeric/random.ts';
import { sum } from '../../src/numeric/statistics.ts';
import { attributesOf, tableOf } from '../support/learning.js';
import { simulatedCourses } from '../support/records.js';
import { cpu } from '../support/reference.js';
import { ignore } from '../support/scratch.js';

const BINARY = { classes: ['Pass', 'AtRisk'], adverseCount: 1 };
const SIMULATION = { learners: 1200, subjects: 1, terms: 3, days: 28 };

async function documented(courses, { name = 'LOGISTIC', settings, ...more } = {}) {
  const architecture = ARCHITECTURES[name];
  const lesson = { architecture, target: null, day: null, seed: 1, test: null, ...more };
  lesson.settings = parseSettings(architecture, { refit: false, folds: 2, ...settings });
  const learned = await learn(courses, lesson, cpu, ignore);
  const { verdict, ...documents } = await documentModel(courses, learned, cpu, ignore);
  const stored = {
    id: 'model-1',
    dataset: 'data',
    datasetRevision: 1,
    architecture: name,
    createdAt: '2020-01-01',
  };
  const model = { ...learned.model, ...stored, verdict };
  const markdown = cardMarkdown(model, documents.card);
  expect(markdown).not.toMatch(/NaN|undefined|null|Infinity/);
  return { model, markdown, ...documents };
}

const changed = (courses, change) =>
  courses.map((course) => ({
    ...course,
    enrollments: course.enrollments.map((each) => ({ ...each, ...change(each) })),
  }));
const rowOf = (subject, label, risk) =>
  testRowOf({ course: 'C', day: 7, ...subject }, { label, probabilities: [1 - risk, risk] });
const baselinesOf = ({ card }) => card.comparison.baselines.map(({ name }) => name);

let courses, weekly;
beforeAll(async () => {
  courses = await simulatedCourses(SIMULATION);
  weekly = await documented(courses, {
    name: 'EARLY_WARNING',
  });
});

describe('the card', () => {
  it("finds a planted signal, with the model's own metrics inside their intervals", () => {
    const { model, card, test } = weekly;
    expect(model.verdict.skill).toBe('BETTER_THAN_CHANCE');
    for (const name of ['auc', 'accuracy', 'macroF1', 'precision', 'recall', 'brier']) {
      const { low, value, high } = card.overall[name];
      expect(value, name).toBeCloseTo(model.metrics[name], 10);
      expect([low < value, value < high], name).toEqual([true, true]);
    }
    expect(card.byDay.map(({ day }) => day)).toEqual([7, 14, 21, 28]);
    expect(measure(rowsOf(test, model), model)).toEqual(model.metrics);
    expect(test.split.training).toHaveLength(model.split.training);
  });

  it('holds three baselines to the same predictions', () => {
    const { model, baselines } = weekly.card.comparison;
    expect(baselinesOf(weekly)).toEqual(['MAJORITY', 'IDLE', 'LOGISTIC']);
    const [majority, idle, regression] = baselines.map(({ scores }) => scores.listAuc.value);
    expect([majority, idle > 0.52, regression > 0.7]).toEqual([expect.closeTo(0.5), true, true]);
    for (const { scores, listAucGain } of baselines) {
      expect(scores.predictions).toBe(weekly.model.metrics.count);
      expect(listAucGain.value).toBeCloseTo(model.listAuc.value - scores.listAuc.value, 10);
    }
  });

  it('says that a model of shuffled labels is no better than chance', async () => {
    const shuffled = await simulatedCourses({ ...SIMULATION, learners: 600, signal: 0 });
    const { model, markdown } = await documented(shuffled, { name: 'EARLY_WARNING' });
    expect(model.verdict.skill).toBe('NO_BETTER_THAN_CHANCE');
    expect(markdown).toContain('The model is no better than chance');
  });

  it('sees no skill in knowing only which course is harder', () => {
    const rows = Array.from({ length: 400 }, (_, row) => {
      const [isHard, isRare] = [row % 2 === 0, row % 10 < 2];
      return rowOf(
        { course: String(isHard), learner: `r${row}` },
        Number(isHard !== isRare),
        isHard ? 0.8 : 0.2,
      );
    });
    const { scores, listAuc } = score(rows, BINARY);
    expect(scores.auc.low).toBeGreaterThan(0.7);
    expect(verdictOf(listAuc, []).skill).toBe('NO_BETTER_THAN_CHANCE');
    expect(verdictOf(score(rows.slice(0, 12), BINARY).listAuc, []).skill).toBe('TOO_FEW_TO_TELL');
  });

  it('takes the top of each list, not of all lists together', () => {
    const rows = ['A', 'B'].flatMap((course, harder) =>
      Array.from({ length: 20 }, (_, rank) =>
        rowOf({ course, learner: course + rank }, Number(rank < 2), (harder ? 0.9 : 0.3) - rank / 100),
      ),
    );
    const top = topShares(rows, BINARY);
    expect(top.map(({ precision, recall }) => [precision.value, recall.value])).toEqual([
      [1, 0.5],
      [1, 1],
      [0.5, 1],
    ]);
    expect(top[0].promised).toBeCloseTo(0.6);
  });

  it('serves several classes without a risk or time, and keeps their names as text', async () => {
    const classes = ['a|b', '<img src=x>', '[c](http://d)\n# e'];
    const table = tableOf(
      Array.from({ length: 240 }, (_, row) => ({
        size: (row % 3) + (row % 5) / 4,
        gender: row % 2 ? 'F' : 'M',
        outcome: classes[row % 3],
      })),
    );
    const result = await documented([table]);
    expect(result.card).toMatchObject({ byDay: [], top: [], overall: { precision: null } });
    expect(baselinesOf(result)).toEqual(['MAJORITY', 'LOGISTIC']);
    expect(result.card.fairness.groups[0]).toMatchObject({ missed: null, wrong: expect.any(Object) });
    expect(result.markdown).not.toMatch(/a\|b|[^\\]<img|[^\\]\[c|\n# e/);
  });

  it('serves an attribute, and inactivity', async () => {
    const people = Array.from({ length: 150 }, (_, row) => ({
      learner: `r${row}`,
      stays: [],
      attributes: attributesOf({ gender: row % 2 ? 'F' : 'M', height: (row % 2) + (row % 5) / 5 }),
    }));
    const attribute = await documented([everyone(people, 'gender')], {
      target: 'ATTRIBUTE',
      attribute: 'gender',
    });
    expect(attribute.card).toMatchObject({
      byCourse: [],
      courses: [{ course: null }],
      fairness: { groups: [] },
    });
    expect(attribute.model.verdict.skill).toBe('BETTER_THAN_CHANCE');
    expect(baselinesOf(await documented(courses.slice(0, 1), { target: 'INACTIVITY' }))).toContain('IDLE');
  });
});

describe('errors by protected group', () => {
  it('reports a planted bias, and none where there is none', async () => {
    expect(weekly.card.fairness.findings).toEqual([]);
    // Women study where no log records it, so that they look idle.
    const isHidden = ({ attributes }) => attributes.some(({ value }) => value === 'F');
    const biased = changed(courses, (each) =>
      isHidden(each) ? { log: allocateLog(0), submissions: [], ties: [] } : {},
    );
    const { card, markdown } = await documented(biased, { name: 'EARLY_WARNING', day: 21 });
    expect(card.fairness.findings).toContainEqual(
      expect.objectContaining({ attribute: 'gender', group: 'F' }),
    );
    expect(markdown).toContain('Its errors differ beyond chance by gender.');
  });

  function evenHanded(seed) {
    const random = new Random(seed);
    const declared = (name, value) => ({ ...attributesOf({ [name]: value })[0], protected: true });
    const people = new Map();
    const rows = Array.from({ length: 600 }, (_, row) => {
      const learner = `r${row}`;
      const region = row < 8 ? 'island' : `region ${random.integer(8)}`;
      people.set(learner, {
        learner,
        attributes: [declared('region', region), declared('age', 17 + random.integer(40))],
      });
      const label = Number(random.chance(0.4));
      const risk = random.chance(0.15) ? 1 - label : label;
      return [7, 14, 21].map((day) => rowOf({ learner, day }, label, risk));
    });
    return fairnessOf(rows.flat(), BINARY, ({ learner }) => people.get(learner));
  }

  it('seldom finds anything among many groups that are treated alike', () => {
    const alarms = Array.from({ length: 60 }, (_, seed) => evenHanded(seed).findings.length > 0);
    expect(sum(alarms)).toBeLessThanOrEqual(4);
  });

  it('cuts a number into bands, and gives no figures for a tiny group', () => {
    const { groups } = evenHanded(1);
    expect(groups.slice(0, 3).map(({ group }) => group)).toEqual(['<20', '20-39', '40+']);
    expect(groups[3]).toEqual({
      attribute: 'region',
      group: 'island',
      learners: 8,
      missed: null,
      falseAlarms: null,
      wrong: null,
    });
  });

  it("does not name a group of one, nor let its error be found from the others' rates", () => {
    const rows = Array.from({ length: 100 }, (_, row) => rowOf({ learner: `r${row}` }, row % 2, 0.9));
    const { groups } = fairnessOf(rows, BINARY, ({ learner }) => ({
      learner,
      attributes: [
        { name: 'illness', value: learner === 'r1' ? 'rare' : 'none', number: null, protected: true },
      ],
    }));
    // The one is at risk, so no false alarm can be theirs.
    expect(groups).toMatchObject([{ group: 'none', missed: null, wrong: null, falseAlarms: { value: 1 } }]);
  });
});

describe('scoring', () => {
  const warningOf = (course, days = weeklyDays(1, course.observedUntil)) =>
    driftWarning(weekly.usualCourses, course, days);

  it('is quiet on the training courses at any day, and on new ones like them', async () => {
    for (const course of [...courses, ...(await simulatedCourses({ ...SIMULATION, learners: 120, seed: 2 }))])
      for (let day = -1; day <= course.observedUntil; day++) expect(warningOf(course, [day])).toBeNull();
  });

  it.each([
    ['the share active in the last 14 days is 0%, against \\d+%', () => ({ log: allocateLog(0) })],
    [
      'the usual number of events on an active day is \\d{3}, against',
      ({ log }) => ({ log: { ...log, count: log.count.map((count) => 20 * count) } }),
    ],
    [
      'the mean mark is \\d\\.\\d+, against \\d\\d',
      ({ submissions }) => ({
        submissions: submissions.map((work) => ({ ...work, score: work.score / 10 })),
      }),
    ],
  ])('warns that %s', (finding, change) => {
    expect(warningOf(changed(courses, change)[0])).toMatch(
      new RegExp(`^SIM1-T1 is unlike the training data: at day 28 ${finding}`),
    );
  });

  it('warns of a column on another scale', async () => {
    const tableAt = (scale) =>
      tableOf(
        Array.from({ length: 60 }, (_, row) => ({
          quiz: scale * (row % 5),
          outcome: row % 2 ? 'Pass' : 'Fail',
        })),
      );
    const { usualCourses } = await documented([tableAt(1)]);
    expect(driftWarning(usualCourses, tableAt(1), [Infinity])).toBeNull();
    expect(driftWarning(usualCourses, tableAt(25), [Infinity])).toContain(
      'the mean quiz is 50, against 2 in training',
    );
  });
});

describe('a newcomer', () => {
  const like = (contender, model, test = {}) => ({
    ...contender,
    model: { ...contender.model, ...model },
    test: { ...contender.test, ...test },
  });
  const blurred = () => {
    const random = new Random(1);
    const risks = weekly.test.probabilities
      .filter((_, index) => index % 2)
      .map((risk) => 0.6 * risk + 0.4 * random.uniform());
    return like(
      weekly,
      {},
      { probabilities: Float32Array.from([...risks].flatMap((risk) => [1 - risk, risk])) },
    );
  };
  const elsewhere = (contender, model) =>
    like(contender, model, { days: contender.test.days.map((day) => day + 1) });
  const useless = { verdict: { skill: 'NO_BETTER_THAN_CHANCE' } };
  const farBehind = () => {
    const baselines = [{ name: 'LOGISTIC', listAucGain: { value: -0.3, low: -0.32, high: -0.28 } }];
    return { ...elsewhere(weekly), card: { comparison: { baselines } } };
  };

  it.each([
    [true, 'no worse, beyond chance', () => [weekly, weekly]],
    [true, 'is better than', () => [weekly, blurred()]],
    [false, 'is worse than model-1: on the', () => [blurred(), weekly]],
    [false, 'is worse than model-1: on the', () => [like(blurred(), { datasetRevision: 2 }), weekly]],
    [true, 'newer data', () => [elsewhere(blurred(), { datasetRevision: 2 }), weekly]],
    [false, 'older data', () => [elsewhere(weekly, { datasetRevision: 0 }), weekly]],
    [false, 'better than chance', () => [elsewhere(weekly, { datasetRevision: 2, ...useless }), weekly]],
    [false, 'for day 14 alone', () => [like(weekly, { day: 14 }), weekly]],
    [true, 'Its classes are not those', () => [like(blurred(), { cuts: [50] }), weekly]],
    [false, 'is worse than model-1: each on its own test', () => [farBehind(), weekly]],
    [true, 'is better than model-1: each on its own test', () => [weekly, farBehind()]],
  ])('may take over: %s, for "%s"', (mayReplace, reason, contenders) => {
    expect(rule(...contenders())).toMatchObject({ mayReplace, reason: expect.stringContaining(reason) });
  });
});
