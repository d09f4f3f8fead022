import type { FollowUp } from '../domain/follow-up.ts';
import type { CourseKey } from './courses.ts';
import type { Database } from './database.ts';
import type { EnrollmentKey } from './enrollments.ts';

type Brief = Pick<FollowUp, keyof EnrollmentKey | 'kind' | 'at'>;

/** As the queries return it, with times in milliseconds. */
type Row<Value> = { [Name in keyof Value]: Name extends 'at' | 'recordedAt' ? number : Value[Name] };

const isoOf = (milliseconds: number) => new Date(milliseconds).toISOString();

export async function addFollowUp(database: Database, followUp: FollowUp): Promise<void> {
  await database.write('follow-ups/add', { ...followUp });
}

/** Whom it is about. Null if there is none with that id. */
export async function subjectOfFollowUp(database: Database, id: string): Promise<EnrollmentKey | null> {
  return (await database.read<EnrollmentKey>('follow-ups/owner', { id })).at(0) ?? null;
}

export async function deleteFollowUp(database: Database, id: string): Promise<void> {
  await database.write('follow-ups/remove', { id });
}

/** The latest first. */
export async function followUpsOfEnrollments(
  database: Database,
  keys: readonly EnrollmentKey[],
): Promise<FollowUp[]> {
  const rows = await database.read<Row<FollowUp>>('follow-ups/of-enrollments', { keys });
  return rows.map((row) => ({ ...row, at: isoOf(row.at), recordedAt: isoOf(row.recordedAt) }));
}

/** The latest first. */
export async function followUpsOfCourses(database: Database, keys: readonly CourseKey[]): Promise<Brief[]> {
  const rows = await database.read<Row<Brief>>('follow-ups/of-courses', { keys });
  return rows.map((row) => ({ ...row, at: isoOf(row.at) }));
}
