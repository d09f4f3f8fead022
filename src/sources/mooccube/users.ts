import { UserError } from '../../domain/errors.ts';
import { countOf } from '../../domain/wording.ts';
import type { Mapping } from '../mapping.ts';
import type { Stage } from '../stage.ts';
import { given, keyOf } from './keys.ts';
import type { Release } from './release.ts';
import { momentOf } from './times.ts';

/** At a learner's first registration. Most birth years outside this are a form's default. */
const [YOUNGEST, OLDEST] = [10, 70];

/** For a birth year that has no registration to be held against: XuetangX opened in 2013, and both releases end by 2020. */
const [FIRST_YEAR, LAST_YEAR] = [2013, 2020];

/** Fills `learners` and `registrations`, and keeps `users` for `addOwnAttributes`. */
export async function readUsers(release: Release, { store = [], ...unused }: Mapping): Promise<void> {
  const { stage } = release;
  if (Object.keys(unused).length > 0)
    stage.warnings.push('Of the mapping only "store" was used, since the files have a fixed format.');
  await release.loadJson('user.json', 'users', {
    fields: {
      id: 'VARCHAR',
      name: 'VARCHAR',
      gender: 'VARCHAR',
      school: 'VARCHAR',
      year_of_birth: 'VARCHAR',
      course_order: ['VARCHAR'],
      enroll_time: ['VARCHAR'],
    },
    required: ['id'],
  });
  if ((await stage.count('users')) === 0) {
    throw new UserError('BAD_DATA', 'user.json is empty. Export or download it again.');
  }
  await stage.run(
    `CREATE OR REPLACE TABLE users AS SELECT * REPLACE (${keyOf('U_', 'id')} AS id) FROM users`,
  );
  await stage.keepDistinct('users', ['id']);
  const name = store.includes('names') ? given('name') : 'NULL';
  await stage.insert('learners', `SELECT id AS key, ${name} AS name, file, row FROM users`);

  // Lists of two lengths do not say which time is whose.
  const areParallel = 'len(enroll_time) = len(course_order)';
  await stage.note(
    `users WHERE len(enroll_time) > 0 AND NOT ${areParallel}`,
    (count) =>
      `${countOf(count, 'learner')} with more or fewer times than courses, kept without those times.`,
  );
  await stage.run(`
    CREATE TABLE choices AS SELECT ${keyOf('C_', 'course')} AS course, learner, ${momentOf('time')} AS moment,
      ${given('time')} IS NOT NULL AS hasTime, file, row
    FROM (
      SELECT id AS learner, unnest(course_order) AS course, unnest(CASE WHEN ${areParallel} THEN enroll_time END) AS time, file, row
      FROM users)`);
  await stage.note(
    'choices WHERE course IS NULL',
    (count) => `${countOf(count, 'empty course id')}, left out.`,
  );
  await refuseUnreadableTimes(stage);
  await stage.note('choices WHERE hasTime AND moment IS NULL', withoutTheirTime);
  await stage.run(`
    INSERT INTO registrations SELECT course, learner, min(moment), file, row FROM choices WHERE course IS NOT NULL GROUP BY ALL;
    DROP TABLE choices`);
}

/** They would make a dataset without time, which no corrected file could put right. */
async function refuseUnreadableTimes(stage: Stage): Promise<void> {
  const found = await stage.rows<{ row: number }>(`
    SELECT min(row) FILTER (moment IS NULL) AS row FROM choices WHERE hasTime HAVING 2 * count(moment) < count(*)`);
  if (found.length === 0) return;
  throw new UserError(
    'BAD_DATA',
    `Most of the enroll_time values of user.json are unreadable or implausible, as in row ${found[0].row}. Write them like 2020-01-31 09:00:00.`,
  );
}

export function withoutTheirTime(enrollments: number): string {
  return `${countOf(enrollments, 'enrollment')} kept without a time that is unreadable or implausible.`;
}

/** Call it once implausible registration times are gone. */
export async function addOwnAttributes(stage: Stage): Promise<void> {
  const isPlausible = `coalesce(firstYear - born BETWEEN ${YOUNGEST} AND ${OLDEST},
    born BETWEEN ${FIRST_YEAR - OLDEST} AND ${LAST_YEAR - YOUNGEST})`;
  await stage.run(`
    CREATE TABLE profiles AS SELECT *, CASE WHEN ${isPlausible} THEN born END AS birthYear FROM (
      SELECT id AS learner, file, row, firstYear, ${given('school')} AS school, ${given('year_of_birth')} AS written,
        try_cast(year_of_birth AS SMALLINT)::INTEGER AS born, regexp_replace(${given('gender')}, '^(\\d+)\\.0$', '\\1') AS gender
      FROM users LEFT JOIN (
        SELECT learner AS id, year(epoch_ms(1000 * min(moment))) AS firstYear
        FROM registrations GROUP BY learner) USING (id))`);
  const attributes = [
    { name: 'gender', value: `nullif(gender, '0')`, isNumber: false, protected: true },
    { name: 'school', value: 'school', isNumber: false, protected: false },
    { name: 'year_of_birth', value: 'birthYear', isNumber: true, protected: true },
    { name: 'age', value: '(firstYear - birthYear)', isNumber: true, protected: true },
  ];
  for (const { name, value, isNumber, protected: isProtected } of attributes) {
    await stage.insert(
      'attributes',
      `SELECT learner, '${name}' AS name, ${value}::VARCHAR AS value, ${isNumber ? value : 'NULL'} AS number,
        ${isProtected} AS protected, file, row
      FROM profiles WHERE ${value} IS NOT NULL`,
    );
  }
  await stage.note(
    `profiles WHERE gender = '0'`,
    (count) => `${countOf(count, 'learner')} of gender 0, which is taken as unknown.`,
  );
  await stage.note(
    'profiles WHERE written IS NOT NULL AND birthYear IS NULL',
    (count) => `${countOf(count, 'implausible year')} of birth, left out.`,
  );
  await stage.run('DROP TABLE profiles; DROP TABLE users');
}
