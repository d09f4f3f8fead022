import { type Grant, taughtCourseName, taughtCourseNamed } from '../domain/access.ts';
import type { Database } from './database.ts';

export interface StoredToken extends Grant {
  createdAt: string;
  expiresAt: string | null;
}

interface Row extends Omit<Grant, 'courses'> {
  courses: string[];
  createdAt: number;
  expiresAt: number | null;
}

/** False if its name is taken. */
export async function addToken(
  database: Database,
  token: Omit<StoredToken, 'createdAt'> & { hash: string },
): Promise<boolean> {
  const courses = token.courses.map(taughtCourseName);
  const [{ isNew }] = await database.write<{ isNew: boolean }>('access/add-token', { ...token, courses });
  return isNew;
}

/** All by name, or the one with `hash`. */
export async function listTokens(database: Database, hash: string | null = null): Promise<StoredToken[]> {
  return (await database.read<Row>('access/tokens', { hash })).map((row) => ({
    ...row,
    courses: row.courses.flatMap((name) => taughtCourseNamed(name) ?? []),
    createdAt: new Date(row.createdAt).toISOString(),
    expiresAt: row.expiresAt === null ? null : new Date(row.expiresAt).toISOString(),
  }));
}

/** False if there is none of that name. */
export async function removeToken(database: Database, name: string): Promise<boolean> {
  return (await database.write('access/remove-token', { name })).length > 0;
}
