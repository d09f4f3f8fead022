import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { dayOf, mergeLogs } from '../../src/domain/event-log.ts';
import { ARCHITECTURES } from '../../src/models/registry.ts';
import { byLearner, teach } from '../support/learning.js';
import { eventsOf, logOf, simulatedCourses } from '../support/records.js';
import { expectClose } from '../support/reference.js';
import { READERS, smallSettings } from '../support/registry.js';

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

/** `course`, with each learner also where their namesake is in `other`. What they did there comes along whole. */
function alongside(course, { enrollments: there, ...other }) {
  const { enrollments, ...own } = course;
  const staysOf = (enrollment) => [
    { ...enrollment, course: own },
    ...there
      .filter(({ learner }) => learner === enrollment.learner)
      .map((stay) => ({ ...stay, course: other })),
  ];
  const withOthers = (enrollment) => {
    const stays = staysOf(enrollment);
    const otherRuns = stays.slice(1).map((stay) => ({ ...stay, start: other.start, end: other.end }));
    return { ...enrollment, stays, otherRuns };
  };
  return { ...course, enrollments: enrollments.map(withOthers) };
}

const probabilitiesOf = (scored) => [...byLearner(scored).values()].flat();

const [course, unseen] = await simulatedCourses({ learners: 130, subjects: 2, terms: 1, days: 49 });

/** Another course of the same learners, which begins `delay` days later. */
const overlapping = (delay) => ({
  ...unseen,
  start: new Date(Date.parse(course.start) + delay * 86_400_000).toISOString().slice(0, 10),
  enrollments: unseen.enrollments.map((each, row) => ({ ...each, learner: course.enrollments[row].learner })),
});

describe.each(Object.keys(ARCHITECTURES))('%s', (name) => {
  const { reads } = ARCHITECTURES[name];
  const readsOtherCourses = ARCHITECTURES[name].readsOtherCourses || ARCHITECTURES[name].readsHistory;
  const isReader = READERS.includes(name);
  // Stages take six fits. A network that reads as another does is spared them.
  const [stages, day] =
    reads === 'sequence' ? [{}, null] : isReader ? [{ stages: 2, folds: 2 }, null] : [{}, 28];
  const tested = course.enrollments.slice(0, 15);
  const learnFrom = (taught) =>
    teach(
      [readsOtherCourses ? alongside(taught, overlapping(10)) : taught],
      name,
      { epochs: 1, batchSize: 16, ...smallSettings(name), ...stages },
      { target: 'AT_RISK', day, test: { learners: tested.map(({ learner }) => learner) } },
    );
  let score, fits;

  beforeAll(async () => {
    ({ score, fits } = await learnFrom(course));
  });

  it('predicts the same at a day once the outcomes and everything from that day on are deleted', async () => {
    await fc.assert(
      fc.asyncProperty(fc.boolean(), fc.integer({ min: -2, max: 40 }), async (wasTaught, day) => {
        const whole = wasTaught ? course : unseen;
        const [cut] = await score(exportedAt(whole, day), [day]);
        expect(cut.learners.length).toBeGreaterThan(20);
        expect((await score(whole, [day]))[0]).toEqual(cut);

        // Asked for later days too, it is handed later events, and must still not use them.
        const [amongLater] = await score(whole, [day, day + 6, day + 7]);
        expect(amongLater.learners.toSorted()).toEqual(cut.learners.toSorted());
        expectClose(probabilitiesOf(amongLater), probabilitiesOf(cut));
      }),
      {
        numRuns: isReader ? 4 : 2,
        examples: [
          [false, 28],
          [true, 17],
        ],
      },
    );
  });

  if (readsOtherCourses) {
    it("predicts the same once they are deleted from the learners' other course, from the same instant on", async () => {
      await fc.assert(
        fc.asyncProperty(
          fc.integer({ min: -20, max: 40 }),
          fc.integer({ min: 1, max: 28 }),
          async (delay, day) => {
            const other = overlapping(delay);
            const [cut] = await score(alongside(course, exportedAt(other, day - delay)), [day]);
            expect(cut.learners.length).toBeGreaterThan(20);
            expect((await score(alongside(course, other), [day]))[0]).toEqual(cut);

            const [amongLater] = await score(alongside(course, other), [day, day + 14]);
            expectClose(probabilitiesOf(amongLater), probabilitiesOf(cut));
          },
        ),
        // The other course is younger, older, and not yet joined by most.
        {
          numRuns: 5,
          examples: [
            [10, 17],
            [-10, 17],
            [40, 5],
          ],
        },
      );
    });

    it('does respond to what they did there before', async () => {
      const scoreWith = (other) => score(alongside(course, other), [28]);
      expect(await scoreWith(exportedAt(overlapping(10), 0))).not.toEqual(await scoreWith(overlapping(10)));
    });
  }

  it('does respond to the day before the cutoff', async () => {
    const busier = course.enrollments.map((each) => ({
      ...each,
      log: mergeLogs(each.log, logOf([{ day: 27, count: 500 }])),
    }));
    expect(await score({ ...course, enrollments: busier }, [28])).not.toEqual(await score(course, [28]));
  });

  it('leaves unscored those whose every event is of a type that it never saw', async () => {
    const [{ learners, unreadable }] = await score(
      { ...course, kinds: course.kinds.map((kind) => `new ${kind}`) },
      [28],
    );
    expect([learners.length, unreadable.length > 40]).toEqual([0, true]);
  });

  it("learns the same weights whatever the test learners' outcomes and activity are", async () => {
    const altered = tested.map((each) => ({
      ...each,
      result: each.result === 'passed' ? 'failed' : 'passed',
      // What classmates do is known when a prediction is made, and is an input of these networks.
      log: ['SOCIAL_GCN', 'EARLY_WARNING'].includes(name) ? each.log : logOf([{ count: 9 }]),
    }));
    const enrollments = [...altered, ...course.enrollments.slice(tested.length)];
    // Vitest's own comparison takes longer over these arrays than training does.
    expect(isDeepStrictEqual((await learnFrom({ ...course, enrollments })).fits, fits)).toBe(true);
  });
});
