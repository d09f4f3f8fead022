import { readdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { beforeAll, expect, it, vi } from 'vitest';
import { run as report } from '../../src/cli/commands/report.ts';
import { trainAndScore } from '../../src/cli/first-predictions.ts';
import { rescoreTouched } from '../../src/cli/rescoring.ts';
import { dateOfDay } from '../../src/domain/calendar.ts';
import { forgettingJob } from '../../src/jobs/erasure-requests.ts';
import { importJob, predictionJob, trainingJob } from '../../src/jobs/requests.ts';
import { listCourses } from '../../src/store/courses.ts';
import { requireDataset } from '../../src/store/datasets.ts';
import { listModels, readFits } from '../../src/store/models.ts';
import { listScorings } from '../../src/store/scorings.ts';
import { cli, cliJson } from '../support/cli.js';
import { runHere } from '../support/in-process.js';
import { courseTables, joinTables, writeOulad } from '../support/oulad.js';
import { ignore, newFolder, uniqueName } from '../support/scratch.js';
import { useServices } from '../support/services.js';

const app = useServices();
const dataset = uniqueName();
const run = (request) => runHere(app.database, request);
const workspace = () => ({
  ...app,
  interrupted: new Promise(ignore),
  runJob: (_title, request) => run(request),
});
// For a command that runs in this process.
vi.mock('../../src/cli/workspace.ts', () => ({ withWorkspace: (_device, use) => use(workspace()) }));
let model;

const past = (changes) => courseTables({ key: 'AAA-2013J', length: 28, until: 28, ...changes });

/** A running course up to a day. What it holds of earlier days does not depend on that day. */
function running(key, until, score = 70) {
  const tables = courseTables({ key, learners: 12, firstLearner: 100, outcomeOf: () => '' });
  const lastDays = [16, 23].filter((date) => date < until).map((date) => ({ ...tables.studentVle[0], date }));
  const renamed = { 100: '=1+1', 103: '007' };
  const rename = (rows) =>
    rows.map((row) => ({ ...row, id_student: renamed[row.id_student] ?? row.id_student }));
  return {
    ...tables,
    studentInfo: rename(tables.studentInfo),
    studentRegistration: rename(tables.studentRegistration),
    studentAssessment: rename(tables.studentAssessment.map((row) => ({ ...row, date_submitted: 10, score }))),
    studentVle: rename([...tables.studentVle.filter(({ date }) => date < until), ...lastDays]),
  };
}

const add = async (...tables) =>
  run(importJob({ name: dataset, paths: [await writeOulad(joinTables(...tables))] }));

/** The courses and days that `act` has the model score. */
async function scoredBy(act) {
  const before = new Set((await listScorings(app.database, [model])).map(({ id }) => id));
  await act();
  const added = (await listScorings(app.database, [model])).filter(({ id }) => !before.has(id));
  return added.map(({ course, day }) => `${course} ${day}`);
}

const rescore = () => scoredBy(() => rescoreTouched(workspace(), dataset, 'CPU'));
const start = async () =>
  trainAndScore(workspace(), await requireDataset(app.database, dataset), 'CPU', ignore);
const modelCount = async () => (await listModels(app.database, { datasets: [dataset] })).length;

beforeAll(async () => {
  await add(past(), running('BBB-2014J', 17), running('CCC-2014J', 17));
  const settings = { epochs: 4, refit: false };
  ({ model } = await run(
    trainingJob(app.database, { dataset, architecture: 'EARLY_WARNING', device: 'CPU', settings }),
  ));
  await start();
});

it('scores the new days of the courses that an import touched, and trains nothing', async () => {
  await add(past(), running('BBB-2014J', 24));
  expect(await scoredBy(start)).toEqual(['BBB-2014J 21', 'BBB-2014J 24']);
  expect(await modelCount()).toBe(1);
});

it('scores again the days that saw a mark which has been corrected', async () => {
  await add(running('CCC-2014J', 17, 20));
  expect(await rescore()).toEqual(['CCC-2014J 14', 'CCC-2014J 17']);
  expect(await rescore()).toEqual([]);
});

it("scores again the days of a learner's other course that saw their withdrawal", async () => {
  const tables = running('BBB-2014J', 24);
  tables.studentRegistration[5].date_unregistration = 12;
  await add(tables);
  expect((await rescore()).filter((each) => each.startsWith('CCC'))).toEqual([
    'CCC-2014J 14',
    'CCC-2014J 17',
  ]);
  expect(await rescore()).toEqual([]);
});

it('scores each course at its own day of a date, and says which it could not', async () => {
  const [, course] = await listCourses(app.database, [dataset]);
  let job;
  const asOf = async (date) =>
    (job = await run(predictionJob(app.database, { model, asOf: date, device: 'CPU' })));
  expect(await scoredBy(() => asOf(dateOfDay(course, 20)))).toEqual(['BBB-2014J 20', 'CCC-2014J 17']);
  expect(job.warnings.join('\n')).toMatch(
    /had ended by .*: AAA-2013J\.\nThe data stops before .* CCC-2014J \(/,
  );
  await expect(asOf('2001-01-01')).rejects.toThrow(/No course is running on 2001-01-01.*had not begun/);
  await expect(asOf('2014-02-30')).rejects.toThrow(/YYYY-MM-DD/);
});

it('writes a private spreadsheet for each running course, in which text stays text', async () => {
  const out = path.join(newFolder(), 'lists');
  const options = ['report', '--dataset', dataset, '--top', '12', '--out', out, '--device', 'cpu'];
  const [{ files }, csv] = await Promise.all([
    cliJson(options),
    cli([...options, '--csv', '--courses', 'BBB*', '--reasons', '0']),
  ]);
  expect(csv.exitCode).toBe(0);
  expect((await readdir(out)).sort()).toEqual(['BBB-2014J.csv', 'BBB-2014J.xlsx', 'CCC-2014J.xlsx']);
  expect((await stat(files[0].file)).mode & 0o077).toBe(0);

  const parts = unzipSync(await readFile(files[0].file));
  const texts = strFromU8(parts['xl/sharedStrings.xml']);
  for (const text of [
    '>=1+1<',
    '>007<',
    `As of ${files[0].date}, day 24`,
    'to end badly',
    'the course median',
    'Not contacted',
  ])
    expect(texts).toContain(text);
  expect(strFromU8(parts['xl/worksheets/sheet1.xml'])).not.toMatch(/<f[ >]/);

  // Day 21 is scored too, and is not last week.
  const risksAt = async (day) => {
    const [{ learners, risks }] = await app.cypher(
      `MATCH (:Model {id: $model})-[:PRODUCED]->(s {course: 'BBB-2014J', day: $day}) WHERE s.supersededIn IS NULL
       RETURN s.learners AS learners, s.risks AS risks`,
      { model, day },
    );
    return risks[learners.indexOf('007')];
  };
  const rows = parse(await readFile(path.join(out, 'BBB-2014J.csv')), { bom: true, columns: true });
  const row = rows.find((each) => each['Student number'] === '007');
  expect(Number(row['Change since last week'])).toBeCloseTo((await risksAt(24)) - (await risksAt(17)), 4);
  expect(rows.map((each) => each['Student number'])).toContain("'=1+1");
});

it('rescores in `report`, and leaves the change blank for a model of one day', async () => {
  const settings = { epochs: 1 };
  const input = { dataset, architecture: 'LOGISTIC', target: 'FAIL', day: 14, device: 'CPU', settings };
  const { model: oneDay } = await run(trainingJob(app.database, input));
  await run(predictionJob(app.database, { model: oneDay, courses: 'CCC*', days: [7, 14], device: 'CPU' }));
  await add(running('CCC-2014J', 17, 30));
  const out = newFolder();
  const options = { dataset, out, model: oneDay, courses: 'CCC*', csv: true, reasons: 0, device: 'CPU' };
  expect(await scoredBy(() => report(options))).toEqual(['CCC-2014J 14', 'CCC-2014J 17']);
  const rows = parse(await readFile(path.join(out, 'CCC-2014J.csv')), { bom: true, columns: true });
  expect(new Set(rows.map((row) => row['Change since last week']))).toEqual(new Set(['']));
});

it("takes a forgotten learner out of a model's folds", async () => {
  const settings = { epochs: 1, stages: 2, folds: 2 };
  const staged = await run(
    trainingJob(app.database, { dataset, architecture: 'LOGISTIC', target: 'FAIL', device: 'CPU', settings }),
  );
  const heldOut = async () =>
    (await readFits(app.database, staged.model)).flatMap((fit) => fit.heldOut ?? []).sort();
  const before = await heldOut();
  expect(before).toContain('5');
  await run(forgettingJob(app.database, { dataset, keys: ['5'] }));
  expect(await heldOut()).toEqual(before.filter((key) => key !== '5'));
});

it('trains again once an outcome is corrected', async () => {
  await add(past({ outcomeOf: (index) => (index % 3 === 0 || index === 1 ? 'Fail' : 'Pass') }));
  const runJob = (_title, { kind }) => Promise.reject(new Error(`Asked to ${kind}`));
  const starting = trainAndScore(
    { ...app, runJob },
    await requireDataset(app.database, dataset),
    'CPU',
    ignore,
  );
  await expect(starting).rejects.toThrow('Asked to TRAIN');
});
