import { readFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { hashedKey } from '../../src/domain/learner-key.ts';
import { Stage } from '../../src/sources/stage.ts';
import { contentOf, importInto, skipsOf } from '../support/exports.js';
import { newFolder } from '../support/scratch.js';

const FILES = {
  'courses.csv': 'course,start,end\nA,2024-01-15,2024-01-28\n',
  'events.csv':
    'student_id,timestamp,action,clicks\n01,2024-01-15 09:00,play_video,2\n01,2024-01-27 10:00,ForumPost,1\n02,2024-01-16 09:00,Ponder,1\n99,2024-01-16 09:00,Ponder,1\n',
  'marks.csv':
    'student_id,assessment,score,date\n01,Quiz 1,7.5,2024-01-20\n02,Quiz 1,3,\n01,Course total,9,2024-01-21\n',
  'outcomes.csv': 'student_id,course,final grade,withdrawal date\n01,A,80,\n02,A,70,2024-01-18\n03,A,20,\n',
  'roster.csv':
    'student_id,course,role,gender,last access\n01,A,student,F,1\n02,A,student,M,2\n03,A,student,F,3\n99,A,teacher,M,4\n',
  'ties.csv': 'from,to,date\n01,02,2024-01-17\n',
  'mapping.yaml': 'passMark: 50',
};
const clean = importInto(null, FILES);

describe('plain files', () => {
  it('with obvious headers need no word on their columns', async () => {
    const { learners, ...course } = contentOf(await clean).A;
    expect(course).toEqual({ start: '2024-01-15', end: 14, observedUntil: 14 });
    expect(Object.keys(learners)).toEqual(['01', '02', '03']);
    expect(learners).toMatchObject({
      '01': {
        outcome: 'Pass',
        events: ['0 video x2', '12 post x1'],
        submissions: [{ assessment: 'Quiz 1', day: 5, score: 7.5 }],
        attributes: [{ name: 'gender', value: 'F', protected: true }],
        ties: [{ to: '02', day: 2 }],
      },
      '02': { outcome: 'Withdrawn', withdrawnDay: 3, events: ['1 ponder x1'], submissions: [] },
      '03': { outcome: 'Fail', events: [] },
    });
    expect(skipsOf(await clean, 'events.csv')).toEqual({ 'the person is on no roster': 1 });
  });

  it('give the same in every form that they are saved in', async () => {
    const folder = newFolder();
    await Stage.with(folder, (stage) =>
      stage.run(
        `COPY (SELECT '01' AS "from", '02' AS "to", DATE '2024-01-17' AS date) TO '${folder}/ties.parquet'`,
      ),
    );
    const workbook = writeWorkbook([
      {
        sheet: 'Dates',
        data: [
          ['Term dates'],
          [],
          ['COURSE ', 'Start Date', 'End Date'],
          ['A', new Date('2024-01-15'), new Date('2024-01-28')],
        ],
        dateFormat: 'dd/mm/yyyy',
      },
      {
        sheet: 'Results',
        data: [
          ['Student ID', 'Course', 'Final grade', 'Withdrawn'],
          ['01', 'A', 80],
          ['02', 'A', 70, '18-Jan-24'],
          ['03', 'A', 20],
        ],
      },
    ]);
    const events = [
      {
        student_id: '01',
        timestamp: '2024-01-14T23:30:00-02:00',
        action: 'play_video',
        clicks: 2,
        more: { nested: [1] },
      },
      { student_id: '01', timestamp: 1706349600, action: 'ForumPost' },
      { student_id: '02', timestamp: '1/16/2024 9:00 AM', action: 'Ponder' },
    ];
    const inner = zipSync({
      'events.jsonl.gz': gzipSync(`\ufeff${events.map((each) => JSON.stringify(each)).join('\r\n\r\n')}`),
    });
    const saved = await importInto(null, {
      'mapping.yaml': FILES['mapping.yaml'],
      'all.zip': zipSync({
        'deep/inner.zip': inner,
        'ties.parquet': await readFile(`${folder}/ties.parquet`),
      }),
      'registry.xlsx': await workbook.toBuffer(),
      'marks.csv':
        '\ufeffMarks;;;\r\n;;;\r\nStudent Id;Assessment;Score;Date\r\n01;Quiz 1;7,5;20.01.2024\r\n',
      'roster.tsv': Buffer.from(`\ufeff${FILES['roster.csv'].replaceAll(',', '\t')}`, 'utf16le'),
    });
    expect(contentOf(saved)).toEqual(contentOf(await clean));
  });

  it('may be wide, and a mapping names what is not obvious', async () => {
    const read = await importInto(null, {
      'by type.csv': 'Wer,Tag,video,Seiten\na@example.edu,2024-01-16,3,0\nB@Example.edu,2024-01-17,0,2\n',
      'by day.csv': 'email,2024-01-18,2024-01-19\nb@example.edu,,4\n',
      'marks.csv': 'email,Quiz 1,Quiz 2,Total\na@example.edu,5,6,11\n',
      'mapping.yaml': `
activities: { Seiten: content }
courses: [{ course: A, start: 2024-01-15, marks: { quiz 1: 2024-01-18 } }]
files:
  "by t*": { columns: { learner: Wer, time: Tag } }`,
    });
    const [a, b] = ['a', 'b'].map((name) => hashedKey('test', `${name}@example.edu`));
    expect(contentOf(read).A).toMatchObject({
      observedUntil: 5,
      learners: {
        [a]: { events: ['1 video x3'], submissions: [{ assessment: 'Quiz 1', day: 3, score: 5 }] },
        [b]: { events: ['2 content x2', '4 activity x4'] },
      },
    });
  });

  it("find a row's course from its learner, and read a label of 0 or 1", async () => {
    const read = await importInto(null, {
      'counts.csv': 'enrollment_id,date,access,video\n1,2014-06-02,2,1\n2,2014-07-01,0,5\n',
      'enrolments.csv': 'enrollment_id,course_id,dropout,username\n1,X,1,u\n2,Y,0,\n',
      'date.csv': 'course_id,from,to\nX,2014-06-01,2014-06-03\nY,2014-07-01,2014-07-03\n',
    });
    expect(contentOf(read)).toMatchObject({
      X: {
        end: 3,
        observedUntil: 3,
        learners: { 1: { outcome: 'Dropout', withdrawnDay: null, events: ['1 content x2', '1 video x1'] } },
      },
      Y: {
        observedUntil: 3,
        learners: { 2: { outcome: 'Stayed', result: 'passed', events: ['0 video x5'] } },
      },
    });
  });
});

it('hashes the keys of a table that are names, and its ties find them', async () => {
  const files = { 't.csv': 'Name,x\nAa,1\nBb Two,2\n', 'ties.csv': 'from,to\naa,BB  two\n' };
  const { learners } = contentOf(await importInto(null, files, { key: 'Name' })).all;
  expect(learners[hashedKey('test', 'Aa')].ties).toMatchObject([{ to: hashedKey('test', 'Bb Two') }]);
});

it('numbers the rows of a table as if a line of spaces were not there', async () => {
  const { learners } = contentOf(await importInto(null, { 't.csv': 'x,y\n1,2\n  \n3,4\n' })).all;
  expect(Object.keys(learners)).toEqual(['1', '2']);
});

const zeros = new Uint8Array(65 * 2 ** 20);
const nested = (depth) =>
  depth === 0 ? Buffer.from('x') : zipSync({ [depth === 1 ? 't.csv' : 'in.zip']: nested(depth - 1) });

it.each([
  [
    'an archive that would write outside its folder',
    () => ({ 'x.zip': zipSync({ '../t.csv': Buffer.from('a') }) }),
    /invalid relative path/,
  ],
  ['archives three deep', () => ({ 'x.zip': nested(3) }), /more than 2 archives deep/],
  [
    'a gzip that would fill the disk',
    () => ({ 't.csv.gz': gzipSync(zeros) }),
    /more than 250 times its size/,
  ],
  ['a line of over 1 MB', () => ({ 't.csv': `a,b\n1,2\n3,${'x'.repeat(1_100_000)}\n` }), /Cannot read t.csv/],
  ['a workbook that is none', () => ({ 't.xlsx': 'a,b\n' }), /Cannot read t.xlsx.*whole .xlsx file/],
  ['a cut line of JSON', () => ({ 't.jsonl': '{"a":1}\n{"a":2}\n{"a"' }), /line 3 of t.jsonl/],
  ['a mapping with a wrong word', () => ({ 'mapping.yaml': 'passmark: 5' }), /In mapping.yaml.*passmark/],
  [
    'a mapping of a column that is not there',
    () => ({ 't.csv': 'a,b\n1,2\n', 'mapping.yaml': 'files: {t.csv: {columns: {time: c}}}' }),
    /no column "c"/,
  ],
])('refuses %s', async (_, files, message) => {
  await expect(importInto(null, files())).rejects.toThrow(message);
});
