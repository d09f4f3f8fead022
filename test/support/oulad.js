// Made-up data in OULAD's format.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Random } from '../../src/numeric/random.ts';
import { newFolder } from './scratch.js';

const COURSE = { code_module: 'AAA', code_presentation: '2013J' };

/** Each file's columns, with the value of a row that does not give its own. */
const DEFAULTS = {
  courses: { ...COURSE, module_presentation_length: 70 },
  vle: { id_site: 1, ...COURSE, activity_type: 'homepage', week_from: '', week_to: '' },
  assessments: { ...COURSE, id_assessment: 1, assessment_type: 'TMA', date: 20, weight: 100 },
  studentInfo: {
    ...COURSE,
    id_student: 1,
    gender: 'F',
    region: 'Wales',
    highest_education: 'A Level or Equivalent',
    imd_band: '20-30%',
    age_band: '0-35',
    num_of_prev_attempts: 0,
    studied_credits: 60,
    disability: 'N',
    final_result: 'Pass',
  },
  studentRegistration: { ...COURSE, id_student: 1, date_registration: -30, date_unregistration: '' },
  studentAssessment: { id_assessment: 1, id_student: 1, date_submitted: 18, is_banked: 0, score: 70 },
  studentVle: { ...COURSE, id_student: 1, id_site: 1, date: 0, sum_click: 1 },
};

export function asReleased(rows) {
  return rows
    .map((cells) => `${cells.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(',')}\r\n`)
    .join('');
}

/** Writes the seven files into a new folder. A file that `tables` leaves out gets one default row. */
export async function writeOulad(tables = {}, format = asReleased) {
  const folder = newFolder();
  for (const [name, defaults] of Object.entries(DEFAULTS)) {
    const rows = (tables[name] ?? [{}]).map((row) =>
      Object.keys(defaults).map((column) => row[column] ?? defaults[column]),
    );
    await writeFile(path.join(folder, `${name}.csv`), format([Object.keys(defaults), ...rows], name));
  }
  return folder;
}

export function joinTables(...all) {
  return Object.fromEntries(
    Object.keys(DEFAULTS).map((name) => [name, all.flatMap((tables) => tables[name] ?? [])]),
  );
}

/** One run of a course, in which every third learner is less active and fails. */
export function courseTables({
  key = 'AAA-2013J',
  learners = 60,
  firstLearner = 1,
  length = 70,
  until = 70,
  kinds = ['homepage', 'quiz', 'forumng'],
  outcomeOf = (index) => (index % 3 === 0 ? 'Fail' : 'Pass'),
  weight = 100,
} = {}) {
  const [code_module, code_presentation] = key.split('-');
  const course = { code_module, code_presentation };
  const random = new Random(key);
  const people = Array.from({ length: learners }, (_, index) => ({
    ...course,
    id_student: firstLearner + index,
  }));
  const vle = kinds.map((activity_type) => ({
    ...course,
    id_site: `${key}-${activity_type}`,
    activity_type,
  }));
  const days = Array.from({ length: until }, (_, day) => day);
  return {
    courses: [{ ...course, module_presentation_length: length }],
    vle,
    assessments: [{ ...course, id_assessment: key, weight }],
    studentInfo: people.map((person, index) => ({ ...person, final_result: outcomeOf(index) })),
    studentRegistration: people.map((person) => ({ ...person })),
    studentAssessment: people.map(({ id_student }) => ({ id_assessment: key, id_student })),
    studentVle: people.flatMap((person, index) =>
      days.flatMap((date) =>
        vle.flatMap(({ id_site }) =>
          random.chance(index % 3 === 0 ? 0.05 : 0.25)
            ? { ...person, id_site, date, sum_click: 1 + random.integer(9) }
            : [],
        ),
      ),
    ),
  };
}
