import { beforeAll, describe, expect, it } from 'vitest';
import { learn } from '../../src/learning/learn.ts';
import { parseSettings } from '../../src/learning/settings.ts';
import { appTgn } from '../../src/models/app-tgn/index.ts';
import { simulatedCourses } from '../support/records.js';
import { cpu } from '../support/reference.js';
import { ignore } from '../support/scratch.js';
import { QUICK_APP_TGN } from '../support/registry.js';

function learnFrom(courses, { settings, architecture = appTgn, ...more } = {}) {
  const lesson = { architecture, target: 'AT_RISK', day: 28, seed: 1, test: null, ...more };
  return learn(
    courses,
    { ...lesson, settings: parseSettings(appTgn, { ...QUICK_APP_TGN, ...settings }) },
    cpu,
    ignore,
  );
}

describe('on simulated courses', () => {
  const simulation = { learners: 1800, subjects: 1, days: 56 };

  it('finds the planted signal, more clearly as the course goes on', async () => {
    const { model } = await learnFrom(await simulatedCourses(simulation), {
      day: null,
      settings: { epochs: 15 },
    });
    const aucs = model.metricsByDay.map(({ metrics }) => metrics.auc);
    expect(model.metricsByDay.map(({ day }) => day)).toEqual([7, 14, 21, 28, 35, 42, 49, 56]);
    expect(model.metrics.auc).toBeGreaterThan(0.75);
    expect(aucs.at(-1)).toBeGreaterThan(aucs[0]);
    expect(model.metrics.accuracy).toBeGreaterThan(model.majorityBaseline.accuracy);
    expect(model.majorityBaseline).toMatchObject({ auc: 0.5, count: model.metrics.count });
  });

  it('finds nothing where nothing was planted', async () => {
    const { model } = await learnFrom(await simulatedCourses({ ...simulation, signal: 0 }), {
      settings: { epochs: 15 },
    });
    expect(Math.abs(model.metrics.auc - 0.5)).toBeLessThan(0.08);
  });
});

describe('the trainer', () => {
  let courses;
  beforeAll(async () => {
    courses = await simulatedCourses({ learners: 300, subjects: 1, days: 42 });
  });

  it('gives the same model for the same seed, and another for another', async () => {
    const outcomeOf = async (seed) => {
      const { fits, model } = await learnFrom(courses, {
        seed,
        day: null,
        settings: { dropout: 0.3, refit: true, batchSize: 32 },
      });
      return [fits, model.metrics];
    };
    const first = await outcomeOf(5);
    expect(await outcomeOf(5)).toEqual(first);
    expect(await outcomeOf(6)).not.toEqual(first);
  });

  it("stops early, keeps the best epoch's weights, and plans again when asked to", async () => {
    const weightsByEpoch = [];
    const recording = (network) => ({
      ...network,
      replanEvery: 1,
      async plan(questions, size, { session, random }) {
        if (random) weightsByEpoch.push(await session.readValues());
        return network.plan(questions, size);
      },
    });
    const builder = await appTgn.load();
    const load = async () => ({
      prepare: builder.prepare,
      build: (...args) => recording(builder.build(...args)),
    });
    const settings = { epochs: 200, patience: 3, schedule: 'constant', learningRate: 0.03 };
    const { model, fits } = await learnFrom(courses, { architecture: { ...appTgn, load }, settings });

    const losses = model.history.map(({ validationLoss }) => validationLoss);
    expect(model.bestEpoch).toBe(1 + losses.indexOf(Math.min(...losses)));
    expect(model.history).toHaveLength(model.bestEpoch + 3);
    expect(fits[0].weights).toEqual(weightsByEpoch[model.bestEpoch]);
  });

  it('refits on everything once measured, unless the test set was chosen', async () => {
    const measuredOnly = await learnFrom(courses);
    const refitted = await learnFrom(courses, { settings: { refit: true } });
    const chosen = await learnFrom(courses, { settings: { refit: true }, test: { courses: ['SIM1-T2'] } });
    expect([refitted.model.refitted, chosen.model.refitted]).toEqual([true, false]);
    expect(refitted.model.metrics).toEqual(measuredOnly.model.metrics);
    expect(refitted.fits).not.toEqual(measuredOnly.fits);
    expect(chosen.fits).toEqual(measuredOnly.fits);
  });

  it("labels the paper's protocol as leaking", async () => {
    expect((await learnFrom(courses, { settings: { protocol: 'paper' } })).model.leak).toContain(
      'already left',
    );
    expect((await learnFrom(courses)).model.leak).toBeNull();
  });
});

it.each([
  [{ epoch: 3 }, 'There is no setting epoch. The settings are epochs,'],
  [{ window: 0 }, 'Setting window: Too small'],
  [{ memory: 'rnn' }, 'Setting memory: Invalid option: expected one of "gru"|"lstm"'],
  [[1], 'Settings: Invalid input: expected object'],
])('refuses the settings %j', (settings, message) => {
  expect(() => parseSettings(appTgn, settings)).toThrow(message);
});
