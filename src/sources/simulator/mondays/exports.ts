// Writes the folders that an analyst would have on two Mondays in a row, in Moodle's formats and with their quirks.
import { createWriteStream } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Options, stringify } from 'csv-stringify';
import writeWorkbook from 'write-excel-file/node';
import { stringify as toYaml } from 'yaml';
import { dateOfDay } from '../../../domain/calendar.ts';
import { messageOf, UserError } from '../../../domain/errors.ts';
import { groupBy } from '../../../domain/group-by.ts';
import { Random } from '../../../numeric/random.ts';
import { mean } from '../../../numeric/statistics.ts';
import { PASS_MARK } from '../behavior.ts';
import type { Simulation } from '../options.ts';
import { type History, historyOf, itemsOf, type LogRow, timeOf } from './history.ts';
import { fullNameOf, namesakesOf, type SiteCourse, siteOf } from './site.ts';

/** The days of this term on which the files are downloaded, at dawn. */
const MONDAYS = [35, 42];
const LIMITS = { fewestDays: 56, mostDays: 300, mostLearners: 50_000, fewestInACourse: 5 };
const LOG_HEADER = [
  'Time',
  'User full name',
  'Affected user',
  'Event context',
  'Component',
  'Event name',
  'Description',
  'Origin',
  'IP address',
];

type Cell = string | number | Date;
type Course = SiteCourse & History;

/** Returns the two folders. `planted.csv` beside them names the students who were made to be at risk. */
export async function writeMondays(simulation: Simulation, out: string): Promise<string[]> {
  requireFit(simulation);
  const folders = MONDAYS.map((_, index) => path.join(out, `monday-${index + 1}`));
  for (const folder of folders) await makeEmpty(folder);
  const random = new Random(simulation.seed);
  const courses = siteOf(simulation).map((course, index) => {
    const { log, marks } = historyOf(course, random.fork(index));
    return { ...course, log, marks };
  });
  const running = courses.filter(({ isRunning }) => isRunning);
  const log = courses.flatMap((course) => course.log).sort((a, b) => b.time - a.time);

  for (const [index, day] of MONDAYS.entries()) {
    const [folder, now] = [folders[index], timeOf(running[0], day, 6)];
    const since = index === 0 ? 0 : timeOf(running[0], MONDAYS[0] - 1);
    await writeLog(
      folder,
      log.filter(({ time }) => time >= since && time < now),
      now,
    );
    for (const [position, course] of running.entries()) await writeGradebook(folder, course, now, position);
    await writeWithdrawals(folder, index === 0 ? courses : running, now);
  }
  await writeOnce(folders[0], courses);
  const planted = running.flatMap(({ code, students }) =>
    students.flatMap((student) => (student.planted ? [[code, student.number, student.planted]] : [])),
  );
  await writeCsv(path.join(out, 'planted.csv'), [['course', 'student number', 'how'], ...planted]);
  return folders;
}

function requireFit({ days, learners, subjects }: Simulation): void {
  const { fewestDays, mostDays, mostLearners, fewestInACourse } = LIMITS;
  const fewestLearners = 2 * subjects * fewestInACourse;
  if (days >= fewestDays && days <= mostDays && learners >= fewestLearners && learners <= mostLearners)
    return;
  throw new UserError(
    'BAD_USER_INPUT',
    `With --out, --days must be from ${fewestDays} to ${mostDays}, and --learners from ${fewestLearners} to ${mostLearners}.`,
  );
}

async function makeEmpty(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    if ((await readdir(folder)).length > 0) throw new Error('it holds files already');
  } catch (error) {
    throw new UserError(
      'BAD_USER_INPUT',
      `Cannot write to ${folder}: ${messageOf(error)}. Choose another folder for --out.`,
    );
  }
}

/** What only the first Monday has: last year's gradebooks, a participants list, and what the analyst writes. */
async function writeOnce(folder: string, courses: Course[]): Promise<void> {
  const lastYear = path.join(folder, 'last year');
  await mkdir(lastYear);
  for (const [position, course] of courses.filter(({ isRunning }) => !isRunning).entries())
    await writeGradebook(lastYear, course, timeOf(course, course.end + 20, 9), position + 1);

  const { id, students, teacher } = courses[courses.length - 1];
  await writeCsv(path.join(folder, `courseid_${id}_participants.csv`), [
    ['First name', 'Last name', 'ID number', 'Email address', 'Groups'],
    ...[{ ...teacher, number: '' }, ...students].map(({ firstName, lastName, number, email }) => [
      firstName,
      lastName,
      number,
      email,
      '',
    ]),
  ]);
  await writeCsv(path.join(folder, 'overrides.csv'), [
    ['same as', 'moodle id', 'name'],
    ...namesakesOf(courses).map((student) => [student.number, student.id, fullNameOf(student)]),
  ]);
  const mapping = {
    passMark: PASS_MARK,
    noGrade: 'fail',
    dateOrder: 'day-first',
    store: ['names'],
    courses: courses.map((course) => ({
      course: course.code,
      id: course.id,
      start: course.start,
      end: dateOfDay(course, course.end - 1),
    })),
  };
  await writeFile(path.join(folder, 'mapping.yaml'), toYaml(mapping));
}

function writeLog(folder: string, log: LogRow[], now: number): Promise<void> {
  function* rows() {
    yield LOG_HEADER;
    for (const { time, cells } of log) {
      const [year, month, day, hour, minute] = partsOf(time);
      yield [
        `${Number(day)}/${month}/${year.slice(2)}, ${hour}:${minute}`,
        ...cells,
        'web',
        `192.0.2.${cells[0].length}`,
      ];
    }
  }
  return writeCsv(path.join(folder, `logs_${stampOf(now, '-')}.csv`), rows(), { bom: true });
}

/** By turns a workbook, and plain text with semicolons and decimal commas. */
async function writeGradebook(folder: string, course: Course, now: number, position: number): Promise<void> {
  const items = itemsOf(course).map(({ component, name }) => `${component}: ${name}`);
  const given = groupBy(
    course.marks.filter(({ time }) => time < now),
    ({ student }) => student,
  );
  const rows: Cell[][] = course.students.map((student) => {
    const { firstName, lastName, number, email, fate } = student;
    const marks = given.get(student) ?? [];
    const scores = items.map((header) => marks.find(({ item }) => item === header)?.score ?? '-');
    const isFinal = !course.isRunning && fate.withdrawnDay === null && !student.isSilent;
    const interim = marks.length > 0 ? Number(mean(marks.map(({ score }) => score)).toFixed(2)) : '-';
    const feedback = marks.length > 0 ? `Well argued, ${firstName}.` : '';
    return [
      firstName,
      lastName,
      number,
      '',
      '',
      email,
      ...scores,
      feedback,
      isFinal ? fate.grade : interim,
      String(now / 1000),
    ];
  });
  const header = [
    ...['First name', 'Last name', 'ID number', 'Institution', 'Department', 'Email address'],
    ...items.map((item) => `${item} (Real)`),
    ...[`${items.at(-1)} (Feedback)`, 'Course total (Real)', 'Last downloaded from this course'],
  ];
  const stem = path.join(folder, `${course.code} Grades`);
  if (position % 2 === 0) return writeWorkbook([header, ...rows]).toFile(`${stem}.xlsx`);
  return writeCsv(`${stem}-${stampOf(now, '_')}-semicolon_separated.csv`, [header, ...rows], {
    delimiter: ';',
    cast: { number: (value) => value.toFixed(2).replace('.', ',') },
  });
}

/** The registry's own spreadsheet: a title, an empty row, real dates, and a column of free text. */
function writeWithdrawals(folder: string, courses: Course[], now: number): Promise<void> {
  const rows = courses.flatMap((course) =>
    course.students.flatMap(({ number, fate: { withdrawnDay } }): Cell[][] =>
      withdrawnDay !== null && timeOf(course, withdrawnDay + 1) <= now
        ? [
            [
              number,
              course.code,
              new Date(timeOf(course, withdrawnDay)),
              `Told the office on day ${withdrawnDay}`,
            ],
          ]
        : [],
    ),
  );
  const top = [['Registry: withdrawals'], [], ['Student Number', 'Course Code', 'Withdrawal Date', 'Reason']];
  return writeWorkbook([...top, ...rows], { dateFormat: 'dd/mm/yyyy' }).toFile(
    path.join(folder, 'withdrawals.xlsx'),
  );
}

function writeCsv(file: string, rows: Iterable<Cell[]>, options: Options = {}): Promise<void> {
  return pipeline(rows, stringify(options), createWriteStream(file));
}

function partsOf(time: number): string[] {
  return new Date(time).toISOString().split(/\D/);
}

function stampOf(time: number, separator: string): string {
  const parts = partsOf(time);
  return parts.slice(0, 3).join('') + separator + parts.slice(3, 5).join('');
}
