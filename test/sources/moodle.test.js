import { describe, expect, it } from 'vitest';
import { hashedKey } from '../../src/domain/learner-key.ts';
import { parseMapping } from '../../src/sources/mapping.ts';
import { contentOf, importInto, lines, LOG_HEADER, logRow, skipsOf } from '../support/exports.js';

const unix = (time) => Date.parse(`${time}Z`) / 1000;
const viewed = (user, course = 5) => `The user with id '${user}' viewed the course with id '${course}'.`;
const opened = (user, module) =>
  `The user with id '${user}' viewed the 'resource' activity with course module id '${module}'.`;
const graded = (user) =>
  `The user with id '2' has graded the submission '1' for the user with id '${user}' for the assignment with course module id '70'.`;
const ESSAY = { context: 'Assignment: Essay' };
const FORUM = "in the forum with course module id '80'.";

const MAPPING = `passMark: 50
dateOrder: day-first
courses:
  - { course: BIO, id: 5, start: 2024-01-15, end: 2024-02-11 }`;

function gradebook(downloaded, rows) {
  return lines(
    'First name,Last name,ID number,Email address,Assignment: Essay (Real),Assignment: Essay (Feedback),Oral (Real),Part one total (Real),Course total (Real),Last downloaded from this course',
    rows.map(
      ([name, id, essay, total]) =>
        `${name.replace(' ', ',')},${id},${name.replace(' ', '.')}${id}@example.edu,${essay},Private words,7,3,${total},${unix(downloaded)}`,
    ),
  );
}

const FIRST = {
  'mapping.yaml': MAPPING,
  'BIO Grades.csv': gradebook('2024-01-29T08:00', [
    ['Aa One', '001', 40, 40],
    ['Bb Two', '002', '-', '-'],
    ['Cc Three', '', '-', '-'],
  ]),
  'log1.csv': lines(
    LOG_HEADER,
    logRow('28/01/24, 10:00', 'Tt Teacher', graded(11), { ...ESSAY, affected: 'Aa One' }),
    logRow('28/01/24, 09:59', 'Tt Teacher', viewed(2)),
    logRow('20/01/24, 09:00', 'Bb Two', opened(12, 99)),
    logRow(
      '16/01/24, 09:16',
      'Bb Two',
      `The user with id '12' has created the discussion with id '3' ${FORUM}`,
    ),
    logRow('16/01/24, 09:15', 'Bb Two', viewed(12)),
    logRow('15/01/24, 09:15', 'Aa One', opened(11, 60), { context: 'File: Slides' }),
    logRow('15/01/24, 09:15', 'Aa One', viewed(11)),
    logRow('15/01/24, 09:14', 'Aa One', viewed(11, 6), { context: 'Course: Other' }),
  ),
  'withdrawals.csv': 'Student number,Date,Reason\n002,22 January 2024,Private words\n',
};

const SECOND = {
  'BIO Grades (1).csv': gradebook('2024-02-13T08:00', [
    ['Aa One', '001', 65, 65],
    ['Bb Two', '002', '-', 90],
    ['Cc Three', '', '-', 10],
  ]),
  'log2.csv': lines(
    LOG_HEADER,
    logRow('11/02/24, 09:00', 'Aa One', opened(11, 60), { context: 'File: Slides' }),
    logRow(
      '30/01/24, 09:00',
      'Aa One',
      `The user with id '11' has created the post with id '9' in the discussion with id '3' ${FORUM}`,
    ),
    logRow('28/01/24, 10:00', 'Tt Teacher', graded(11), { ...ESSAY, affected: 'Aa One' }),
    logRow('28/01/24, 09:59', 'Tt Teacher', viewed(2)),
  ),
};

const SILENT = hashedKey('test', 'cc.three@example.edu');
const first = importInto(null, FIRST);

describe('a first Monday', () => {
  it('enrolls the gradebook, silent or not, and no teacher', async () => {
    const { learners, ...course } = contentOf(await first).BIO;
    expect(course).toEqual({ start: '2024-01-15', end: 28, observedUntil: 14 });
    expect(Object.keys(learners)).toEqual(['001', '002', SILENT]);
    expect(learners['001'].events).toEqual(['0 content module-60 x1', '0 navigation x1']);
    expect(learners['002']).toMatchObject({ withdrawnDay: 7, outcome: null, grade: null });
  });

  it('dates a mark from its grading, and leaves out totals and undated marks', async () => {
    const { submissions, grade } = contentOf(await first).BIO.learners['001'];
    expect(submissions).toEqual([{ assessment: 'Assignment: Essay', day: 13, score: 40, banked: false }]);
    expect(grade).toBeNull();
    expect((await first).files[0].notes).toEqual([expect.stringContaining('3 marks with no date, of Oral.')]);
  });

  it('accounts for every row that it leaves out', async () => {
    expect(skipsOf(await first, 'log1.csv')).toEqual({
      "it is the work of a teacher or of Moodle, not a learner's activity": 1,
      'its module could not be placed in a course': 1,
      'its course has no gradebook or roster': 1,
      'the person is staff': 1,
    });
    expect((await first).files[1].notes[0]).toContain('1 (25.0%) could not be placed');
  });

  it('keeps no name, address or free text, in its memory either', async () => {
    expect(JSON.stringify(await first)).not.toMatch(/Three|example\.edu|192\.0\.2|Private/i);
    expect((await first).memory.join()).not.toContain('"001"');
  });

  it('says all that is missing, and drafts a mapping', async () => {
    const drafts = {};
    await expect(importInto(null, { ...FIRST, 'mapping.yaml': '' }, {}, { drafts })).rejects.toThrow(
      /start and end of BIO.*"passMark".*"id" of BIO.*5 \(Biology\)/,
    );
    expect(parseMapping(drafts.mapping, 'draft').courses).toContainEqual({
      course: '5',
      id: '5',
      name: 'Biology',
      start: '2024-01-15',
    });
  });
});

describe('a later Monday', () => {
  it('needs only the newer files, and equals one import of everything', async () => {
    const weekly = contentOf(await importInto(await first, SECOND));
    expect(weekly).toEqual(contentOf(await importInto(null, { ...FIRST, ...SECOND })));
    expect(weekly.BIO.observedUntil).toBe(28);
    expect(weekly.BIO.learners).toMatchObject({
      '001': {
        outcome: 'Pass',
        grade: 65,
        submissions: [{ day: 13, score: 65 }],
        ties: [{ to: '002', layer: 'forum', day: 15 }],
      },
      '002': { outcome: 'Withdrawn', withdrawnDay: 7, grade: null },
      [SILENT]: { outcome: 'Fail' },
    });
  });

  it('changes nothing with the same files', async () => {
    expect(contentOf(await importInto(await first, FIRST))).toEqual(contentOf(await first));
  });

  it('warns of a gap, makes no outcome of an interim total, and gives no deleted learner a new key', async () => {
    const { courses, ...rest } = await first;
    const without = [
      { ...courses[0], enrollments: courses[0].enrollments.filter(({ learner }) => learner !== '002') },
    ];
    const later = await importInto(
      { ...rest, courses: without },
      {
        'BIO Grades.csv': FIRST['BIO Grades.csv'].replace(',002,', ',,'),
        'log.csv': lines(LOG_HEADER, logRow('11/02/24, 09:00', 'Renamed One', viewed(11))),
      },
    );
    expect(later.warnings).toContainEqual(
      expect.stringContaining('No log covers 2024-01-29 to 2024-02-10 in BIO'),
    );
    const { learners } = contentOf(later).BIO;
    expect(Object.keys(learners)).toEqual(['001', SILENT]);
    expect(learners['001']).toMatchObject({
      outcome: null,
      events: expect.arrayContaining(['27 navigation x1']),
    });
  });

  it('refuses a start that has moved', async () => {
    const moved = { ...SECOND, 'mapping.yaml': MAPPING.replace('01-15', '01-16') };
    await expect(importInto(await first, moved)).rejects.toThrow('BIO is stored with the start 2024-01-15');
  });
});

describe('namesakes', () => {
  const log = lines(
    '\ufeffHora,Nombre completo del usuario,Usuario afectado,Contexto del evento,Componente,Nombre evento,Descripción,Origen,Dirección IP',
    logRow('17/01/24, 09:00', 'Nn Same', viewed(21)),
    logRow('16/01/24, 09:00', '-', viewed(0)),
    logRow('15/01/24, 09:00', 'Nn Same', viewed(22)),
    logRow('15/01/24, 08:00', 'Aa One', viewed(11)),
  );
  const files = {
    'log.csv': log,
    'mapping.yaml': `${MAPPING}\nstore: [names]`,
    'courseid_5_participants.csv':
      'Nombre,Apellido(s),Número de ID,Dirección de correo\nNn,Same,7,\nNn,Same,8,\nAa,One,9,\nTt,Teacher,,t@example.edu\n',
  };

  it('stay two people in a Spanish log, whose row without a user is counted', async () => {
    const read = await importInto(null, { 'log.csv': log });
    expect(Object.keys(contentOf(read)[5].learners)).toEqual(['moodle-11', 'moodle-21', 'moodle-22']);
    expect(skipsOf(read, 'log.csv')).toEqual({ 'nobody was logged in': 1 });
  });

  it('are never guessed, but listed for the override file, which settles them', async () => {
    const drafts = {};
    const unsettled = await importInto(null, files, {}, { drafts });
    expect(skipsOf(unsettled, 'log.csv')['it could be more than one person']).toBe(2);
    expect(drafts.overrides[1]).toEqual([
      '',
      '',
      '',
      '21',
      'Nn Same',
      'BIO',
      'ambiguous',
      '7 or 8',
      'row 1 of log.csv',
    ]);

    const filled = drafts.overrides.map((row, index) => (index === 1 ? row.with(0, '8') : row).join());
    const settled = await importInto(null, { ...files, 'overrides.csv': lines(filled) });
    expect(contentOf(settled).BIO.learners).toMatchObject({
      7: { events: ['0 navigation x1'] },
      8: { events: ['2 navigation x1'] },
    });
    expect(settled.learners.map(({ name }) => name)).toEqual(['Nn Same', 'Nn Same', 'Aa One']);
  });
});

it('reads the logstore with a table of users, in the zone of the mapping, and splits a reused course', async () => {
  const row = (time, user, name, module, other = '\\N', related = '\\N', object = 1) =>
    [
      name,
      object,
      module ? 70 : 50,
      module ?? 5,
      user,
      5,
      related,
      `"${other.replaceAll('"', '""')}"`,
      unix(time),
      '192.0.2.7',
    ].join();
  const read = await importInto(null, {
    'mapping.yaml': `timezone: Asia/Tokyo\n${MAPPING}\n  - { course: BIO, id: 5, start: 2023-01-16, end: 2023-02-12 }`,
    'BIO Grades.csv': FIRST['BIO Grades.csv'],
    'old roster.csv': 'student id,course,enrolled\n001,BIO,2022-11-01\n',
    'users.csv': 'id,username,idnumber,email\n11,aa,001,aa@example.edu\n',
    'store.csv': lines(
      'eventname,objectid,contextlevel,contextinstanceid,userid,courseid,relateduserid,other,timecreated,ip',
      row('2023-01-17T01:00', 11, '\\core\\event\\course_viewed'),
      row('2024-01-15T16:00', 11, '\\mod_quiz\\event\\attempt_submitted', 61),
      row(
        '2024-01-16T01:00',
        2,
        '\\core\\event\\grade_item_created',
        null,
        'a:1:{s:8:"itemname";s:4:"Oral";}',
        '\\N',
        44,
      ),
      row('2024-01-20T01:00', 2, '\\core\\event\\user_graded', null, '{"itemid":"44","finalgrade":7}', 11),
    ),
  });
  const content = contentOf(read);
  expect(content['BIO-2023-01-16'].learners['001']).toMatchObject({
    events: ['1 navigation x1'],
    registeredDay: -76,
  });
  expect(content['BIO-2024-01-15'].learners['001']).toMatchObject({
    events: ['1 submission module-61 x1'],
    submissions: [{ assessment: 'Oral', day: 5, score: 7 }],
  });
});

describe('files that could mislead', () => {
  const log = (...rows) => lines(LOG_HEADER, rows);
  const visit = (date, name = 'Aa One', user = 11) => logRow(`${date}, 09:00`, name, viewed(user));
  const grades = (downloaded, rows, columns = 'Course total (Real)') =>
    lines(
      `First name,Last name,ID number,Email address,${columns},Last downloaded from this course`,
      rows.map(
        ([name, id, cells]) =>
          `${name},One,${id},${name}@example.edu,${cells},${unix(`${downloaded}T08:00`)}`,
      ),
    );
  const both = (downloaded, ids = ['001', '002']) =>
    grades(downloaded, [
      ['Aa', ids[0], 80],
      ['Bb', ids[1], 70],
    ]);
  const running = {
    'mapping.yaml': MAPPING,
    'BIO Grades.csv': both('2024-01-29'),
    'log.csv': log(visit('28/01/24'), visit('15/01/24')),
  };
  const ended = {
    ...running,
    'BIO Grades.csv': both('2024-02-13'),
    'log2.csv': log(visit('11/02/24'), visit('28/01/24')),
  };
  const learnersOf = (read) => contentOf(read).BIO.learners;

  it.each(['Course,Date\n001,BIO,20/01/2023', 'Date\n001,20/11/2024'])(
    'skips a withdrawal of another run: %j',
    async (rows) => {
      const read = await importInto(null, { ...ended, 'withdrawals.csv': `Student number,${rows}\n` });
      expect(learnersOf(read)['001']).toMatchObject({ outcome: 'Pass', withdrawnDay: null });
      expect(skipsOf(read, 'withdrawals.csv')).toEqual({
        "the withdrawal lies outside the course's dates": 1,
      });
    },
  );

  it('refuses the gradebook of another run, but not a late download of this one', async () => {
    const other = (date) => ({ 'BIO Grades (1).csv': grades(date, [['Nn', '901', 12]]) });
    await expect(importInto(null, { ...running, ...other('2023-02-20') })).rejects.toThrow(
      'of an earlier run',
    );
    const next = { ...other('2025-01-29'), 'log3.csv': log(visit('28/01/25', 'Nn One', 31)) };
    await expect(importInto(null, { ...ended, ...next })).rejects.toThrow('of a later run');
    await expect(importInto(await importInto(null, ended), other('2025-01-29'))).rejects.toThrow(
      'of a later run',
    );
    const late = { ...ended, 'BIO Grades.csv': both('2025-01-29'), 'log3.csv': log(visit('28/01/25')) };
    expect(learnersOf(await importInto(null, late))['001'].outcome).toBe('Pass');
  });

  it('takes the course total wherever it stands, and asks where there is none', async () => {
    const read = (columns, mapping = '') =>
      importInto(null, {
        ...ended,
        'mapping.yaml': MAPPING + mapping,
        'BIO Grades.csv': grades('2024-02-13', [['Aa', '001', '80,9']], columns),
      });
    expect(learnersOf(await read('Course total (Real),Labs total (Real)'))['001'].grade).toBe(80);
    const unclear = await read('Sum (Real),Oral (Real)');
    expect(learnersOf(unclear)['001']).toMatchObject({ grade: null, outcome: null });
    expect(unclear.warnings.join()).toContain('columns: { grade');
    const told = await read(
      'Sum (Real),Oral (Real)',
      "\nfiles: { 'BIO*': { columns: { grade: Sum (Real) } } }",
    );
    expect(learnersOf(told)['001'].grade).toBe(80);
  });

  it('makes no double of someone whose id lost its zeros', async () => {
    const read = await importInto(await importInto(null, running), {
      'BIO Grades.csv': both('2024-02-05', [1, 2]),
    });
    expect(Object.keys(learnersOf(read))).toEqual(['001', '002']);
    expect(read.warnings.join()).toContain('2 people are not told apart');
  });

  it.each(['Course,Date\n002,BIO,', 'Course\n002,BIO'])('counts an undated withdrawal: %j', async (rows) => {
    const read = await importInto(null, { ...running, 'withdrawals.csv': `Student number,${rows}\n` });
    expect(learnersOf(read)).toMatchObject({ '001': { withdrawnDay: null }, '002': { withdrawnDay: 13 } });
  });

  it.each([
    {},
    {
      'courseid_5_participants.csv':
        'First name,Last name,Email address\nAa,One,a@example.edu\nTt,Teacher,t@example.edu\n',
    },
  ])('remembers a teacher who grades nothing in the second week: %#', async (list) => {
    const grading = logRow('20/01/24, 10:00', 'Tt Teacher', graded(11), { ...ESSAY, affected: 'Aa One' });
    const before = await importInto(null, {
      ...list,
      'mapping.yaml': MAPPING,
      'log.csv': log(grading, visit('20/01/24'), logRow('20/01/24, 09:59', 'Tt Teacher', viewed(2))),
    });
    const read = await importInto(before, {
      ...list,
      'log.csv': log(visit('22/01/24', 'Tt Teacher', 2), visit('21/01/24')),
    });
    expect(Object.keys(learnersOf(read))).toHaveLength(1);
    expect(read.memory.join()).not.toMatch(/teacher/i);
  });

  it.each([
    ['5,90', ['Quiz: Unit 1']],
    ['-,90', []],
  ])('lends no date to an item of the same name: %s', async (cells, dated) => {
    const attempt =
      "The user with id '11' has submitted the attempt with id '1' for the quiz with course module id '61'.";
    const read = await importInto(null, {
      ...running,
      'BIO Grades.csv': grades(
        '2024-01-29',
        [['Aa', '001', cells]],
        'Quiz: Unit 1 (Real),Workshop: Unit 1 (Real)',
      ),
      'log.csv': log(
        logRow('16/01/24, 09:05', 'Aa One', attempt, { context: 'Quiz: Unit 1' }),
        visit('16/01/24'),
      ),
    });
    expect(learnersOf(read)['001'].submissions.map(({ assessment }) => assessment)).toEqual(dated);
  });

  const listOf = (header, ...rows) => lines(`student id,course${header}`, ...rows);
  const lastYear = listOf(
    '',
    ['001', '901', '902', '903', '904'].map((id) => `${id},BIO`),
  );
  const busy = {
    ...running,
    'log.csv': log(visit('28/01/24'), visit('16/01/24', 'Bb One', 12), visit('15/01/24', 'Cc One', 13)),
  };

  it("refuses last year's roster, though one of its learners repeats the course", async () => {
    await expect(importInto(null, { ...busy, 'roster.csv': lastYear })).rejects.toThrow(
      /roster.csv may be of another run of BIO: it lists 5 learners of whom only 1 .*"run: 2024-01-15"/,
    );
    const later = { 'roster.csv': listOf('', '901,BIO', '902,BIO') };
    await expect(importInto(await first, later)).rejects.toThrow('of whom none took part');
    const twoYears = listOf(',enrolled', '001,BIO,2024-01-10', '002,BIO,2024-01-10', '901,BIO,2023-01-10');
    await expect(importInto(null, { ...running, 'roster.csv': twoYears })).rejects.toThrow(
      'lists 1 learner of',
    );
  });

  it.each([
    ['2023-01-16', 2],
    ['2024-01-15', 6],
  ])('takes the word of the mapping that a roster is of the run of %s', async (run, count) => {
    const mapping = `${MAPPING}\nfiles: { roster.csv: { run: ${run} } }`;
    const read = await importInto(null, { ...busy, 'roster.csv': lastYear, 'mapping.yaml': mapping });
    expect(Object.keys(learnersOf(read))).toHaveLength(count);
  });

  it('enrolls silent latecomers whose roster has their dates', async () => {
    const read = await importInto(await first, { 'roster.csv': listOf(',enrolled', '901,BIO,2024-01-25') });
    expect(learnersOf(read)['901']).toMatchObject({ registeredDay: 10 });
  });

  it.each([
    ['is not known', '', 'item'],
    ['is a category', "\nfiles: { 'BIO*': { columns: { grade: Kurssi (Real) } } }", 'category'],
  ])('makes no mark of a total in another language that %s', async (_, mapping, type) => {
    const named = (item, kind, name) => [
      `The user with id '2' updated a grade item with id '${item}' of type '${kind}' and name '${name}' in the course with the id '5'.`,
      `The user with id '2' updated the grade with id '1' for the user with id '11' for the grade item with id '${item}'.`,
    ];
    const gradings = [...named(7, 'mod', 'Essee'), ...named(8, type, 'Osa 1')].map((description) =>
      logRow('20/01/24, 10:00', 'Tt Teacher', description, { affected: 'Aa One' }),
    );
    const read = await importInto(null, {
      'mapping.yaml': MAPPING + mapping,
      'BIO Grades.csv': grades(
        '2024-01-29',
        [['Aa', '001', '5,6,7']],
        'Tehtävä: Essee (Real),Osa 1 (Real),Kurssi (Real)',
      ),
      'log.csv': log(visit('28/01/24'), ...gradings),
    });
    expect(learnersOf(read)['001'].submissions.map(({ assessment }) => assessment)).toEqual([
      'Tehtävä: Essee',
    ]);
  });

  it('keeps one person whose id number comes late, and that number', async () => {
    const before = await importInto(null, { ...running, 'BIO Grades.csv': both('2024-01-29', ['', '002']) });
    const read = await importInto(before, { 'BIO Grades.csv': both('2024-02-05') });
    expect(Object.keys(learnersOf(read))).toHaveLength(2);
    expect(read.learners).toContainEqual(
      expect.objectContaining({ key: hashedKey('test', 'aa@example.edu'), studentNumber: '001' }),
    );
  });
});
