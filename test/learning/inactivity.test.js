import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SECONDS_PER_DAY } from '../../src/domain/event-log.ts';
import { isSilent, judgedDays } from '../../src/learning/inactivity.ts';
import { tableOf, teach } from '../support/learning.js';
import { enrollmentOf, logOf, simulatedCourses } from '../support/records.js';
import { READERS, smallSettings } from '../support/registry.js';

it('is silence from the start of the day to the end of the horizon', () => {
  const after = (fields) => isSilent(enrollmentOf(fields), 30, 10);
  const times = [
    30 * SECONDS_PER_DAY - 1,
    30 * SECONDS_PER_DAY,
    40 * SECONDS_PER_DAY - 1,
    40 * SECONDS_PER_DAY,
  ];
  expect(times.map((time) => after({ log: logOf([{ time }]) }))).toEqual([true, false, false, true]);
  expect([true, false].map((banked) => after({ submissions: [{ day: 35, banked }] }))).toEqual([true, false]);
  expect([35, null].map((day) => after({ ties: [{ day }] }))).toEqual([false, true]);
});

it('never takes the time after the export, or after the course, for silence', () => {
  const days = fc.integer({ min: 31, max: 900 });
  fc.assert(
    fc.property(
      days,
      fc.option(days),
      fc.integer({ min: 1, max: 30 }),
      fc.integer({ min: 1, max: 1e6 }),
      (observedUntil, end, horizon, size) => {
        const judged = judgedDays({ observedUntil, end }, horizon, size);
        expect(Math.max(...judged) + horizon).toBe(Math.min(observedUntil, end ?? Infinity));
        expect(Math.min(...judged)).toBeGreaterThan(0);
        expect(new Set(judged).size).toBe(judged.length);
        expect(judged.length).toBeLessThanOrEqual(12);
      },
    ),
  );
});

describe('a course in its first run', async () => {
  const running = (await simulatedCourses({ learners: 400, subjects: 1, terms: 2, days: 84 })).at(-1);
  const aim = { target: 'INACTIVITY' };

  it.each(READERS)('gets warnings from %s at its latest day', async (name) => {
    const { model, score } = await teach(
      [running],
      name,
      { ...smallSettings(name), epochs: 5, horizon: 5 },
      aim,
    );
    expect(model).toMatchObject({ classes: ['Active', 'Inactive'], stageCount: null });
    expect(model.metrics.auc).toBeGreaterThan(0.65);
    expect(model.metricsByDay.at(-1).day).toBe(running.observedUntil - 5);
    expect(model.split.training + model.split.validation + model.split.test).toBeLessThanOrEqual(
      running.enrollments.length,
    );
    expect((await score(running, [running.observedUntil]))[0].learners.length).toBeGreaterThan(100);
  });

  it('never has A-MTGCN hear from the same learner at another day', async () => {
    const { explainer } = await teach([running], 'A_MTGCN', { epochs: 1, horizon: 5 }, aim);
    for (const [row, day] of [
      [0, 14],
      [1, 15],
      [2, 21],
    ]) {
      const { learner } = running.enrollments[row];
      const { peers } = await explainer(running)(running.enrollments[row], { peers: 200, features: 0 }, day);
      const named = peers.map((peer) => peer.learner);
      expect(named.length).toBeGreaterThan(0);
      expect(new Set([learner, ...named]).size).toBe(1 + named.length);
    }
  });

  it('is told of this target, and of what it needs', async () => {
    await expect(teach([running], 'MLP')).rejects.toThrow(/still running.*--target inactivity/);
    await expect(teach([{ ...running, observedUntil: 8 }], 'MLP', {}, aim)).rejects.toThrow(
      /data ends before day 11.*shorter horizon/,
    );
    await expect(teach([tableOf([{ a: 1 }])], 'MLP', {}, aim)).rejects.toThrow('1 course without time');
  });
});
