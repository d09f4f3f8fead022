import { rm } from 'node:fs/promises';
import type { Course } from '../domain/course.ts';
import { UserError } from '../domain/errors.ts';
import { newId } from '../domain/new-id.ts';
import { listOf, plainName } from '../domain/wording.ts';
import { privateFolder } from '../runtime/home.ts';
import { readStaffTable, type StaffRow } from '../sources/staff-table.ts';
import { listCourses } from '../store/courses.ts';
import type { Database } from '../store/database.ts';
import { requireDataset } from '../store/datasets.ts';
import { replaceStaff } from '../store/staff.ts';

/** Replaces the dataset's staff table. If one row is wrong, nothing changes. */
export async function importStaff(
  database: Database,
  dataset: string,
  file: string,
): Promise<{ people: number; courses: number }> {
  await requireDataset(database, dataset);
  const scratch = await privateFolder('scratch', newId('job'));
  const rows = await readStaffTable(file, scratch).finally(() =>
    rm(scratch, { recursive: true, force: true }),
  );
  const courses = await listCourses(database, [dataset]);
  const posts = rows.map((row) => ({ person: onePerson(row), course: courseMeant(row, courses) }));
  return {
    people: await replaceStaff(database, dataset, posts),
    courses: new Set(posts.map(({ course }) => course)).size,
  };
}

function onePerson({ person, row }: StaffRow): string {
  if (!/@.*[\s,;].*@|<.*@/.test(person)) return person;
  throw new UserError(
    'BAD_DATA',
    `Row ${row} of the staff table has "${person}". Give each bare address a row of its own.`,
  );
}

/** By key, else by a name that only one course has. A guess here would show a teacher the wrong learners. */
function courseMeant({ course: text, row }: StaffRow, courses: Course[]): string {
  const exact = courses.filter(({ key }) => key === text);
  const meant =
    exact.length > 0
      ? exact
      : courses.filter(({ key, name }) => [key, name ?? ''].map(plainName).includes(plainName(text)));
  if (meant.length === 1) return meant[0].key;
  const choices = listOf(
    (meant.length > 0 ? meant : courses).map(({ key }) => key),
    30,
  );
  throw new UserError(
    'BAD_DATA',
    `Row ${row} of the staff table names "${text}", which is ${meant.length > 0 ? 'more than one course' : 'no course of the dataset'}. Use a key: ${choices}.`,
  );
}
