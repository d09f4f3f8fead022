import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, it } from 'vitest';
import { importJob, trainingJob } from '../../src/jobs/requests.ts';
import { writeMondays } from '../../src/sources/simulator/mondays/exports.ts';
import { simulationSchema } from '../../src/sources/simulator/options.ts';
import { listCourses, readCourse } from '../../src/store/courses.ts';
import { cliJson } from '../support/cli.js';
import { contentOf } from '../support/exports.js';
import { newFolder, uniqueName } from '../support/scratch.js';
import { useServices } from '../support/services.js';

const app = useServices();

async function storedContent(dataset) {
  const courses = await listCourses(app.database, [dataset]);
  const read = ({ key }) => readCourse(app.database, { dataset, course: key }, { withOwnAttributes: false });
  return contentOf({ courses: await Promise.all(courses.map(read)) });
}

it("goes from two Mondays' exports to lists that hold the planted students", async () => {
  const [out, weekly, atOnce] = [newFolder(), uniqueName(), uniqueName()];
  const folders = await writeMondays(simulationSchema.parse({ learners: 160, days: 56 }), out);
  for (const folder of folders) await app.succeed(importJob({ name: weekly, paths: [folder] }));
  await app.succeed(importJob({ name: atOnce, paths: folders }));
  expect(await storedContent(weekly)).toEqual(await storedContent(atOnce));

  const { model } = await app.succeed(trainingJob(app.database, { dataset: weekly, device: 'CPU' }));
  await app.predict({ model });
  const { lists } = await cliJson(['warnings', '--dataset', weekly, '--top', '10']);
  const listed = lists.flatMap(({ nodes }) => nodes.map((warning) => JSON.stringify(warning)));
  const planted = parse(await readFile(path.join(out, 'planted.csv')), { from: 2 });
  expect(listed).toHaveLength(20);
  expect(planted.map(([, , how]) => how)).toEqual(['silent', 'fading', 'silent', 'fading']);
  for (const [, number] of planted) expect(listed.join()).toContain(`"${number}"`);
}, 120_000);
