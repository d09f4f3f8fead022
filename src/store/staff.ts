// Who teaches what. Like learners' addresses, those of staff are stored only as keyed hashes.
import type { TaughtCourse } from '../domain/access.ts';
import type { Counts } from '../domain/dataset.ts';
import { groupBy } from '../domain/group-by.ts';
import { hashedKey } from '../domain/learner-key.ts';
import { keySecret } from '../runtime/home.ts';
import type { Database } from './database.ts';

export interface Post {
  person: string;
  course: string;
}

/** Replaces a dataset's whole staff table, and returns how many people it holds. */
export async function replaceStaff(database: Database, dataset: string, posts: Post[]): Promise<number> {
  const secret = await keySecret();
  const staff = [...groupBy(posts, ({ person }) => hashedKey(secret, person))].map(([hash, own]) => ({
    hash,
    courses: own.map(({ course }) => course),
  }));
  await database.write('access/replace-staff', { dataset, staff });
  return staff.length;
}

/** What the staff tables give to someone who goes by any of `names`. */
export async function coursesTaughtBy(database: Database, names: string[]): Promise<TaughtCourse[]> {
  const secret = await keySecret();
  return database.read('access/taught-courses', { hashes: names.map((name) => hashedKey(secret, name)) });
}

export async function countsWithin(
  database: Database,
  dataset: string,
  courses: string[],
): Promise<Partial<Counts>> {
  const [counts] = await database.read<Partial<Counts>>('access/counts', { dataset, courses });
  return counts;
}
