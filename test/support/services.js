import { afterAll, beforeAll, expect } from 'vitest';
import { importJob, predictionJob, simulationJob, trainingJob } from '../../src/jobs/requests.ts';
import { openServices } from '../../src/jobs/services.ts';
import { watchJob } from '../../src/jobs/watch.ts';
import { runHere } from './in-process.js';
import { writeOulad } from './oulad.js';
import { ignore, uniqueName } from './scratch.js';

/** Small enough to train in a second. */
export const QUICK = { epochs: 4, width: 32, embeddingWidth: 12, refit: false };

/** Opens the run's Neo4j for one test file, with shorthands that run jobs to their end. */
export function useServices() {
  const app = {
    faults: [],

    async finish(job) {
      for await (job of watchJob(app.database, job.id));
      await app.queue.idle();
      return job;
    },
    run: async (request) => app.finish(await app.queue.submit(await request)),
    async succeed(request) {
      const job = await app.run(request);
      expect(job.error).toBeNull();
      return job;
    },

    // These four only set the scene, so they spare the start of a worker.
    async importOulad(tables, name = uniqueName()) {
      await runHere(app.database, importJob({ name, paths: [await writeOulad(tables)] }));
      return name;
    },
    async simulate(simulation, name = uniqueName()) {
      await runHere(app.database, simulationJob({ name, simulation }));
      return name;
    },
    train: async (input) =>
      (
        await runHere(
          app.database,
          trainingJob(app.database, { device: 'CPU', ...input, settings: { ...QUICK, ...input.settings } }),
        )
      ).model,
    predict: (input) => runHere(app.database, predictionJob(app.database, { device: 'CPU', ...input })),

    /** Any Cypher, as an analyst would send it. */
    async cypher(query, parameters) {
      const { records } = await app.database.driver.executeQuery(query, parameters);
      return records.map((record) => record.toObject());
    },
  };
  const onError = (error) => {
    app.faults.push(error);
    console.error(error);
  };
  beforeAll(async () => {
    Object.assign(app, await openServices({ progress: ignore, onError }));
  });
  afterAll(() => app.close());
  return app;
}
