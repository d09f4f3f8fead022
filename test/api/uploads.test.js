import { readdir, stat } from 'node:fs/promises';
import { request } from 'node:http';
import { afterEach, expect, it, vi } from 'vitest';
import { deletionJob, forgettingJob } from '../../src/jobs/erasure-requests.ts';
import { predictionJob, trainingJob } from '../../src/jobs/requests.ts';
import { findUpload, listUploads, saveUpload, uploadFolder } from '../../src/jobs/uploads/folders.ts';
import { UPLOAD_LIMITS } from '../../src/jobs/uploads/limits.ts';
import { homeFolder } from '../../src/runtime/settings.ts';
import { runHere } from '../support/in-process.js';
import { uniqueName } from '../support/scratch.js';
import { TOKEN, useServer } from '../support/server.js';
import { useServices } from '../support/services.js';

const app = useServices();
const server = useServer(app);
const dataset = uniqueName();
const headers = { authorization: `Bearer ${TOKEN}` };

const people = (from, to) =>
  `id,hours,outcome\n${Array.from({ length: to - from }, (_, row) => `00${from + row},${row % 7},${row % 7 > 2 ? 'Pass' : 'Fail'}\n`).join('')}`;

async function send(files, address = `?dataset=${dataset}`) {
  const body = new FormData();
  for (const [name, content] of Array.isArray(files) ? files : Object.entries(files))
    body.append('file', new Blob([content]), name);
  const response = await fetch(`${server.url}/uploads${address}`, { method: 'POST', headers, body });
  const answer = await response.json();
  return { ...answer, status: response.status, error: answer.errors?.[0].message };
}

const REPORT = '{ format warnings files { name kind rows skipped { reason rows } columns { name role } } }';
const dryRun = (input) =>
  server.send(
    `query ($input: ImportInput!) { dryRun(input: $input) { report ${REPORT} courses { key enrollments events } draftMapping error } }`,
    { input },
  );
const IMPORT = 'mutation ($input: ImportInput!) { importUpload(input: $input) { id } }';
const imported = async (input) => app.finish((await server.data(IMPORT, { input })).importUpload);
const gone = (id) =>
  vi.waitUntil(async () => !(await readdir(uploadFolder())).includes(id), { timeout: 60_000 });

afterEach(async () => {
  app.uploads.limits = UPLOAD_LIMITS;
  for (const { id } of await listUploads()) await app.uploads.discard(id);
});

it('keeps a dropped folder as it was, for its owner alone, until it is discarded', async () => {
  const { id, status } = await send({ '/term/año 1/a.csv': 'abc', 'term/.DS_Store': 'x', './b.csv': '' });
  await send({ 'b.csv': 'new!' }, `/${id}`);
  expect([status, await server.data('{ uploads { id dataset files { name bytes } } }')]).toEqual([
    201,
    {
      uploads: [
        {
          id,
          dataset,
          files: [
            { name: 'b.csv', bytes: 4 },
            { name: 'term/año 1/a.csv', bytes: 3 },
          ],
        },
      ],
    },
  ]);
  for (const name of ['.', ...(await readdir(uploadFolder(id), { recursive: true }))])
    expect((await stat(uploadFolder(id, name))).mode & 0o077).toBe(0);
  await server.data(`mutation { discardUpload(id: "${id}") }`);
  expect(await readdir(uploadFolder())).toEqual([]);
});

it.each([
  [{ 'a.csv': 'x', '../b.csv': 'x' }, {}, 400, 'leads out of the upload'],
  [
    [
      ['a.csv', 'x'],
      ['a.csv', 'y'],
    ],
    {},
    400,
    'Two files are called "a.csv"',
  ],
  [{ a: 'x', 'A/b.csv': 'y' }, {}, 400, 'cannot lie side by side'],
  [{ '.hidden': 'x' }, {}, 400, 'holds no file'],
  [{ 'a.csv': 'x'.repeat(60), 'b.csv': 'x'.repeat(900_000) }, { bytes: 100 }, 413, 'at most 100 bytes'],
  [{ 'a.csv': 'x'.repeat(5000) }, { totalBytes: 4000 }, 413, 'All uploads together'],
  [{ 'a.csv': 'x', 'b.csv': 'x' }, { files: 1 }, 413, 'at most 1 files'],
  [{ 'a.csv': 'x' }, { uploads: 0 }, 413, 'which is the limit'],
])('refuses a request, and keeps nothing of it: %#', async (files, limits, status, message) => {
  app.uploads.limits = { ...UPLOAD_LIMITS, ...limits };
  expect(await send(files)).toMatchObject({ status, error: expect.stringContaining(message) });
  expect(await readdir(uploadFolder())).toEqual([]);
});

it('needs the token, a dataset and multipart', async () => {
  const statusOf = async (options) =>
    (await fetch(`${server.url}/uploads?dataset=x`, { method: 'POST', body: 'a', ...options })).status;
  expect([
    await statusOf({}),
    await statusOf({ headers }),
    (await send({ a: 'x' }, '')).status,
    (await send({ a: 'x' }, '/..%2Fsecrets')).status,
  ]).toEqual([401, 400, 400, 404]);
});

it('keeps nothing of a client that leaves', async () => {
  const sending = request(`${server.url}/uploads?dataset=x`, {
    method: 'POST',
    headers: { ...headers, 'content-type': 'multipart/form-data; boundary=b' },
  });
  sending
    .on('error', () => undefined)
    .write('--b\r\nContent-Disposition: form-data; name="f"; filename="a.csv"\r\n\r\nhalf of it');
  await vi.waitUntil(
    async () =>
      (await readdir(uploadFolder(), { recursive: true })).some((name) => /work-\w+\/0$/.test(name)),
    { timeout: 30_000 },
  );
  const [{ id }] = await listUploads();
  sending.destroy();
  await gone(id);
  expect(app.faults).toEqual([]);
});

it('deletes an upload that has expired, and no other', async () => {
  const [old, fresh] = [await send({ 'a.csv': 'x' }), await send({ 'a.csv': 'x' })];
  await saveUpload({ ...(await findUpload(old.id)), expiresAt: new Date().toISOString() });
  await app.uploads.sweep();
  expect(await readdir(uploadFolder())).toEqual([fresh.id]);
});

it("reads files by a mapping, whose patterns see none of the server's folders", async () => {
  const { id } = await send({
    'term/clicks.csv': 'who,when,what\n007,2026-01-05,quiz\n008,2026-01-20,page\n,2026-01-21,page\n',
  });
  const mapping = `files:
  term/*.csv: { kind: events, course: BIO, columns: { learner: who, time: when, activity: what } }
  'uploads/**': { kind: ignored }`;
  const { dryRun: tried } = (await dryRun({ upload: id, mapping })).data;
  expect(tried).toMatchObject({
    error: null,
    report: {
      format: 'files',
      files: [{ name: 'clicks.csv', kind: 'events', rows: 3, skipped: [{ rows: 1 }] }],
    },
    courses: [{ key: 'BIO', enrollments: 2, events: 2 }],
    draftMapping: expect.stringContaining('course: BIO'),
  });
  expect([
    (await server.data(`{ dataset(name: "${dataset}") { name } }`)).dataset,
    await readdir(uploadFolder(id)),
  ]).toEqual([null, ['files', 'upload.json']]);
  expect((await dryRun({ upload: id, mappingFile: '../upload.json' })).errors[0].message).toBe(
    'The upload has no file "../upload.json". Its files are: term/clicks.csv.',
  );
});

it('names no path of the server when an import fails, and keeps the upload for another try', async () => {
  const { id } = await send({ 'term/broken.zip': 'not a zip' });
  const { error } = await imported({ upload: id });
  expect(error).toMatch(/^Cannot read term\/broken.zip/);
  expect(error).not.toContain(homeFolder());
  expect((await server.data(`{ upload(id: "${id}") { job { state } } }`)).upload).toEqual({
    job: { state: 'FAILED' },
  });
});

it('imports, reports, deletes the upload, and rescores after the next', async () => {
  const first = await send({ 'people.csv': people(0, 60) });
  const job = await imported({ upload: first.id, key: 'id', ignore: [] });
  const reportOf = async ({ id }) =>
    (await server.data(`{ job(id: "${id}") { importReport ${REPORT} } }`)).job.importReport;
  expect(await reportOf(job)).toMatchObject({ format: 'table', files: [{ name: 'people.csv', rows: 60 }] });
  await gone(first.id);

  const settings = { epochs: 2, refit: false };
  const { model } = await runHere(
    app.database,
    trainingJob(app.database, { dataset, architecture: 'LOGISTIC', device: 'CPU', settings }),
  );
  await runHere(app.database, predictionJob(app.database, { model, device: 'CPU' }));
  const second = await send({ 'more.csv': people(60, 64) });
  await imported({ upload: second.id, key: 'id' });
  await gone(second.id);
  await app.queue.idle();
  const { learner } = (
    await server.data(
      `{ dataset(name: "${dataset}") { learner(key: "0063") { enrollments { prediction { risk } } } } }`,
    )
  ).dataset;
  expect([learner.enrollments[0].prediction.risk > 0, await reportOf(job)]).toEqual([true, null]);
});

it("is reached by forgetting a learner and by deleting the dataset, which spare other datasets' uploads", async () => {
  const other = await send({ 'people.csv': people(0, 3) }, '?dataset=other');
  for (const erasure of [
    () => forgettingJob(app.database, { dataset, keys: ['001'] }),
    () => deletionJob(app.database, 'dataset', dataset),
  ]) {
    await send({ 'people.csv': people(0, 3) });
    await runHere(app.database, erasure());
    expect(await readdir(uploadFolder())).toEqual([other.id]);
  }
});
