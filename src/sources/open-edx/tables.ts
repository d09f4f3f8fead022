// The tables of a data package or a database dump: profiles, enrollments, roles, grades and certificates.
import { messageOf, UserError } from '../../domain/errors.ts';
import { listOf } from '../../domain/wording.ts';
import { openTable } from '../table/files.ts';
import type { InputFile } from '../input-files.ts';
import { identifier, literal, pathLiteral } from '../sql.ts';
import type { Stage } from '../stage.ts';
import { actorOf, numberOf, percentOf } from '../statements/format.ts';

interface Layout {
  kind: string;
  required: string[];
  optional: string[];
  /** Columns of `listings`. */
  values: string;
  /** The rows that are of no use, by reason. */
  leftOut?: Record<string, string>;
}

const USER = `${actorOf({ id: 'user_id' })} AS actor`;
const AGES = { least: 10, most: 100 };

const LAYOUTS: Record<string, Layout> = {
  auth_userprofile: {
    kind: 'attributes',
    required: ['user_id'],
    optional: ['name', 'gender', 'year_of_birth', 'level_of_education', 'country'],
    values: `${USER}, name AS actorName`,
  },
  auth_user: {
    kind: 'people',
    required: ['id', 'username'],
    optional: ['is_staff'],
    values: `${actorOf({ id: 'id', alias: 'username' })} AS actor, coalesce(try_cast(is_staff AS BOOLEAN), false) AS isStaff`,
  },
  student_courseenrollment: {
    kind: 'roster',
    required: ['user_id', 'course_id'],
    optional: ['created', 'is_active'],
    values: `${USER}, course_id AS course, try_cast(created AS TIMESTAMP) AS moment, true AS enrolls,
      NOT coalesce(try_cast(is_active AS BOOLEAN), true) AS hasLeft`,
  },
  student_courseaccessrole: {
    kind: 'people',
    required: ['user_id', 'course_id', 'role'],
    optional: [],
    values: `${USER}, course_id AS course, true AS isStaff`,
    leftOut: { "it is a tester's role, or one in no course": `role = 'beta_testers' OR course_id IS NULL` },
  },
  grades_persistentcoursegrade: {
    kind: 'outcomes',
    required: ['user_id', 'course_id', 'percent_grade', 'letter_grade'],
    optional: [],
    values: `${USER}, course_id AS course, ${percentOf(numberOf('percent_grade'), '1')} AS grade, letter_grade IS NOT NULL AS passes`,
  },
  certificates_generatedcertificate: {
    kind: 'outcomes',
    required: ['user_id', 'course_id', 'status'],
    optional: ['grade'],
    // Certificates are given as learners pass, and refused only once the course is over.
    values: `${USER}, course_id AS course, ${percentOf(numberOf('grade'), '1')} AS grade, NOT ends_with(status, 'notpassing') AS passes,
      bool_or(ends_with(status, 'notpassing')) OVER (PARTITION BY course_id) AS isFinal`,
    leftOut: {
      'its status says neither passed nor failed': `concat(status) NOT IN ('downloadable', 'generating', 'audit_passing', 'honor_passing', 'unverified', 'notpassing', 'audit_notpassing')`,
    },
  },
};

const NAME = new RegExp(
  `(?<![a-z_])(${Object.keys(LAYOUTS).join('|')})(?![a-z_]).*\\.(sql|tsv|csv|txt|xlsx|parquet)(\\.gz)?$`,
);

export function isTable({ name }: InputFile): boolean {
  return NAME.test(name.toLowerCase());
}

export async function loadTable(stage: Stage, input: InputFile): Promise<void> {
  const table = NAME.exec(input.name.toLowerCase())?.[1] ?? '';
  const { kind, required, optional, values, leftOut = {} } = LAYOUTS[table];
  const [sheet] = await input.sheets();
  const { titles, delimiter, line } = (await openTable(sheet)).header;
  const positions = new Map(titles.map((title, position) => [title.trim().toLowerCase(), position]));
  const missing = required.filter((column) => !positions.has(column));
  if (missing.length > 0)
    throw new UserError(
      'BAD_DATA',
      `${input.name} has no column ${listOf(missing)}. Export ${table} with its header, as rows and not as SQL statements.`,
    );

  const file = stage.addFile(input.name);
  const cells = [...required, ...optional].map(
    (column) =>
      `${positions.has(column) ? `nullif(nullif(nullif(trim(c${positions.get(column)}), ''), 'NULL'), '\\N')` : 'NULL::VARCHAR'} AS ${identifier(column)}`,
  );
  // MySQL's own dumps quote nothing, and a profile's text may hold a lone quote.
  const quote = /\.sql(\.gz)?$/i.test(input.name) ? `''` : `'"'`;
  await stage
    .run(
      `
      CREATE OR REPLACE TABLE dumped AS SELECT ${cells.join(', ')}, ${file} AS file, (row_number() OVER ())::INTEGER AS row
      FROM read_csv(${pathLiteral(sheet.path)}, delim = ${literal(delimiter)}, quote = ${quote}, escape = ${quote}, skip = ${line},
        header = false, auto_detect = false, strict_mode = false, null_padding = true, parallel = false, compression = 'none',
        columns = {${titles.map((_, position) => `c${position}: 'VARCHAR'`).join(', ')}})`,
    )
    .catch((error: unknown) => {
      throw new UserError(
        'BAD_DATA',
        `Cannot read ${input.name}: ${messageOf(error).split('\n')[0]} Check that it is whole, and is text in UTF-8.`,
      );
    });
  Object.assign(stage.files[file], { kind, rows: await stage.count('dumped') });
  await stage.skip(
    'dumped',
    `NOT regexp_full_match(concat(${required[0]}), '\\d+')`,
    literal(`${required[0]} is not a number`),
  );
  for (const [reason, condition] of Object.entries(leftOut))
    await stage.leaveOut('dumped', condition, reason);
  if (required.includes('course_id'))
    await stage.skip('dumped', 'course_id IS NULL', `'course_id is missing'`);
  await stage.run(`INSERT INTO listings BY NAME SELECT ${values}, file, row FROM dumped`);
  if (kind === 'attributes') await addTraits(stage);
}

/** Only these columns are read, so a profile's address and free text never are. */
function addTraits(stage: Stage): Promise<void> {
  const year = 'try_cast(year_of_birth AS INTEGER)';
  const born = `CASE WHEN year(now()) - ${year} BETWEEN ${AGES.least} AND ${AGES.most} THEN ${year} END`;
  const traits = [
    ['gender', 'gender', 'NULL', true],
    ['year_of_birth', `(${born})::VARCHAR`, born, true],
    ['level_of_education', 'level_of_education', 'NULL', false],
    ['country', 'country', 'NULL', true],
  ].map(
    ([name, value, number, isProtected]) =>
      `SELECT '${name}' AS name, ${value} AS value, (${number})::DOUBLE AS number, ${isProtected} AS protected, file, row FROM dumped`,
  );
  return stage.run(`INSERT INTO traits BY NAME FROM (${traits.join(' UNION ALL ')}) WHERE value IS NOT NULL`);
}
