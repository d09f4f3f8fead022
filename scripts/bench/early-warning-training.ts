// Our side of `bench early-warning`: from records in memory to four days of predictions. It leaves the task for the peer.
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { deserialize } from 'node:v8';
import type { CourseRecord } from '../../src/domain/course.ts';
import { scoreCourses } from '../../src/learning/scorer.ts';
import { TrainedModel } from '../../src/learning/trained-model.ts';
import type { Preparation } from '../../src/models/early-warning/preparation.ts';
import { cpu, learnHere } from './lessons.ts';
import type { MoocFigures } from './mooc-speed.ts';
import { meanAuc, WARNING_DAYS } from './oulad.ts';

const RUNS = 3;

const [folder] = process.argv.slice(2);
const courses = deserialize(await readFile(path.join(folder, 'courses'))) as CourseRecord[];
const tested = courses.filter(({ key }) => key.endsWith('-2014B'));

async function trainAndScore() {
  const start = performance.now();
  const test = { courses: tested.map(({ key }) => key) };
  const { model, fits } = await learnHere(courses, 'EARLY_WARNING', { refit: true }, { test });
  const trained = await TrainedModel.open({ ...model, architecture: 'EARLY_WARNING' }, fits);
  const asked = tested.map((course) => ({ course, days: WARNING_DAYS, embeddingDay: null }));
  await scoreCourses(trained, asked, cpu, () => undefined);
  const seconds = (performance.now() - start) / 1000;
  return { model, preparation: fits[0].preparation as Preparation, seconds };
}

const runs = [await trainAndScore()];
const peakMegabytes = process.resourceUsage().maxRSS / 1024;
while (runs.length < RUNS) runs.push(await trainAndScore());

const [{ model, preparation }] = runs;
const task = {
  runs: RUNS,
  settings: model.settings,
  enrollments: model.split.training,
  kinds: preparation.channels,
  subjects: preparation.subjects,
  stride: preparation.stride,
  days: Object.fromEntries(preparation.courses.map(({ key, days }) => [key, days])),
  scored: WARNING_DAYS,
};
await writeFile(path.join(folder, 'peer.json'), JSON.stringify(task));
const figures: MoocFigures = {
  seconds: runs.map(({ seconds }) => seconds),
  epochSeconds: runs.flatMap((run) => run.model.history.map(({ seconds }) => seconds)),
  parameters: model.parameterCount,
  peakMegabytes,
  auc: meanAuc(model),
};
console.log(JSON.stringify(figures));
