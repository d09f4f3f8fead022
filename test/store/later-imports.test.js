// What a second import means for people and scorings that are stored already.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { beforeAll, expect, it, vi } from 'vitest';
import { run as deleteCommand } from '../../src/cli/commands/delete.ts';
import { run as importCommand } from '../../src/cli/commands/import.ts';
import { run as reportCommand } from '../../src/cli/commands/report.ts';
import { writeCsv } from '../../src/cli/csv-file.ts';
import { allowLearners, forgettingJob } from '../../src/jobs/erasure-requests.ts';
import { importJob, predictionJob, trainingJob } from '../../src/jobs/requests.ts';
import { lines } from '../support/exports.js';
import { runHere } from '../support/in-process.js';
import { ignore, newFolder, uniqueName } from '../support/scratch.js';
import { useServer } from '../support/server.js';
import { useServices } from '../support/services.js';
import { writeFiles } from '../support/tables.js';

const app = useServices();
const server = useServer(app);
const run = (request) => runHere(app.database, request);
const workspace = () => ({
  ...app,
  interrupted: new Promise(ignore),
  runJob: (_title, request) => run(request),
});
// The commands run in this process, which spares each the start of two more.
vi.mock('../../src/cli/workspace.ts', () => ({ withWorkspace: (_device, use) => use(workspace()) }));

const dataset = uniqueName();
const everyone = [...Array(60).keys()];
const LATE = { number: '770001', address: 'late@example.org' };
const EVENTS = 'student id,course,timestamp,action';
const roster = (number) => `student id,email,course\n${number},${LATE.address},B\n1,,B\n2,,B\n1,,C\n2,,C\n`;

const add = async (files) => run(importJob({ name: dataset, paths: [await writeFiles(files)] }));
const ask = async (fields) => (await server.data(`{ dataset(name: "${dataset}") { ${fields} } }`)).dataset;
const contact = (learner, note) =>
  server.data('mutation ($input: FollowUpInput!) { recordContact(input: $input) { id } }', {
    input: { dataset, course: 'B', learner, note },
  });

async function scoringModel(architecture) {
  const input = { dataset, architecture, day: 7, device: 'CPU', settings: { epochs: 1, refit: false } };
  const { model } = await run(trainingJob(app.database, input));
  await run(predictionJob(app.database, { model, days: [3, 7], device: 'CPU' }));
  return model;
}

async function staleDays(model, course) {
  const found = await ask(`course(key: "${course}") { scorings(model: "${model}") { day stale } }`);
  return found.course.scorings.filter(({ stale }) => stale).map(({ day }) => day);
}

let plain, graph, spare;

beforeAll(async () => {
  vi.spyOn(console, 'log').mockImplementation(ignore);
  await add({
    'mapping.yaml': 'store: [emails]',
    'courses.csv':
      'course,start,end\nA,2023-01-16,2023-01-29\nB,2024-01-15,2024-03-01\nC,2024-01-15,2024-03-01\n',
    'outcomes.csv': lines(
      'student id,course,outcome',
      everyone.map((id) => `${id},A,${id % 2 ? 'Pass' : 'Fail'}`),
    ),
    'roster.csv': roster(''),
    'events.csv': lines(
      EVENTS,
      everyone.map((id) => `${id},A,2023-01-${17 + (id % 5)},quiz`),
      ['1,B', '2,C', `${LATE.address},B`].flatMap((who) => [
        `${who},2024-01-16,quiz`,
        `${who},2024-01-23,quiz`,
      ]),
    ),
  });
  plain = await scoringModel('LOGISTIC');
  graph = await scoringModel('RA_HGN');
  spare = await scoringModel('LOGISTIC');
});

it('shows what is stale, in other courses too where the network reads them', async () => {
  expect(await staleDays(graph, 'B')).toEqual([]);
  await add({ 'events.csv': lines(EVENTS, '2,C,2024-01-19,quiz') });
  expect([await staleDays(plain, 'C'), await staleDays(plain, 'B')]).toEqual([[7], []]);
  expect([await staleDays(graph, 'C'), await staleDays(graph, 'B')]).toEqual([[7], [7]]);
  const predictions = `course(key: "C") { enrollment(learner: "2") { predictions(model: "${plain}") { stale } } }`;
  expect((await ask(predictions)).course.enrollment.predictions).toEqual([{ stale: false }, { stale: true }]);
});

it('has the heir of a deleted model score what is stale, by the command and by the mutation', async () => {
  const current = async () => (await ask('currentModel { id }')).currentModel.id;
  const allStale = async (model) => [...(await staleDays(model, 'B')), ...(await staleDays(model, 'C'))];
  await server.data(`mutation { makeCurrent(model: "${plain}") { id } }`);
  await deleteCommand('model', plain, { yes: true });
  const heir = await current();
  const last = heir === graph ? spare : graph;
  expect(await allStale(heir)).toEqual([]);
  expect(await allStale(last)).toContain(7);

  await server.data(`mutation { deleteModel(id: "${heir}") { id } }`);
  await expect.poll(() => allStale(last), { timeout: 60_000, interval: 200 }).toEqual([]);
  await app.queue.idle();
  expect([await current(), app.faults]).toEqual([last, []]);
});

it('finds and lists someone by an id number that came late, with their history and follow-ups', async () => {
  await contact(LATE.address, 'First call');
  await add({ 'roster.csv': roster(LATE.number) });
  const found = await ask(`learners(search: "${LATE.number}") { totalCount } course(key: "B") {
    enrollments { totalCount }
    enrollment(learner: "${LATE.number}") { learner { studentNumber } predictions { day } followUps { note } } }`);
  expect(found).toEqual({
    learners: { totalCount: 1 },
    course: {
      enrollments: { totalCount: 3 },
      enrollment: {
        learner: { studentNumber: LATE.number },
        predictions: [{ day: 3 }, { day: 7 }],
        followUps: [{ note: 'First call' }],
      },
    },
  });
  const out = newFolder();
  await reportCommand({ dataset, out, courses: 'B', csv: true, reasons: 0, device: 'CPU' });
  expect(await readFile(path.join(out, 'B.csv'), 'utf8')).toMatch(/,770001,.*Contacted/);
});

it('forgets them by that number, in notes too, and a dry run counts as the import does', async () => {
  await add({ 'roster.csv': 'student id,email,course\n1,one@example.org,B\n' });
  await contact('2', `Sits with ${LATE.number} and one@example.org.`);
  await run(forgettingJob(app.database, { dataset, keys: [LATE.number, '1'] }));
  expect((await ask('course(key: "B") { enrollment(learner: "2") { followUps { note } } }')).course).toEqual({
    enrollment: { followUps: [{ note: 'Sits with (forgotten) and (forgotten).' }] },
  });

  const files = { 'roster.csv': roster(LATE.number) };
  await importCommand([await writeFiles(files)], { name: dataset, dryRun: true });
  expect(console.log.mock.lastCall[0]).toContain('Left out the rows of 2 forgotten learners.');
  await allowLearners(app.database, { dataset, keys: [LATE.address] });
  await add(files);
  expect(
    await ask(`back: learner(key: "${LATE.number}") { studentNumber } gone: learner(key: "1") { key }`),
  ).toEqual({
    back: { studentNumber: LATE.number },
    gone: null,
  });
});

it('starts no formula where a spreadsheet splits a cell at its semicolons', async () => {
  const file = path.join(newFolder(), 'list.csv');
  await writeCsv(file, [['a;=1+1;@b']]);
  expect(await readFile(file, 'utf8')).toBe("a;'=1+1;'@b\n");
});
