import { expect, it } from 'vitest';
import { activityOver } from '../../src/analytics/activity.ts';
import { logOf } from '../support/records.js';

it('sums by period, with quiet periods as zeros and nothing past the end of the data', () => {
  const logs = [
    logOf([
      { day: -1, count: 2 },
      { day: 0, count: 3 },
      { day: 6, kind: 1, seconds: 40 },
    ]),
    logOf([{ day: 2 }]),
  ];
  expect(activityOver(logs, { kinds: ['quiz', 'video'], observedUntil: 10 }, 7)).toEqual([
    { day: -7, days: 7, events: 2, seconds: 0, activeLearners: 1, kinds: [{ kind: 'quiz', events: 2 }] },
    {
      day: 0,
      days: 7,
      events: 5,
      seconds: 40,
      activeLearners: 2,
      kinds: [
        { kind: 'quiz', events: 4 },
        { kind: 'video', events: 1 },
      ],
    },
    { day: 7, days: 3, events: 0, seconds: 0, activeLearners: 0, kinds: [] },
  ]);
});
