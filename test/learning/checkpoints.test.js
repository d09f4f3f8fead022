import { deserialize, serialize } from 'node:v8';
import { beforeAll, expect, it } from 'vitest';
import { learn } from '../../src/learning/learn.ts';
import { parseSettings } from '../../src/learning/settings.ts';
import { ARCHITECTURES } from '../../src/models/registry.ts';
import { simulatedCourses } from '../support/records.js';
import { cpu } from '../support/reference.js';
import { ignore } from '../support/scratch.js';

let courses;

beforeAll(async () => {
  courses = await simulatedCourses({ learners: 90, subjects: 1, terms: 1, days: 21 });
});

/** Runs each part whole, and again from the checkpoint of `epoch`. Returns both results, and the epochs that the second ran. */
async function wholeAndResumed(name, settings, epoch) {
  const outcomes = [];
  const ledger = {
    show: ignore,
    async complete(parts) {
      for (const part of parts) {
        const saved = [];
        const checkpoints = { isDue: () => true, save: async (state) => saved.push(serialize(state)) };
        const whole = await part({ ...checkpoints, last: null });
        const last = deserialize(saved.splice(0)[epoch - 1]);
        outcomes.push({ whole, resumed: await part({ ...checkpoints, last }), epochsRun: saved.length });
      }
      return outcomes.slice(-1).map(({ whole }) => whole);
    },
  };
  const architecture = ARCHITECTURES[name];
  const given = parseSettings(architecture, { epochs: 5, refit: false, ...settings });
  await learn(
    courses,
    { architecture, settings: given, target: null, day: 14, seed: 1, test: null },
    cpu,
    ignore,
    ledger,
  );
  return outcomes[0];
}

const untimed = ({ history, ...fitted }) => ({
  ...fitted,
  history: history.map((epoch) => ({ ...epoch, seconds: 0 })),
});

it.each([
  ['EARLY_WARNING', { width: 8 }],
  // Its graph was last rebuilt from the weights of an earlier epoch than the checkpoint's.
  ['A_MTGCN', { width: 8, rebuildEvery: 2, batchSize: 32 }],
  ['LIE_DROPOUT', {}],
])('resumes %s from a checkpoint, to the very same weights', async (name, settings) => {
  const { whole, resumed, epochsRun } = await wholeAndResumed(name, settings, 3);
  expect(epochsRun).toBe(2);
  expect(untimed(resumed)).toEqual(untimed(whole));
});
