// Issuing and revoking named tokens, for the API and the command line alike.
import { createHash, randomBytes } from 'node:crypto';
import { OWNER, type Role, type TaughtCourse } from '../../domain/access.ts';
import { MILLISECONDS_A_DAY } from '../../domain/calendar.ts';
import { UserError } from '../../domain/errors.ts';
import { selectCourses } from '../../jobs/course-selection.ts';
import { listCourses } from '../../store/courses.ts';
import type { Database } from '../../store/database.ts';
import { requireDataset } from '../../store/datasets.ts';
import { addToken, listTokens, removeToken, type StoredToken } from '../../store/tokens.ts';

export const TOKEN_PREFIX = 'lg_';
const MOST_DAYS = 3650;
const NAME = /^[\p{L}\p{N}][\p{L}\p{N}\p{M} .@_+'-]{0,199}$/u;

export interface TokenRequest {
  name: string;
  role: Role;
  protectedAttributes?: boolean | null;
  dataset?: string | null;
  courses?: string | null;
  days?: number | null;
}

export interface IssuedToken {
  secret: string;
  token: StoredToken;
}

/** A token is 192 random bits, so a fast hash keeps it as well as a slow one would. */
export function tokenHash(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}

export async function issueToken(database: Database, request: TokenRequest): Promise<IssuedToken> {
  const { role, days } = request;
  const [name, protectedAttributes] = [request.name.trim(), request.protectedAttributes ?? false];
  if (!NAME.test(name) || name.toLowerCase() === OWNER.name)
    throw wrong(
      `Name the token after a person, an e-mail address or a program, in up to 200 characters. "${OWNER.name}" is taken.`,
    );
  if (protectedAttributes && role === 'VIEWER')
    throw wrong('A viewer reads no learners, and so no protected attributes. Choose another role.');
  if (days != null && !(days > 0 && days <= MOST_DAYS))
    throw wrong(`A token can last up to ${MOST_DAYS} days, or without \`days\` until it is revoked.`);

  const secret = TOKEN_PREFIX + randomBytes(24).toString('base64url');
  const expiresAt = days == null ? null : new Date(Date.now() + days * MILLISECONDS_A_DAY).toISOString();
  const [hash, courses] = [tokenHash(secret), await coursesOf(database, request)];
  if (!(await addToken(database, { name, role, protectedAttributes, courses, expiresAt, hash })))
    throw wrong(`There is a token "${name}" already. Revoke it, or choose another name.`);
  const [token] = await listTokens(database, hash);
  return { secret, token };
}

export async function revokeToken(database: Database, name: string): Promise<void> {
  if (!(await removeToken(database, name.trim())))
    throw new UserError('NOT_FOUND', `There is no token "${name}". \`learnergraph tokens\` lists them.`);
}

/** The pattern is matched now, so that a course which is imported later is never included by accident. */
async function coursesOf(
  database: Database,
  { role, dataset, courses }: TokenRequest,
): Promise<TaughtCourse[]> {
  if (dataset == null && courses == null) return [];
  if (role !== 'TEACHER')
    throw wrong('Only a teacher is kept to some courses. Every other role reads all datasets.');
  if (dataset == null || courses == null) throw wrong("Give a teacher's dataset and courses together.");
  await requireDataset(database, dataset);
  return selectCourses(await listCourses(database, [dataset]), courses).map(({ key }) => ({
    dataset,
    course: key,
  }));
}

function wrong(message: string): UserError {
  return new UserError('BAD_USER_INPUT', message);
}
