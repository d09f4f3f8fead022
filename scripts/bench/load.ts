// 64 clients that never pause, first beside an idle server and then while it trains one model after another.
// LOAD_SECONDS sets the busy time, and LOAD_DATA=simulated takes the place of OULAD.
import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '../../src/domain/group-by.ts';
import { Random } from '../../src/numeric/random.ts';
import { mean } from '../../src/numeric/statistics.ts';
import type { Benchmark, Measurement } from './benchmark.ts';
import { surveyOf, type Survey, variedRequest } from './load-requests.ts';
import { type Served, serve } from './served.ts';

const CLIENTS = 64;
const BUSY_SECONDS = Number(process.env.LOAD_SECONDS ?? 300);
const SLICES = 5;
const TRAIN = 'mutation ($input: TrainInput!) { train(input: $input) { id } }';
const JOB = 'query ($id: ID!) { job(id: $id) { state error } }';

export const load: Benchmark = async function* (bench) {
  const data = process.env.LOAD_DATA === 'simulated' ? [] : [bench.data('oulad.zip')];
  // All clients share a token, and so a rate.
  const server = await serve(bench, data, { LEARNERGRAPH_REQUESTS_A_MINUTE: '100000000' });
  try {
    const survey = await surveyOf(server);
    // It fills the caches, as a server that has been up for a day has.
    const phases = [await phase('warming up', server, survey, BUSY_SECONDS / 5)];
    phases.push(await phase('idle', server, survey, BUSY_SECONDS / 5));
    const over = new AbortController();
    const [busy, trained] = await Promise.all([
      phase('while training', server, survey, BUSY_SECONDS).finally(() => over.abort()),
      keepTraining(server, survey.dataset, over.signal),
    ]);
    phases.push([{ ...busy[0], ...trained }, ...busy.slice(1)]);
    yield* phases.flat();
    if (phases.some(([{ errors }]) => errors !== 0)) throw new Error('Some requests failed.');
  } finally {
    await server.stop();
  }
};

async function phase(name: string, server: Served, survey: Survey, seconds: number): Promise<Measurement[]> {
  const deadline = performance.now() + 1000 * seconds;
  const times: { kind: string; ms: number }[] = [];
  const failures: string[] = [];
  const client = async (seed: number) => {
    const random = new Random(name).fork(seed);
    while (performance.now() < deadline) {
      const { kind, query, variables } = variedRequest(survey, random);
      const start = performance.now();
      await server.data(query, variables).catch((error: unknown) => failures.push(String(error)));
      times.push({ kind, ms: performance.now() - start });
    }
  };
  const [memory] = await Promise.all([
    sampleMemory(server, deadline),
    ...Array.from({ length: CLIENTS }, (_, seed) => client(seed)),
  ]);
  for (const failure of new Set(failures)) console.error(failure);

  times.sort((a, b) => a.ms - b.ms);
  const percentile = (share: number, of = times) => of[Math.ceil(share * of.length) - 1].ms;
  const byKind = [...groupBy(times, ({ kind }) => kind)].map(
    ([kind, own]) =>
      [kind, [0.5, 0.99].map((share) => Math.round(percentile(share, own))).join(' / ')] as const,
  );
  const slices = Array.from({ length: SLICES }, (_, slice) =>
    memory.filter((_, position) => Math.floor((SLICES * position) / memory.length) === slice),
  ).filter(({ length }) => length > 0);
  return [
    {
      name: `load, ${name}`,
      ratio: null,
      seconds,
      requests: times.length,
      errors: failures.length,
      aSecond: Math.round(times.length / seconds),
      p50Ms: percentile(0.5),
      p99Ms: percentile(0.99),
    },
    { name: `load, ${name}: p50 / p99 by kind, in ms`, ratio: null, ...Object.fromEntries(byKind) },
    {
      name: `load, ${name}: the server's megabytes in each fifth of the time`,
      ratio: null,
      meanResident: slices.map((slice) => Math.round(mean(slice.map(({ resident }) => resident)))).join(' '),
      // The least is what a collection leaves, and a leak would raise it.
      leastHeap: slices.map((slice) => Math.round(Math.min(...slice.map(({ heap }) => heap)))).join(' '),
    },
  ];
}

async function sampleMemory(server: Served, deadline: number) {
  const samples: Record<'resident' | 'heap', number>[] = [];
  do {
    const text = await server.metrics();
    const megabytes = (name: string) => Number(new RegExp(`^${name} (.+)$`, 'm').exec(text)?.[1]) / 2 ** 20;
    samples.push({
      resident: megabytes('process_resident_memory_bytes'),
      heap: megabytes('nodejs_heap_size_used_bytes'),
    });
    await sleep(1000);
  } while (performance.now() < deadline);
  return samples;
}

async function keepTraining(server: Served, dataset: string, over: AbortSignal) {
  let [trainingsDone, polls, running] = [0, 0, 0];
  for (let seed = 2; ; seed++) {
    const { id } = (await server.data<{ train: { id: string } }>(TRAIN, { input: { dataset, seed } })).train;
    for (let state = ''; state !== 'SUCCEEDED';) {
      await sleep(250);
      if (over.aborted) return { trainingsDone, shareTraining: running / Math.max(1, polls) };
      const { job } = await server.data<{ job: { state: string; error: string | null } }>(JOB, { id });
      if (job.error) throw new Error(`The training failed: ${job.error}`);
      state = job.state;
      polls += 1;
      if (state === 'RUNNING') running += 1;
    }
    trainingsDone += 1;
  }
}
