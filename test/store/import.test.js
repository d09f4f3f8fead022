import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { describe, expect, it } from 'vitest';
import { NO_DAY } from '../../src/domain/days.ts';
import { importJob, simulationJob, trainingJob } from '../../src/jobs/requests.ts';
import { scratchFolder } from '../../src/runtime/home.ts';
import { readCourse } from '../../src/store/courses.ts';
import { listDatasets, requireDataset } from '../../src/store/datasets.ts';
import { enrollmentDetails } from '../../src/store/enrollments.ts';
import { sweep } from '../../src/store/deletion.ts';
import { ImportWriter } from '../../src/store/import-writer.ts';
import { courseTables, writeOulad } from '../support/oulad.js';
import { readFiles, simulatedCourses } from '../support/records.js';
import { uniqueName } from '../support/scratch.js';
import { useServices } from '../support/services.js';
import { writeFiles } from '../support/tables.js';

const app = useServices();

/** Every relationship of a dataset, with its ends and its properties. */
async function graphOf(dataset) {
  const rows = await app.cypher(
    `MATCH (from {dataset: $dataset})-[link]->(to)
     RETURN from.key AS from, type(link) AS type, coalesce(to.key, to.name + to.value) AS to, properties(link) AS properties`,
    { dataset },
  );
  return rows
    .map(({ properties, ...row }) => JSON.stringify([row, Object.entries(properties).sort()]))
    .sort();
}

const nodeCount = async (dataset) =>
  (
    await app.cypher('MATCH (n) WHERE NOT n:Job AND $dataset IN [n.dataset, n.name] RETURN count(n) AS n', {
      dataset,
    })
  )[0].n;

it('case 6: rows of 1, 1 and 4 clicks are 6 clicks, and still 6 after a second import', async () => {
  const name = uniqueName();
  for (let time = 0; time < 2; time++) {
    await app.importOulad({ studentVle: [1, 1, 4].map((sum_click) => ({ sum_click, date: 3 })) }, name);
    expect(await requireDataset(app.database, name)).toMatchObject({
      revision: 1,
      counts: { events: 6, learners: 1, submissions: 1 },
    });
    const used = await app.cypher(
      'MATCH (:Learner {dataset: $name})-[used:USED]->() RETURN used {.*} AS used',
      { name },
    );
    expect(used).toEqual([{ used: { course: 'AAA-2013J', events: 6, firstDay: 3, lastDay: 3 } }]);
  }
});

it('stores what was staged, in a graph that reads well in Cypher', async () => {
  const simulation = { learners: 40, subjects: 1, terms: 1, days: 28 };
  const dataset = await app.simulate(simulation);
  expect([await readCourse(app.database, { dataset, course: 'SIM1-T1' })]).toEqual(
    await simulatedCourses(simulation),
  );

  const shapes = await app.cypher(
    `MATCH (from {dataset: $dataset})-[link]->(to)
     RETURN DISTINCT labels(from)[0] + ' ' + type(link) + ' ' + CASE WHEN to:Video THEN 'Video' ELSE labels(to)[0] END AS shape ORDER BY shape`,
    { dataset },
  );
  expect(shapes.map(({ shape }) => shape)).toEqual([
    'Course HAS_ASSESSMENT Assessment',
    'Course HAS_RESOURCE Resource',
    'Course HAS_RESOURCE Video',
    'Learner ENROLLED_IN Course',
    'Learner HAS_ATTRIBUTE Attribute',
    'Learner INTERACTED_WITH Learner',
    'Learner SUBMITTED Assessment',
    'Learner USED Resource',
    'Learner WATCHED Video',
  ]);
  const floats = await app.cypher(
    `MATCH ({dataset: $dataset})-[link]->(to) UNWIND [properties(link), properties(to)] AS map UNWIND keys(map) AS key
     WITH * WHERE map[key] IS :: FLOAT RETURN DISTINCT key ORDER BY key`,
    { dataset },
  );
  expect(floats.map(({ key }) => key)).toEqual(['grade', 'number', 'score', 'weight']);
});

it('makes of two exports that overlap, in either order, what one whole export makes', async () => {
  const whole = courseTables({ learners: 12 });
  const early = {
    ...whole,
    studentInfo: whole.studentInfo.map((row) => ({ ...row, final_result: '' })),
    studentVle: whole.studentVle.filter(({ date }) => date < 35),
  };
  const late = { ...whole, studentVle: whole.studentVle.filter(({ date }) => date >= 28) };
  const expected = await graphOf(await app.importOulad(whole));
  for (const [first, second] of [
    [early, late],
    [late, early],
  ]) {
    expect(await graphOf(await app.importOulad(second, await app.importOulad(first)))).toEqual(expected);
  }
});

it("gives a learner's own attributes to each enrollment that has no value of that name", async () => {
  const dataset = await app.importOulad({ studentInfo: [{ id_student: 1, gender: 'F' }] });
  const writer = await ImportWriter.begin(app.database, { id: uniqueName('job'), dataset }, false);
  const own = (name, value) => ({ name, value, number: null, protected: true });
  for (const school of ['old', 'new', 'new']) {
    await writer.writeLearners([
      { key: '1', name: null, attributes: [own('gender', '2'), own('school', school)] },
    ]);
  }
  // Rewriting the enrollment must not make them its own.
  await app.importOulad({ studentInfo: [{ id_student: 1, gender: 'M' }] }, dataset);

  const key = { dataset, course: 'AAA-2013J' };
  const [{ attributes }] = (await readCourse(app.database, key)).enrollments;
  expect(attributes.filter(({ name }) => ['gender', 'school'].includes(name))).toEqual([
    own('gender', 'M'),
    own('school', 'new'),
  ]);
  expect(await enrollmentDetails(app.database, [{ ...key, learner: '1' }])).toMatchObject([{ attributes }]);
  expect(
    await app.cypher(
      "MATCH ()-[has]->(:Attribute {dataset: $dataset, name: 'school'}) RETURN has.course AS course",
      { dataset },
    ),
  ).toEqual([{ course: null }]);
});

describe('an import that fails', () => {
  async function broken() {
    const folder = await writeOulad({ studentVle: [{ sum_click: 50 }] });
    await rm(`${folder}/vle.csv`);
    return [folder];
  }

  it('leaves nothing of a new dataset, in the graph or on disk', async () => {
    const name = uniqueName();
    const job = await app.run(importJob({ name, paths: await broken() }));
    expect(job).toMatchObject({
      state: 'FAILED',
      errorCode: 'BAD_DATA',
      error: expect.stringContaining('vle.csv'),
    });
    expect(await nodeCount(name)).toBe(0);
    expect(existsSync(scratchFolder(job.id))).toBe(false);
  });

  it('leaves an existing dataset as it was', async () => {
    const name = await app.importOulad();
    const before = [await graphOf(name), await requireDataset(app.database, name)];
    expect((await app.run(importJob({ name, paths: await broken() }))).state).toBe('FAILED');
    expect((await app.run(simulationJob({ name, simulation: { learners: 5 } }))).error).toContain(
      'holds real data',
    );
    expect([await graphOf(name), await requireDataset(app.database, name)]).toEqual(before);
  });
});

describe('an import that stops while writing', () => {
  const tables = courseTables({ learners: 40 });

  async function writeHalf(dataset) {
    const job = { id: uniqueName('job'), dataset };
    const [course] = (await readFiles(await writeOulad(tables))).courses;
    const writer = await ImportWriter.begin(app.database, job, false);
    await writer.writeLearners(
      course.enrollments.map(({ learner }) => ({ key: learner, name: null, attributes: [] })),
    );
    await writer.writeCourses([{ ...course, enrollments: course.enrollments.slice(0, 20) }]);
    return job;
  }

  it('leaves its dataset updating until the very course that it stopped in is imported again', async () => {
    const name = await app.importOulad(courseTables({ learners: 3 }));
    const [course] = (await readFiles(await writeOulad(tables))).courses;
    const writer = await ImportWriter.begin(app.database, { id: uniqueName('job'), dataset: name }, false);
    await writer.writeCourses([course]);

    const isUpdatingAfter = async (files) =>
      (await requireDataset(app.database, await app.importOulad(files, name))).updating;
    expect(await isUpdatingAfter(courseTables({ key: 'BBB-2013J', learners: 1 }))).toBe(true);
    expect(await isUpdatingAfter(tables)).toBe(false);
  });

  it('keeps a new dataset hidden, and leaves none of it in the next import of that name', async () => {
    const name = uniqueName();
    await writeHalf(name);
    expect(await listDatasets(app.database, [name])).toEqual([]);
    expect(await graphOf(await app.importOulad({}, name))).toEqual(await graphOf(await app.importOulad()));
  });

  it('marks an existing one as updating, refuses to train on it, and is completed by running it again', async () => {
    const name = await app.importOulad(courseTables({ learners: 3 }));
    await sweep(app.database, await writeHalf(name));
    expect((await requireDataset(app.database, name)).updating).toBe(true);
    expect((await app.run(trainingJob(app.database, { dataset: name }))).error).toContain('stopped halfway');

    await app.importOulad(tables, name);
    expect(await requireDataset(app.database, name)).toMatchObject({ updating: false, revision: 2 });
    expect(await graphOf(name)).toEqual(await graphOf(await app.importOulad(tables)));
  });
});

describe('a table', () => {
  const request = async (name, table, options) =>
    importJob({ name, paths: [await writeFiles({ 't.csv': table })], ...options });
  const add = (...call) => app.succeed(request(...call));
  const refusalOf = async (...call) => (await app.run(request(...call))).error;
  const stored = (dataset, course = 'all') => readCourse(app.database, { dataset, course });

  it('without a key takes new outcomes and rows, but not other people', async () => {
    const name = uniqueName();
    await add(name, 'x,outcome\n1.5,Fail\n2,\n');
    await add(name, 'x,outcome\n1.5,Fail\n2,\n');
    expect((await requireDataset(app.database, name)).revision).toBe(1);
    await add(name, 'X,outcome\n1.50,Enrolled\n2,FAIL\n3,\n');
    expect(await stored(name)).toMatchObject({
      observedUntil: NO_DAY,
      enrollments: [
        { outcome: 'Enrolled', result: null },
        { outcome: 'Fail' },
        { attributes: [{ name: 'x' }] },
      ],
    });
    expect(await refusalOf(name, 'x,outcome\n2,\n')).toMatch(
      /in row 1 x is "2", where it was "1.5".*--key.*--name/,
    );
  });

  it('redefines an attribute for all who have it, and removes one that becomes the outcome', async () => {
    const name = uniqueName();
    await add(name, 'id,code,status\na,1,Pass\nb,2,Fail\n', { key: 'id' });
    const options = { key: 'id', categories: ['code'], protected: ['code'], outcome: 'status' };
    await add(name, 'id,code,status\na,3,Pass\n', options);
    await add(name, 'id,code\nc,4\n', { key: 'id' });
    const values = await app.cypher(
      'MATCH (a:Attribute {dataset: $name}) RETURN [a.value, a.number, a.protected] AS value ORDER BY a.value',
      { name },
    );
    expect(values.map(({ value }) => value)).toEqual(['2', '3', '4'].map((value) => [value, null, true]));
  });

  it('remembers what was said of its columns, so that a forgotten option leaks nothing', async () => {
    const name = uniqueName();
    await add(name, 'nr,x,status,mock\na,1,7,5\n', {
      key: 'nr',
      outcome: 'status',
      ignore: ['mock'],
      missing: ['status=99'],
    });
    await add(name, 'nr,x,status,mock\nb,2,99,6\n');
    await add(name, 'nr,x\nc,3\n');
    await add(name, 'nr,x,status,mock\nd,4,8,9\n', { outcome: 'mock' });
    const rows = (await stored(name)).enrollments.map(({ learner, grade, attributes }) => [
      learner,
      grade,
      attributes.map((each) => each.name),
    ]);
    expect(rows).toEqual([
      ['a', 7, ['x']],
      ['b', null, ['x']],
      ['c', null, ['x']],
      ['d', 9, ['x']],
    ]);
    expect(await refusalOf(name, 'x\n5\n')).toContain('There is no column "nr" for --key');
  });

  it('never mixes with courses that have time, though ties alone join them', async () => {
    const name = await app.importOulad({ studentInfo: [{}, { id_student: 2 }] });
    const before = await stored(name, 'AAA-2013J');
    expect(await refusalOf(name, 'id,run\n1,AAA-2013J\n', { key: 'id', course: 'run' })).toContain(
      'courses with time',
    );
    await add(name, 'source,target,day\n1,2,4\n');
    before.enrollments[0].ties = [{ to: '2', layer: 'tie', day: 4, weight: 1 }];
    expect(await stored(name, 'AAA-2013J')).toEqual(before);
  });
});
