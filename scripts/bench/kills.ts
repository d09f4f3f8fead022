// Fifty SIGKILLs at seeded random moments of imports, trainings and scorings. It fails unless nothing is lost or doubled.
import { Random } from '../../src/numeric/random.ts';
import type { Bench, Measurement } from './benchmark.ts';
import { Installation, VICTIMS } from './kills/installation.ts';
import { type Kill, ordeal, STEPS } from './kills/ordeal.ts';

const COUNT = 50;
const WORKLOAD = { steps: STEPS, learners: 250, settings: { epochs: 8, width: 16 } };

export async function* kills(bench: Bench): AsyncIterable<Measurement> {
  const seed = process.env.KILLS_SEED ?? '1';
  const random = new Random(seed);
  // Three and five have no common factor, so each victim comes up in each step.
  const plan = Array.from({ length: COUNT }, (_, index): Kill => ({
    step: STEPS[index % STEPS.length],
    victim: VICTIMS[index % VICTIMS.length],
    moment: random.uniform(),
  }));

  Object.assign(process.env, { LEARNERGRAPH_HOME: await bench.newFolder(), NEO4J_URI: '', REDIS_URL: '' });
  const start = performance.now();
  const installation = await Installation.open();
  let made = 0;
  try {
    for await (const { victim, step, job } of ordeal(installation, WORKLOAD, plan)) {
      const place = `${Math.round(100 * job.progress)}%, ${job.message ?? 'tidying up'}`;
      console.error(`Kill ${++made} of ${COUNT}: the ${victim}, in the ${step} (${place})`);
    }
  } finally {
    await installation.close();
  }
  yield { name: 'kills', ratio: null, seed, survived: made, seconds: (performance.now() - start) / 1000 };
}
