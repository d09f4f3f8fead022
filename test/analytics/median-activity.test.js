import { expect, it } from 'vitest';
import { medianActivityOver } from '../../src/analytics/median-activity.ts';
import { logOf } from '../support/records.js';

const enrolled = (events, dates) => ({
  log: logOf(events),
  registeredDay: null,
  withdrawnDay: null,
  ...dates,
});
const medians = (enrollments) => medianActivityOver({ kinds: ['quiz'], observedUntil: 17, enrollments }, 7);

it('counts the idle as 0, and nobody before they register or after they leave', () => {
  expect(
    medians([
      enrolled([
        { day: -2, count: 1 },
        { day: 0, count: 10 },
        { day: 8, count: 6 },
        { day: 15, count: 4 },
      ]),
      enrolled([{ day: 3, count: 2 }], { withdrawnDay: 6 }),
      enrolled([], { registeredDay: 7 }),
    ]),
  ).toEqual([
    { day: -7, events: 0.5, learners: 2 },
    { day: 0, events: 6, learners: 2 },
    { day: 7, events: 3, learners: 2 },
    { day: 14, events: 2, learners: 2 },
  ]);
});

it('has no median for a week with nobody in it', () => {
  expect(medians([enrolled([], { withdrawnDay: 3 })]).map(({ events }) => events)).toEqual([0, null, null]);
});
