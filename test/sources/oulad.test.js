import { cp, mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { asReleased, writeOulad } from '../support/oulad.js';
import { eventsOf, readFiles } from '../support/records.js';
import { newFolder } from '../support/scratch.js';

const read = async (tables, format) => readFiles(await writeOulad(tables, format));
const skippedIn = ({ files }, name) => files.find((file) => file.name === name).skipped;
const valuesOf = ({ attributes }, ...names) =>
  names.map((name) => attributes.find((each) => each.name === name) ?? null);

describe('values', () => {
  it('case 7: bands are ordered or null, a missing score is not zero, and negative days stay', async () => {
    const { courses } = await read({
      studentInfo: ['10-20', '20-30%', '?', ''].map((imd_band, index) => ({
        id_student: index + 1,
        imd_band,
        age_band: '55<=',
      })),
      studentAssessment: [{ score: '?' }, { id_student: 2, score: 0 }],
      studentVle: [{ date: -25 }],
    });
    const { enrollments } = courses[0];
    expect(enrollments.map((each) => valuesOf(each, 'imd_band')[0])).toMatchObject([
      { value: '10-20%', number: 10 },
      { value: '20-30%', number: 20 },
      null,
      null,
    ]);
    expect(valuesOf(enrollments[0], 'age_band')).toEqual([
      { name: 'age_band', value: '55<=', number: 55, protected: true },
    ]);
    expect(enrollments.flatMap(({ submissions }) => submissions.map(({ score }) => score))).toEqual([
      null,
      0,
    ]);
    expect([...enrollments[0].log.time]).toEqual([-25 * 86_400]);
  });

  it('keeps keys as text', async () => {
    const { courses } = await read({
      studentInfo: [1, '007', 7, 'O\'Neil, "Jr"'].map((id_student) => ({ id_student })),
    });
    expect(courses[0].enrollments.map(({ learner }) => learner)).toEqual(['007', '1', '7', 'O\'Neil, "Jr"']);
  });

  it('protects gender, region, disability, deprivation and age', async () => {
    const [{ attributes }] = (await read()).courses[0].enrollments;
    const open = attributes.filter((each) => !each.protected).map(({ name }) => name);
    expect(open).toEqual(['highest_education', 'num_of_prev_attempts', 'studied_credits']);
    expect(attributes).toHaveLength(8);
  });

  it('sums any rows to the totals of a plain count', async () => {
    const row = fc.record({
      id_site: fc.constantFrom(1, 2),
      date: fc.integer({ min: -2, max: 2 }),
      sum_click: fc.integer({ min: 1, max: 2 ** 31 - 1 }),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(row, { maxLength: 30, size: 'max' }), async (studentVle) => {
        const expected = {};
        for (const { id_site, date, sum_click } of studentVle)
          expected[`${id_site} ${date}`] = (expected[`${id_site} ${date}`] ?? 0) + sum_click;
        const [course] = (await read({ vle: [{ id_site: 1 }, { id_site: 2 }], studentVle })).courses;
        const events = eventsOf(course.enrollments[0].log);
        expect(
          Object.fromEntries(
            events.map((e) => [`${course.resources[e.resource].key} ${e.time / 86_400}`, e.count]),
          ),
        ).toEqual(expected);
      }),
      { numRuns: 8 },
    );
  });
});

describe("a course's dates", () => {
  it('start in the month that its letter names, and with results run to its end, however quiet', async () => {
    expect((await read({ studentVle: [{ date: 3 }] })).courses).toMatchObject([
      { key: 'AAA-2013J', start: '2013-10-01', end: 70, observedUntil: 70 },
    ]);
  });

  it('are not moved by a click with an impossible day, or by one that is skipped', async () => {
    const studentVle = [{ date: 3000 }, { date: 60, id_student: 9 }, { date: 20 }, {}, {}];
    const result = await read({ studentInfo: [{ final_result: '' }], studentVle });
    expect(result.courses[0].observedUntil).toBe(21);
    expect(skippedIn(result, 'studentVle.csv')[0]).toMatchObject({
      reason: expect.stringContaining('after the end'),
      firstRows: [1],
    });
  });

  it('stop, without results, after the last click of its presentation', async () => {
    const other = { code_module: 'BBB' };
    const { courses } = await read({
      courses: [{}, other],
      vle: [{}, { ...other, id_site: 2 }],
      studentInfo: [
        { final_result: '' },
        { id_student: 2, final_result: 'Withdrawn' },
        { ...other, final_result: '' },
      ],
      studentVle: [{ date: 20 }, { ...other, id_site: 2, date: 27 }],
    });
    expect(courses.map(({ observedUntil }) => observedUntil)).toEqual([28, 28]);
  });
});

describe('files as people save them', () => {
  const tables = {
    assessments: [{ weight: 12.5 }],
    studentInfo: [
      { imd_band: '10-20' },
      { id_student: 2, region: 'Île-de-France', final_result: 'Withdrawn' },
    ],
    studentRegistration: [{}, { id_student: 2, date_unregistration: 12 }],
    studentVle: [
      { date: -3, sum_click: 1234 },
      { id_student: 2, date: 5 },
    ],
  };
  const plain = (rows, delimiter = ',', end = '\n') =>
    rows.map((cells) => cells.join(delimiter) + end).join('');
  const eachCell = (change) => (rows) =>
    asReleased(
      rows.map((cells, row) => cells.map((cell, column) => (row > 0 ? change(cell, rows[0][column]) : cell))),
    );

  it.each(
    Object.entries({
      'no quotes, and no last line end': (rows) => plain(rows).trimEnd(),
      'a byte-order mark': (rows) => `\uFEFF${asReleased(rows)}`,
      'semicolons and decimal commas': (rows) => plain(rows, ';').replace('12.5', '12,5'),
      tabs: (rows) => plain(rows, '\t'),
      'old Mac line ends': (rows) => plain(rows, ',', '\r'),
      'mixed line ends': (rows) => plain(rows.slice(0, 2), ',', '\r\n') + plain(rows.slice(2)),
      'spaces after commas': (rows) => plain(rows, ', '),
      'title rows': (rows) => `Export of 3 March\n\n${plain(rows)}`,
      'empty rows': (rows) => `${plain(rows.flatMap((cells) => [cells, [], cells.map(() => '')]))}  \n`,
      'a repeated header': (rows) => plain([...rows, rows[0]]),
      'headers in words': ([header, ...rows]) =>
        plain([header.map((name) => ` ${name.toUpperCase().replaceAll('_', ' ')}`), ...rows]),
      'an index column, and columns in another order': (rows) =>
        plain(rows.map((cells, row) => [row || '', ...cells.toReversed()])),
      'whole numbers as floats': eachCell((cell) => (Number.isInteger(cell) ? `${cell}.0` : cell)),
      'thousands separators': eachCell((cell) => (cell === 1234 ? '1,234' : cell)),
      'NA for missing': eachCell((cell) => (cell === '' ? 'NA' : cell)),
      'outcomes in lower case': eachCell((cell, column) =>
        column === 'final_result' ? cell.toLowerCase() : cell,
      ),
      'a band turned into a date': eachCell((cell) => (cell === '10-20' ? 'Oct-20' : cell)),
    }),
  )('%s', async (_name, format) => {
    expect(await read(tables, format)).toEqual(await read(tables));
  });

  it('a zip with a folder inside, and the shadows that macOS adds', async () => {
    const folder = await writeOulad(tables);
    const entries = {};
    for (const name of await readdir(folder)) {
      entries[`export/${name}`] = await readFile(path.join(folder, name));
      entries[`__MACOSX/export/${name}`] = Buffer.from('shadow');
    }
    const archive = path.join(newFolder(), 'export.ZIP');
    await writeFile(archive, zipSync(entries));
    expect(await readFiles(archive)).toEqual(await read(tables));

    await writeFile(archive, zipSync(entries).slice(0, -40));
    await expect(readFiles(archive)).rejects.toThrow('Check that it is a whole zip file');
  });

  it('a folder whose name holds quotes and wildcards', async () => {
    const folder = path.join(newFolder(), "Tom's [new] export*");
    await rename(await writeOulad(tables), folder);
    expect(await readFiles(folder)).toEqual(await read(tables));
  });
});

describe('rows that cannot be used', () => {
  it('are skipped, and reported by reason and row', async () => {
    const good = Array.from({ length: 8 }, () => ({}));
    const bad = [
      { id_student: 99 },
      { id_site: 99 },
      { date: 'soon' },
      { sum_click: '1.000' },
      { sum_click: -1 },
      { id_student: '' },
    ];
    const result = await read(
      { studentVle: [...good, ...bad] },
      (rows, name) => asReleased(rows) + (name === 'studentVle' ? '"AAA","2013J"' : ''),
    );
    expect(skippedIn(result, 'studentVle.csv')).toEqual([
      { reason: 'date is not a whole number from -5000 to 5000', rows: 1, firstRows: [11] },
      { reason: 'id_student is missing', rows: 1, firstRows: [14] },
      { reason: 'it has fewer cells than the header', rows: 1, firstRows: [15] },
      { reason: 'sum_click is not a whole number from 0 to 1000000000000', rows: 2, firstRows: [12, 13] },
      { reason: 'the learner is not enrolled in the course', rows: 1, firstRows: [9] },
      { reason: 'the resource is unknown', rows: 1, firstRows: [10] },
    ]);
    expect(result.files.at(-1).rows).toBe(15);
    expect([...result.courses[0].enrollments[0].log.count]).toEqual([8]);
  });

  it('include exact repeats in a roster', async () => {
    expect(skippedIn(await read({ studentInfo: [{}, {}] }), 'studentInfo.csv')).toEqual([
      { reason: 'it repeats an earlier row', rows: 1, firstRows: [2] },
    ]);
  });

  it.each([
    [
      { studentInfo: [{}, { final_result: 'Fail' }] },
      'Rows 1 and 2 of studentInfo.csv say different things about AAA, 2013J, 1.',
    ],
    [
      { studentInfo: [{ id_student: '1.14E+04' }] },
      'id_student is not a whole id (a spreadsheet may have rounded it',
    ],
    [
      { studentInfo: [{ final_result: 'Passed' }] },
      'In row 1 of studentInfo.csv, final_result is not one of Pass, Distinction, Fail, Withdrawn, but "Passed".',
    ],
    [
      { studentRegistration: [{ date_unregistration: '3 May' }] },
      'In row 1 of studentRegistration.csv, date_unregistration is not a whole number',
    ],
    [
      { studentVle: [{}, { id_student: 8 }, { id_student: 9 }] },
      '2 of the 3 rows of studentVle.csv cannot be used, most often because the learner is not enrolled',
    ],
  ])('stop the import where skipping them would mislead: %j', async (tables, message) => {
    await expect(read(tables)).rejects.toThrow(message);
  });
});

describe('files that are not what they should be', () => {
  it('name a missing column', async () => {
    const format = (rows, name) =>
      asReleased(name === 'studentVle' ? rows.map((cells) => cells.slice(0, -1)) : rows);
    await expect(read({}, format)).rejects.toThrow(
      'studentVle.csv has no column sum_click. Its columns are code_module,',
    );
  });

  it('name a missing file, and one that is there twice', async () => {
    const folder = await writeOulad();
    await mkdir(path.join(folder, 'old'));
    await cp(path.join(folder, 'vle.csv'), path.join(folder, 'old', 'vle.csv'));
    await expect(readFiles(folder)).rejects.toThrow('There is more than one vle.csv');
    await rm(path.join(folder, 'studentInfo.csv'));
    await expect(readFiles(folder)).rejects.toThrow('these are missing: studentInfo.csv');
  });

  it.each(['utf16le', 'latin1'])('name the encoding when saved as %s', async (encoding) => {
    await expect(
      read({ studentInfo: [{ region: 'Île' }] }, (rows) => Buffer.from(asReleased(rows), encoding)),
    ).rejects.toThrow('UTF-8');
  });

  it('say what can be read, when nothing is recognized', async () => {
    await expect(readFiles(newFolder())).rejects.toThrow('Found no files. learnergraph reads OULAD');
  });
});
