// Who may do what. `api/access/policy.ts` says which permission each field needs.
import { UserError } from './errors.ts';
import { EVERYONE } from './everyone.ts';

/** From the least to the most trusted. */
export const ROLES = ['VIEWER', 'TEACHER', 'ANALYST', 'ADMIN'] as const;
export type Role = (typeof ROLES)[number];

/** Each completes "may …". */
export const PERMISSIONS = {
  AGGREGATES: "read courses, their totals and models' quality",
  LEARNERS: 'read individual learners',
  FOLLOW_UP: 'record contacts and wrong flags',
  EVERY_LEARNER: 'read what is counted over the learners of all courses, small numbers included',
  MODELS: 'train, score, run experiments and edit rules',
  PROTECTED_ATTRIBUTES: "read learners' protected attributes",
  CYPHER: 'run Cypher',
  DATA: 'import, forget and delete data',
  TOKENS: 'issue and revoke tokens',
} as const;
export type Permission = keyof typeof PERMISSIONS;

const OF_ROLE: Record<Role, Permission[]> = {
  VIEWER: ['AGGREGATES'],
  TEACHER: ['AGGREGATES', 'LEARNERS', 'FOLLOW_UP'],
  ANALYST: ['AGGREGATES', 'LEARNERS', 'FOLLOW_UP', 'EVERY_LEARNER', 'MODELS'],
  ADMIN: Object.keys(PERMISSIONS) as Permission[],
};

export interface TaughtCourse {
  dataset: string;
  course: string;
}

/** What a token or an identity provider says of someone. */
export interface Grant {
  name: string;
  role: Role;
  protectedAttributes: boolean;
  /** They count only for a teacher. */
  courses: TaughtCourse[];
}

export interface Caller {
  name: string;
  role: Role;
  permissions: ReadonlySet<Permission>;
  /** Course keys by dataset. Null for every course. */
  courses: ReadonlyMap<string, ReadonlySet<string>> | null;
}

export function callerOf({ name, role, protectedAttributes, courses }: Grant): Caller {
  const permissions = new Set(OF_ROLE[role]);
  if (protectedAttributes && permissions.has('LEARNERS')) permissions.add('PROTECTED_ATTRIBUTES');
  // Cypher cannot be filtered.
  if (permissions.has('EVERY_LEARNER') && permissions.has('PROTECTED_ATTRIBUTES')) permissions.add('CYPHER');
  const taught = new Map<string, Set<string>>();
  // The empty key stands for all of a dataset's learners.
  for (const { dataset, course } of courses.filter((each) => each.course !== EVERYONE))
    taught.set(dataset, (taught.get(dataset) ?? new Set()).add(course));
  return { name, role, permissions, courses: role === 'TEACHER' ? taught : null };
}

/** Whoever holds the home's own token, or runs a command in the home. */
export const OWNER = callerOf({ name: 'owner', role: 'ADMIN', protectedAttributes: true, courses: [] });

export function may({ permissions }: Caller, permission: Permission): boolean {
  return permissions.has(permission);
}

export function requirePermission(caller: Caller, permission: Permission, what: string): void {
  if (may(caller, permission)) return;
  throw new UserError(
    'FORBIDDEN',
    `${what} is for those who may ${PERMISSIONS[permission]}. Your role is ${caller.role.toLowerCase()}. Ask an admin for the permission ${permission}.`,
  );
}

export function seesDataset({ courses }: Caller, dataset: string): boolean {
  return courses === null || courses.has(dataset);
}

export function seesCourse({ courses }: Caller, { dataset, course }: TaughtCourse): boolean {
  return courses === null || (courses.get(dataset)?.has(course) ?? false);
}

/** The keys of the caller's courses in a dataset. Null for all. */
export function coursesIn({ courses }: Caller, dataset: string): string[] | null {
  return courses && [...(courses.get(dataset) ?? [])].sort();
}

/** `DATASET/KEY`. A dataset's name has no slash, though a key may. */
export function taughtCourseName({ dataset, course }: TaughtCourse): string {
  return `${dataset}/${course}`;
}

export function taughtCourseNamed(name: string): TaughtCourse | null {
  const slash = name.indexOf('/');
  return slash > 0 ? { dataset: name.slice(0, slash), course: name.slice(slash + 1) } : null;
}
