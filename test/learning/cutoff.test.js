import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { dayOf, mergeLogs } from '../../src/domain/event-log.ts';
import { learn } from '../../src/learning/learn.ts';
import { scoreCourses } from '../../src/learning/scorer.ts';
import { parseSettings } from '../../src/learning/settings.ts';
import { ARCHITECTURES } from '../../src/models/registry.ts';
import { eventsOf, logOf, simulatedCourses } from '../support/records.js';
import { cpu, expectClose } from '../support/reference.js';
import { ignore } from '../support/scratch.js';

/** The course as an export made on `day` would show it. */
function exportedAt(course, day) {
  const before = (items) => items.filter((item) => item.day < day);
  const enrollments = course.enrollments
    .filter(({ registeredDay }) => registeredDay < day)
    .map((enrollment) => ({
      ...enrollment,
      ...{ outcome: null, result: null, grade: null },
      withdrawnDay: (enrollment.withdrawnDay ?? day) < day ? enrollment.withdrawnDay : null,
      log: logOf(eventsOf(enrollment.log).filter(({ time }) => dayOf(time) < day)),
      submissions: before(enrollment.submissions),
      ties: before(enrollment.ties),
    }));
  return { ...course, observedUntil: day, enrollments };
}

const riskByLearner = ({ learners, probabilities }) =>
  learners
    .map((learner, row) => [learner, probabilities[2 * row + 1]])
    .sort()
    .map(([, risk]) => risk);

describe.each(Object.entries(ARCHITECTURES))('%s', (name, architecture) => {
  const lesson = {
    architecture,
    target: 'AT_RISK',
    day: null,
    seed: 1,
    test: null,
    settings: parseSettings(architecture, { epochs: 1, refit: false }),
  };
  const simulation = { learners: 90, subjects: 1, terms: 1, days: 49 };
  let score;

  beforeAll(async () => {
    const { model, fit } = await learn(await simulatedCourses(simulation), lesson, cpu, ignore);
    score = (course, days) =>
      scoreCourses(
        { ...model, architecture: name },
        fit,
        [{ course, days, embeddingDay: days[0] }],
        cpu,
        ignore,
      );
  });

  it('predicts the same at a day once the outcomes and everything from that day on are deleted', async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(), fc.integer({ min: -2, max: 40 }), async (seed, day) => {
        const [course] = await simulatedCourses({ ...simulation, learners: 40, seed });
        const [cut] = await score(exportedAt(course, day), [day]);
        expect(cut.learners.length).toBeGreaterThan(20);
        expect((await score(course, [day]))[0]).toEqual(cut);

        // Asked for later days too, it is handed later events, and must still not use them.
        const [amongLater] = await score(course, [day, day + 6, day + 7]);
        expect(amongLater.learners.toSorted()).toEqual(cut.learners.toSorted());
        expectClose(riskByLearner(amongLater), riskByLearner(cut));
      }),
      { numRuns: 6, examples: [[1, 28]] },
    );
  });

  it('does respond to the day before the cutoff', async () => {
    const [course] = await simulatedCourses(simulation);
    const busier = course.enrollments.map((each) => ({
      ...each,
      log: mergeLogs(each.log, logOf([{ day: 27, count: 500 }])),
    }));
    expect(await score({ ...course, enrollments: busier }, [28])).not.toEqual(await score(course, [28]));
  });

  it("learns the same weights whatever the test learners' outcomes and activity are", async () => {
    const [course] = await simulatedCourses(simulation);
    const tested = course.enrollments.slice(0, 20);
    const altered = tested.map((each) => ({
      ...each,
      result: each.result === 'passed' ? 'failed' : 'passed',
      log: logOf([{ count: 9 }]),
    }));
    const fitOn = async (enrollments) =>
      (
        await learn(
          [{ ...course, enrollments }],
          { ...lesson, test: { learners: tested.map(({ learner }) => learner) } },
          cpu,
          ignore,
        )
      ).fit;
    expect(await fitOn([...altered, ...course.enrollments.slice(20)])).toEqual(
      await fitOn(course.enrollments),
    );
  });
});
