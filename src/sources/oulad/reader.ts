// The Open University Learning Analytics Dataset. docs/importing.md says what each file becomes.
import { UserError } from '../../domain/errors.ts';
import { SECONDS_PER_DAY } from '../../domain/event-log.ts';
import { listOf } from '../../domain/wording.ts';
import { loadCsv } from '../csv.ts';
import type { InputFile } from '../input-files.ts';
import { csvNameOf } from '../sheets.ts';
import type { Source } from '../source.ts';
import { literal } from '../sql.ts';
import type { Stage } from '../stage.ts';
import { NOT_ENROLLED } from '../validation.ts';
import { FILES } from './files.ts';

const FILE_NAMES = Object.keys(FILES).map((name) => `${name}.csv`);
const COURSE = `code_module || '-' || code_presentation`;
const ENROLLMENT_KEY = ['code_module', 'code_presentation', 'id_student'];

const LATEST_CLICK_AFTER_END = 60;

const ATTRIBUTES = [
  { name: 'gender', protected: true, ordered: false },
  { name: 'region', protected: true, ordered: false },
  { name: 'disability', protected: true, ordered: false },
  { name: 'imd_band', protected: true, ordered: true },
  { name: 'age_band', protected: true, ordered: true },
  { name: 'highest_education', protected: false, ordered: false },
  { name: 'num_of_prev_attempts', protected: false, ordered: true },
  { name: 'studied_credits', protected: false, ordered: true },
];

export const oulad = {
  description: `OULAD, as a zip or a folder of ${FILE_NAMES.join(', ')}`,

  takesColumnOptions: false,

  recognizes: (files) => FILE_NAMES.some((name) => name !== 'courses.csv' && named(files, name).length > 0),

  async read(files, stage, progress) {
    const inputs = locate(files);
    for (const [index, [table, layout]] of Object.entries(FILES).entries()) {
      progress(index / 30, `Reading ${inputs[index].name}`);
      await loadCsv(stage, inputs[index], `raw_${table}`, layout);
    }
    progress(0.8, 'Joining the files');
    await addEnrollments(stage);
    await addActivity(stage);
    await addCourses(stage);
  },
} satisfies Source;

function named(files: InputFile[], name: string): InputFile[] {
  return files.filter((file) => csvNameOf(file) === name.toLowerCase());
}

function locate(files: InputFile[]): InputFile[] {
  const missing = FILE_NAMES.filter((name) => named(files, name).length === 0);
  if (missing.length > 0) {
    throw new UserError(
      'BAD_DATA',
      `OULAD has seven files, and these are missing: ${listOf(missing)}. Add them and import again.`,
    );
  }
  return FILE_NAMES.map((name) => {
    const found = named(files, name);
    if (found.length === 1) return found[0];
    const places = listOf(found.map(({ origin }) => origin));
    throw new UserError(
      'BAD_DATA',
      `There is more than one ${name}: ${places}. Import one export at a time.`,
    );
  });
}

async function addEnrollments(stage: Stage): Promise<void> {
  await stage.keepDistinct('raw_studentInfo', ENROLLMENT_KEY);
  await stage.keepDistinct('raw_studentRegistration', ENROLLMENT_KEY);
  await stage.skip(
    'raw_studentRegistration',
    `(${COURSE}, id_student) NOT IN (SELECT (${COURSE}, id_student) FROM raw_studentInfo)`,
    literal(NOT_ENROLLED),
  );
  await stage.insert(
    'enrollments',
    `SELECT ${COURSE} AS course, id_student AS learner, final_result AS outcome,
      CASE WHEN final_result IN ('Pass', 'Distinction') THEN 'passed'
           WHEN final_result = 'Fail' THEN 'failed'
           WHEN final_result = 'Withdrawn' THEN 'withdrawn' END AS result,
      date_registration AS registeredDay, date_unregistration AS withdrawnDay, info.file, info.row
    FROM raw_studentInfo info LEFT JOIN raw_studentRegistration USING (${ENROLLMENT_KEY.join(', ')})`,
  );
  for (const attribute of ATTRIBUTES) {
    const value = `${attribute.name}::VARCHAR`;
    await stage.insert(
      'attributes',
      `SELECT ${COURSE} AS course, id_student AS learner, '${attribute.name}' AS name, ${value} AS value,
        ${attribute.ordered ? `regexp_extract(${value}, '\\d+')` : 'NULL'} AS number,
        ${attribute.protected} AS protected, file, row
      FROM raw_studentInfo WHERE ${value} IS NOT NULL`,
    );
  }
}

async function addActivity(stage: Stage): Promise<void> {
  // One mistyped day would make a running course look finished, and the weeks to come look silent.
  await stage.skip(
    'raw_studentVle',
    `date > (SELECT max(module_presentation_length) + ${LATEST_CLICK_AFTER_END} FROM raw_courses course
      WHERE course.code_module = raw_studentVle.code_module AND course.code_presentation = raw_studentVle.code_presentation)`,
    `'its day is more than ${LATEST_CLICK_AFTER_END} days after the end of the course'`,
  );
  await stage.insert(
    'resources',
    `SELECT ${COURSE} AS course, id_site AS key, activity_type AS kind, false AS isVideo, file, row FROM raw_vle`,
  );
  await stage.insert(
    'events',
    `SELECT ${COURSE} AS course, id_student AS learner, id_site AS resource,
      date * ${SECONDS_PER_DAY} AS time, sum_click AS count, file, row
    FROM raw_studentVle`,
  );
  await stage.run('DROP TABLE raw_studentVle');

  // A submission names no course, so its assessment's id must name just one.
  await stage.keepDistinct('raw_assessments', ['id_assessment']);
  await stage.insert(
    'assessments',
    `SELECT ${COURSE} AS course, id_assessment AS key, assessment_type AS kind, date AS dueDay, weight, file, row
    FROM raw_assessments`,
  );
  await stage.insert(
    'submissions',
    `SELECT ${COURSE} AS course, id_student AS learner, id_assessment AS assessment, date_submitted AS day, score,
      coalesce(is_banked, false) AS banked, work.file, work.row
    FROM raw_studentAssessment work LEFT JOIN raw_assessments USING (id_assessment)`,
  );
}

/**
 * The files do not say when they were exported. A course with its final results was observed to its end. Any other
 * was observed until the last click of its presentation, since those courses share a calendar and an export.
 */
async function addCourses(stage: Stage): Promise<void> {
  await stage.insert(
    'courses',
    `WITH activity AS (
      SELECT course AS key, max(time) // ${SECONDS_PER_DAY} + 1 AS activeUntil
      FROM events SEMI JOIN enrollments USING (course, learner)
      SEMI JOIN (SELECT course, key AS resource FROM resources) USING (course, resource) GROUP BY course),
    results AS (
      SELECT course AS key, count(result) * 2 > count(*) AS hasResults FROM enrollments
      WHERE result IS DISTINCT FROM 'withdrawn' AND (result IS NOT NULL OR withdrawnDay IS NULL) GROUP BY course)
    SELECT key, "end", file, row,
      CASE WHEN regexp_full_match(code_presentation, '\\d{4}[A-L]')
        THEN printf('%s-%02d-01', code_presentation[:4], ascii(code_presentation[5]) - 64) END AS start,
      CASE WHEN hasResults THEN greatest(0, "end", activeUntil) ELSE greatest(0, activeUntil, least("end",
        max(coalesce(activeUntil, 0)) FILTER (hasResults IS NOT TRUE) OVER (PARTITION BY code_presentation)))
      END AS observedUntil
    FROM (SELECT ${COURSE} AS key, module_presentation_length AS "end", * FROM raw_courses)
    LEFT JOIN activity USING (key) LEFT JOIN results USING (key)`,
  );
}
