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

describe('beside a log', () => {
  const base = { 'courses.csv': FILES['courses.csv'], 'events.csv': FILES['events.csv'] };
  const namesIn = (read, key) =>
    contentOf(read)
      .A.learners[key].attributes.map(({ name }) => name)
      .sort();

  it.each([
    'Student number,Course,Date,Reason\n02,A,22/01/2024,Ill\n',
    'Student number,Effective date\n02,22/01/2024\n',
    'Student number,Date,Reason\n02,22/01/2024,Ill\n02,23/01/2024,Moved\n',
  ])('a list with a bare date is refused: %j', async (registry) => {
    await expect(importInto(null, { ...base, 'registry.csv': registry })).rejects.toThrow(
      /registry.csv does not say.*kind: outcomes, columns: { withdrawn: "(Effective d|D)ate" }/,
    );
  });

  it('a list with a bare date withdraws once it is mapped', async () => {
    const read = await importInto(null, {
      ...base,
      'roster.csv': 'student_id,course\n01,A\n02,A\n',
      'registry.csv': 'Student number,Course,Date,Reason\n02,A,22/01/2024,Ill\n',
      'mapping.yaml': 'files: { registry.csv: { kind: outcomes, columns: { withdrawn: Date } } }',
    });
    expect(contentOf(read).A.learners['02']).toMatchObject({ withdrawnDay: 7, attributes: [] });
  });

  const columns = {
    Age: '21',
    Programme: 'Bachelor of Science in Nursing',
    'Entry score': '0.123456789012',
    'Lab group': 'B',
    Notes: 'ill',
    TutorComment: 'ill',
    Exam: '20',
    Quiz1: 'B',
    'Total points': '30',
    Other: 'Depression after mother died',
    Parent: 'bb@example.edu',
    Emergency: '+34 600 123 123',
    Home: '12 High Street',
  };
  const blanks = Array.from(
    { length: 150 },
    (_, row) => `s${row},A${','.repeat(Object.keys(columns).length)}\n`,
  );
  const roster = `student_id,course,${Object.keys(columns)}\n${blanks.join('')}02,A,${Object.values(columns)}\n`;

  it("a roster's remarks, contact details, marks and totals are left out, however far down", async () => {
    const read = await importInto(null, { ...base, 'roster.csv': roster });
    expect(namesIn(read, '02')).toEqual(['Age', 'Entry score', 'Lab group', 'Programme']);
    const reports = read.files.find(({ name }) => name === 'roster.csv').columns;
    for (const name of ['Notes', 'Exam', 'Other'])
      expect(reports.find((each) => each.name === name).note).toMatch(/"attributes" in the mapping/);
  });

  it('the mapping keeps them', async () => {
    const mapping = 'files: { roster.csv: { attributes: [Notes, Exam, Other] } }';
    const read = await importInto(null, { ...base, 'roster.csv': roster, 'mapping.yaml': mapping });
    expect(namesIn(read, '02')).toEqual(['Exam', 'Notes', 'Other']);
  });

  it('a file without headers is only named', async () => {
    const extra = 'Aa One,aa@example.edu,A\nBb Two,bb@example.edu,A\n';
    const { warnings } = await importInto(null, { ...base, 'extra.csv': extra });
    expect(warnings.join()).toContain('extra.csv was not read');
    expect(warnings.join()).not.toMatch(/Aa One|@/);
  });
});

it.each(['roster.csv', 'table.csv'])('tells notes from categories in %s', async (name) => {
  const columns = {
    'Highest education': ['A level or equivalent', 'No formal quals', 'Lower than A level'],
    City: ['Victoria', 'New York'],
    Route: Array(6).fill('Access to higher education course'),
    Contact: ['Emailed Ana'],
    Programme: ['Nursing', 'Nursing', 'Phoned home'],
    Buddy: [...Array(11).fill('none'), 'With Victoria'],
    Extra: ['unwell'],
    Misc: ['Family trouble', 'Money worries', 'Night shifts', ...Array(9).fill('none')],
    Remarks: Array(12).fill('checked'),
  };
  const rows = Array.from({ length: 12 }, (_, row) =>
    [
      row,
      'A',
      row === 0 ? 'Victoria One' : 'Aa Two',
      ...Object.values(columns).map((cells) => cells[row]),
    ].join(),
  );
  const files = { [name]: `student id,course,name,${Object.keys(columns)}\n${rows.join('\n')}\n` };
  const options = name === 'table.csv' ? { key: 'student id', course: 'course' } : { format: 'files' };
  const { learners } = contentOf(await importInto(null, files, options)).A;
  expect(learners[0].attributes.map((each) => each.name).sort()).toEqual([
    'City',
    'Highest education',
    'Route',
  ]);
});

it('reads full-width characters, and counts and times as a spreadsheet formats them', async () => {
  const wide = (text) =>
    text.replace(/[!-+\--~]/g, (char) => String.fromCharCode(char.charCodeAt(0) + 0xfee0));
  const saved = Object.entries(FILES).map(([name, text]) => [
    name,
    name.endsWith('.csv')
      ? text
          .replace(/\n.*/s, wide)
          .replace('ｖｉｄｅｏ,２', 'ｖｉｄｅｏ,2.0E+00')
          .replace(wide('2024-01-27 10:00'), '1.706.349.600')
      : text,
  ]);
  expect(contentOf(await importInto(null, Object.fromEntries(saved)))).toEqual(contentOf(await clean));
});

it('stores no text of an event or a tie', async () => {
  const read = await importInto(null, {
    'events.csv': `student id,timestamp,action,page
1,2024-01-15,Ana Garcia wrote to bb@example.edu,/u?mail=ana@example.edu
1,2024-01-16,Ana Garcia posted a reply,/from/192.0.2.7
1,2024-01-17,bb@example.edu,/search?q=Garcia
2,2024-01-16,ponder,/x
`,
    'ties.csv': 'from,to,date,type\n1,2,2024-01-16,Ana Garcia asked for help\n',
  });
  const { learners } = contentOf(read).all;
  expect(learners[1].events.map((event) => event.replace(/anon-\w{20}/, 'HASH'))).toEqual([
    '0 activity HASH x1',
    '1 post HASH x1',
    '2 activity HASH x1',
  ]);
  expect(learners[1].ties).toHaveLength(1);
  expect(learners[2].events).toEqual(['1 ponder /x x1']);
  expect(JSON.stringify([read.courses, read.files, read.warnings])).not.toMatch(/garcia|example|192\.0/i);
});

it.each([
  ['id,email', '1,c@example.edu'],
  ['id,user', '1,3'],
  ['id,username', '1,3'],
  ['id,room', '3,x'],
])('finds the person of events and marks headed %s', async (header, cells) => {
  const read = await importInto(null, {
    'roster.csv': 'student id,email,course\n1,a@example.edu,X\n3,c@example.edu,X\n',
    'events.csv': `${header},timestamp,action\n${cells},2024-01-15,ponder\n`,
    'marks.csv': `${header},assessment,score,date\n${cells},Quiz,5,2024-01-15\n`,
  });
  expect(contentOf(read).X.learners).toMatchObject({
    1: { events: [], submissions: [] },
    3: { events: ['0 ponder x1'], submissions: [{ score: 5 }] },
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
