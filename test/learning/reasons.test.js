import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { NO_DAY } from '../../src/domain/days.ts';
import { dayOf, mergeLogs } from '../../src/domain/event-log.ts';
import { measuresOf } from '../../src/features/measures.ts';
import { absenceAt, observer } from '../../src/features/observation.ts';
import { spliceLogs, withKindOf } from '../../src/learning/reasons/made-up-logs.ts';
import { reasonsOf } from '../../src/learning/reasons/reasons.ts';
import { ARCHITECTURES } from '../../src/models/registry.ts';
import { Random } from '../../src/numeric/random.ts';
import { median, sum } from '../../src/numeric/statistics.ts';
import { attributesOf, byLearner, tableOf, teach } from '../support/learning.js';
import { courseOf, enrollmentOf, eventsOf, logOf, simulatedCourses } from '../support/records.js';
import { withSession } from '../support/reference.js';

/** It must read activity, marks and attributes. */
const ARCHITECTURE = 'EARLY_WARNING';
const DAY = 35;

const simulated = await simulatedCourses({ learners: 500, subjects: 1, terms: 1, days: 56 });

/** The simulated course, in which a random quarter is changed by `plant`, and fails for that alone. */
function planted(plant, seed = 1) {
  const random = new Random(seed);
  const enrollments = simulated[0].enrollments.map((enrollment) => {
    const fails = random.chance(0.25);
    const [outcome, result] = fails ? ['Fail', 'failed'] : ['Pass', 'passed'];
    return {
      ...enrollment,
      outcome,
      result,
      grade: null,
      withdrawnDay: null,
      ...plant(enrollment, fails, random),
    };
  });
  return { ...simulated[0], enrollments };
}

const CAUSES = {
  silence({ log }, fails, random) {
    const lastDay = DAY - 1 - (fails ? 7 + random.integer(7) : random.integer(3));
    const kept = eventsOf(log).filter(({ time }) => dayOf(time) < lastDay);
    return { log: logOf([...kept, { day: lastDay }]) };
  },
  marks: ({ submissions }, fails, random) => ({
    submissions: simulated[0].assessments.map(({ key, dueDay }) => ({
      ...(submissions.find(({ assessment }) => assessment === key) ?? {
        assessment: key,
        day: dueDay,
        banked: false,
      }),
      score: (fails ? 20 : 60) + random.integer(25),
    })),
  }),
  'attribute:job': ({ attributes }, fails, random) => ({
    attributes: [
      ...attributes,
      ...attributesOf({ job: fails ? 'nights' : random.pick(['none', 'none', 'days']) }),
    ],
  }),
};

/** Trains on a course, and returns what gives the risk and the reasons of its first learners. */
async function explainer(course, name, settings = {}, day = DAY) {
  const { model, fits, trained, score } = await teach(
    [course],
    name,
    settings,
    day === NO_DAY ? {} : { day },
  );
  const network = trained.networkOf(fits[0]);
  return async (count, shown = course) => {
    const observe = observer(shown, trained.settings);
    const present = shown.enrollments.filter((each) => !absenceAt(each, day)).slice(0, count);
    const observations = present.map((each) => observe(each, day));
    const risks = byLearner((await score(shown, [day]))[0]);
    const all = await withSession(
      network.scope,
      (session) => reasonsOf(session, network, model, observations),
      fits[0].weights,
    );
    return observations.map((observation, index) => ({
      observation,
      risk: risks.get(observation.learner)[1],
      reasons: all[index],
    }));
  };
}

function expectTopReason(explained, factor) {
  const flagged = explained.filter(({ risk }) => risk > 0.5);
  const tops = flagged.map(({ reasons }) => reasons.find(({ logOdds }) => logOdds > 0)?.factor);
  expect(flagged.length).toBeGreaterThan(0.15 * explained.length);
  expect(tops.filter((top) => top === factor).length / flagged.length).toBeGreaterThanOrEqual(0.95);
}

describe('a planted cause is the top reason of those flagged', () => {
  it.each(Object.keys(CAUSES))('%s', async (cause) => {
    const explain = await explainer(planted(CAUSES[cause]), ARCHITECTURE);
    // The same learners with the cause planted anew, so that their outcomes were never seen.
    expectTopReason(await explain(200, planted(CAUSES[cause], 2)), cause);
  });

  it('in a network that reads a sequence', async () => {
    const explain = await explainer(planted(CAUSES.silence), 'LIE_DROPOUT', { epochs: 6 });
    expectTopReason(await explain(100, planted(CAUSES.silence, 2)), 'silence');
  });

  it('in a table, where it is having no ties', async () => {
    const random = new Random(1);
    const rows = Array.from({ length: 300 }, (_, row) => ({
      outcome: row % 4 === 0 ? 'Fail' : 'Pass',
      credits: random.integer(100),
      ties: row % 4 === 0 ? [] : [4, 8].map((step) => ({ to: `r${(row + step) % 300}` })),
    }));
    const explained = await (await explainer(tableOf(rows), 'SOCIAL_GCN', {}, NO_DAY))(100);
    expectTopReason(explained, 'ties');
    expect(explained[0].reasons[0].text).toBe('No ties with classmates; the course median is 4');
  });
});

describe('reasons', () => {
  const [course] = simulated;
  let trained;
  const explain = async (...args) => (await (trained ??= explainer(course, ARCHITECTURE)))(...args);

  it('state true values, and point the way of their effect', async () => {
    const MEASURES = {
      silence: 'days idle',
      'missed work': 'missed assessments',
      'late work': 'late submissions',
      marks: 'mean mark',
      'activity:quiz': 'quiz events',
      'recent activity/active days': 'active days in the last 14',
      'recent activity/events': 'events in the last 14 days',
    };
    const explained = await explain(200);
    const everyone = explained[0].observation.classmates().map(measuresOf);
    const seen = new Set();
    for (const { observation, reasons } of explained) {
      for (const { factor, unit, text, value, courseValue, logOdds } of reasons) {
        const measure = MEASURES[factor] ?? MEASURES[`${factor}/${unit}`];
        if (!measure) continue;
        seen.add(measure);
        const [own, typical] = [
          measuresOf(observation).get(measure),
          median(everyone.flatMap((each) => each.get(measure) ?? [])),
        ];
        expect(Math.abs(value - own)).toBeLessThan(0.051);
        expect(Math.abs(courseValue - typical)).toBeLessThan(0.051);
        expect(text.endsWith(`; the course median is ${courseValue}`)).toBe(true);
        expect(logOdds > 0).toBe(/idle|missed|late/.test(measure) ? own > typical : own < typical);
      }
    }
    expect([...seen].sort()).toEqual(Object.values(MEASURES).sort());
  });

  it('are the same without what came from the cutoff on, and whoever else is asked about', async () => {
    const enrollments = course.enrollments.map((enrollment) => ({
      ...enrollment,
      outcome: null,
      result: null,
      log: logOf(eventsOf(enrollment.log).filter(({ time }) => dayOf(time) < DAY)),
      submissions: enrollment.submissions.filter(({ day }) => day < DAY),
      ties: enrollment.ties.filter(({ day }) => day < DAY),
    }));
    const textsOf = (explained) => explained.map(({ reasons }) => reasons.map(({ text }) => text));
    expect(textsOf(await explain(20, { ...course, enrollments }))).toEqual(
      textsOf(await explain(60)).slice(0, 20),
    );
  });
});

describe('in a table', () => {
  const random = new Random(1);
  const rows = Array.from({ length: 200 }, (_, row) => ({
    outcome: row % 3 === 0 ? 'Fail' : 'Pass',
    gender: row % 3 === 0 ? 'M' : 'F',
    credits: row % 3 === 0 ? 60 + random.integer(60) : 30 + random.integer(60),
    shoe: random.integer(10),
  }));
  const factorsIn = (explained) => [
    ...new Set(explained.flatMap(({ reasons }) => reasons.map(({ factor }) => factor))),
  ];

  it('an effect is what scoring the changed learner gives, and only what the model reads is named', async () => {
    const explain = await explainer(tableOf(rows), 'MLP', { omit: ['shoe'] }, NO_DAY);
    const explained = await explain(30);
    expect(factorsIn(explained)).toEqual(['attribute:credits']);
    const [{ risk, reasons }] = explained;
    const [{ text, courseValue, effect }] = reasons;
    expect(text).toBe(`Credits: ${rows[0].credits}; the course median is ${courseValue}`);
    const [changed] = await explain(1, tableOf(rows.with(0, { ...rows[0], credits: Number(courseValue) })));
    expect(effect).toBeCloseTo(risk - changed.risk, 3);
  });

  it('a protected attribute is named by a model that was let read it', async () => {
    const [{ reasons }] = await (
      await explainer(tableOf(rows), 'MLP', { protectedAttributes: true }, NO_DAY)
    )(1);
    expect(reasons[0].text).toBe("Gender: M; the course's commonest is F");
  });
});

describe.each(Object.keys(ARCHITECTURES))('%s', (name) => {
  const keyOf = (row) => `r${row % 80}`;
  const enrollments = Array.from({ length: 80 }, (_, row) => {
    const days = Array.from({ length: row % 4 === 0 ? 3 : 12 }, (_, day) => ({
      day,
      count: 1 + ((row + day) % 3),
    }));
    return enrollmentOf({
      learner: keyOf(row),
      result: row % 4 === 0 ? 'failed' : 'passed',
      log: logOf(days),
      ties: [{ to: keyOf(row + 1), layer: 'talk', day: 1, weight: 1 }],
    });
  });

  it('blames a silence', async () => {
    const [{ reasons }] = await (await explainer(courseOf({ enrollments }), name, { epochs: 4 }, 12))(1);
    expect(reasons[0]).toMatchObject({
      text: 'No activity for 9 days; the course median is 0',
      effect: expect.toSatisfy((effect) => effect > 0),
    });
  });
});

describe('a made-up log', () => {
  const arbitrary = fc
    .array(
      fc.record({
        day: fc.integer({ min: -3, max: 9 }),
        kind: fc.nat(2),
        resource: fc.nat(1),
        count: fc.integer({ min: 1, max: 5 }),
      }),
      { minLength: 1 },
    )
    .map(logOf);

  it('has one log before a day, and the other from then on', () => {
    fc.assert(
      fc.property(arbitrary, arbitrary, fc.integer({ min: -4, max: 10 }), (before, after, day) => {
        expect(eventsOf(spliceLogs(before, day, after))).toEqual([
          ...eventsOf(before).filter(({ time }) => dayOf(time) < day),
          ...eventsOf(after).filter(({ time }) => dayOf(time) >= day),
        ]);
      }),
    );
  });

  it("has the lender's events of one kind, on the learner's own days", () => {
    fc.assert(
      fc.property(arbitrary, arbitrary, (own, lender) => {
        const days = [...new Set(eventsOf(own).map(({ time }) => dayOf(time)))];
        const mixed = withKindOf(own, lender, 1, days);
        const others = (log) => eventsOf(log).filter(({ kind }) => kind !== 1);
        const total = (log) => sum(eventsOf(log).map(({ kind, count }) => (kind === 1 ? count : 0)));
        expect(eventsOf(mixed)).toEqual(eventsOf(mergeLogs(mixed, logOf([]))));
        expect(others(mixed)).toEqual(others(own));
        expect(total(mixed)).toBe(total(lender));
        expect(eventsOf(mixed).every(({ time }) => days.includes(dayOf(time)))).toBe(true);
      }),
    );
  });
});
