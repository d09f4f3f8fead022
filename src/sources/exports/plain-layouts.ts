// What a plain file holds, from its headers and first rows. docs/importing.md gives the rules.
import { activityTypeOf } from '../../domain/activity-types.ts';
import { UserError } from '../../domain/errors.ts';
import { listOf } from '../../domain/wording.ts';
import { isDate } from '../date-spellings.ts';
import { type Column, columnsNamed, requireColumns } from '../table/columns.ts';
import { looksLikeTime } from '../times.ts';
import { findRoles, headerOf, isBareDate, isRemark, objectionTo, otherColumns } from './headers.ts';
import {
  type Candidate,
  type ExportFile,
  type Kind,
  type Layout,
  looksLikeNumber,
  type MOODLE_KINDS,
  mostly,
  PERSON_ROLES,
  type Role,
  type Roles,
  valuesOf,
} from './roles.ts';

export type PlainKind = Exclude<Kind, (typeof MOODLE_KINDS)[number]>;

interface Shape {
  roles: readonly Role[];
  /** It needs one role of each list. */
  needs: (readonly Role[])[];
  /** Whether a file that has what it needs is of this kind, where the mapping does not say. */
  isEvident(file: Candidate, layout: Layout): boolean;
}

const WHO = ['learner', 'email', 'name', 'lastName', 'moodleId'] as const;
const WHEN = ['time', 'day', 'week'] as const;
const STANDING = [...PERSON_ROLES, 'course', 'role', 'enrolled', 'withdrawn', 'outcome', 'grade'] as const;

export const NUMBERED_PERIOD = /^(week|day)[\s_-]*(-?\d+)$/i;
export const WITHDRAWALS = /withdr|leaver|unenrol|bajas/i;
const ASSESSMENT = /^(quiz|test|exam|assignment|assessment|homework|hw|essay|lab|midterm|tma|cma)/;
export const TOTAL =
  /(^|\s|_)(total[e]?|totaal)($|\s|_)|gesamt|summe|összes(en|ítés)|összegezve|итог|tổng cộng|[总總][计計分]|合計/i;

/** In the order in which they are tried. */
const SHAPES: Record<PlainKind, Shape> = {
  overrides: {
    roles: ['sameAs', ...PERSON_ROLES, 'course'],
    needs: [['sameAs'], WHO],
    isEvident: () => true,
  },
  courses: {
    roles: ['course', 'courseId', 'start', 'end', 'passMark', 'title'],
    needs: [['course'], ['start']],
    isEvident: (file, { roles }) =>
      holdsTimes(file, roles.start) &&
      !hasAny(findRoles({ ...file, columns: otherColumns(file, roles) }, WHO), WHO),
  },
  ties: {
    roles: ['from', 'to', 'course', ...WHEN, 'layer', 'weight'],
    needs: [['from'], ['to']],
    isEvident: () => true,
  },
  modules: {
    roles: ['module', 'course', 'title'],
    needs: [['module'], ['course']],
    isEvident: (file, { roles }) =>
      (/^(cmid|coursemodule)/.test(headerOf(roles.module as Column)) || /module/i.test(file.name)) &&
      !hasAny(findRoles({ ...file, columns: otherColumns(file, roles) }, ['learner', 'email']), WHO),
  },
  people: {
    roles: [...PERSON_ROLES],
    needs: [['moodleId'], ['learner', 'email']],
    isEvident: (file, { roles }) => !findRoles(file, ['course']).course && roles.moodleId !== roles.learner,
  },
  marks: {
    roles: [...PERSON_ROLES, 'course', 'assessment', 'score', ...WHEN],
    needs: [WHO],
    isEvident: (file, { roles, spread = [] }) =>
      (roles.assessment && roles.score) !== undefined ||
      (spread.length > 0 &&
        !hasAny(findRoles(file, ['outcome']), ['outcome']) &&
        (/marks|grades|scores/i.test(file.name) ||
          spread.every((column) => ASSESSMENT.test(headerOf(column))))),
  },
  events: {
    roles: [...PERSON_ROLES, 'course', ...WHEN, 'activity', 'resource', 'count', 'seconds'],
    needs: [WHO],
    isEvident: (file, { roles, spread = [] }) =>
      !WITHDRAWALS.test(file.name) &&
      !hasAny(findRoles(file, ['withdrawn', 'outcome', 'grade']), ['withdrawn', 'outcome', 'grade']) &&
      (hasAny(roles, WHEN)
        ? hasAny(roles, ['activity', 'resource', 'count']) ||
          file.settings.columns?.time !== undefined ||
          (repeatsPeople(file, roles) && !file.columns.some(isRemark)) ||
          spread.filter(({ label }) => activityTypeOf(label)).length * 2 > spread.length
        : spread.length > 0),
  },
  outcomes: {
    roles: STANDING,
    needs: [WHO, ['outcome', 'grade', 'withdrawn']],
    isEvident: (file) => !/roster|participants/i.test(file.name),
  },
  roster: {
    roles: STANDING,
    needs: [WHO],
    isEvident: (file, { roles }) =>
      (roles.course ?? file.settings.course) !== undefined || /roster|enrol|participants/i.test(file.name),
  },
  attributes: {
    roles: [...PERSON_ROLES, 'course'],
    needs: [WHO],
    isEvident: () => true,
  },
};

/** Null for a file whose headers say too little. */
export function plainLayoutOf(file: Candidate, stated: PlainKind | undefined): Layout | null {
  if (stated) return requireWhole(file, layoutAs(file, stated));
  const mapped = Object.keys(file.settings.columns ?? {}) as Role[];
  for (const [kind, shape] of Object.entries(SHAPES) as [PlainKind, Shape][]) {
    if (!mapped.every((role) => shape.roles.includes(role))) continue;
    const layout = layoutAs(file, kind);
    if (!lackOf(layout) && shape.isEvident(file, layout)) return layout;
  }
  return null;
}

function layoutAs(file: Candidate, kind: PlainKind): Layout {
  const roles = findRoles(file, SHAPES[kind].roles);
  if (kind === 'events' || kind === 'marks') passOverRowIds(file, roles);
  if (kind === 'people') roles.moodleId ??= moodleUserIds(file, roles);
  if (SHAPES[kind].roles === STANDING) settleStanding(file, roles);
  // A date in one column and a time of day in the next: the date is enough to place the row.
  if (roles.time && !file.settings.columns?.time && !holdsTimes(file, roles.time)) {
    if (headerOf(roles.time) === 'date' && mostly(file, roles.time, looksLikeNumber))
      roles.day ??= roles.time;
    if (roles.day ?? roles.week ?? mostly(file, roles.time, looksLikeNumber)) delete roles.time;
  }
  if (roles.day && !roles.time && valuesOf(file, roles.day).some(isDate))
    [roles.time, roles.day] = [roles.day, undefined];

  const others = otherColumns(file, roles);
  const spread = spreadOf(file, kind, roles, others).map((column) => ({ ...column, label: column.title }));
  if (spread.some(({ position }) => position === roles.resource?.position)) delete roles.resource;
  const asked = file.settings.attributes?.flatMap((name) => requireColumns([file], name, 'attributes'));
  const unasked = others.filter(
    (column) => describesPeople(kind) && (isAskedFor(file, column) || !objectionTo(column)),
  );
  return {
    kind,
    roles: Object.fromEntries(Object.entries(roles).filter(([, column]) => Boolean(column))),
    spread,
    attributes: asked ?? unasked,
  };
}

export function describesPeople(kind: Kind): boolean {
  return kind === 'roster' || kind === 'attributes';
}

/** Whether the mapping names the column as an attribute. */
export function isAskedFor(file: Candidate, { position }: Column): boolean {
  const { attributes = [], categories = [], protected: guarded = [] } = file.settings;
  return [...attributes, ...categories, ...guarded]
    .flatMap((name) => columnsNamed(file, name))
    .some((column) => column.position === position);
}

/** The column of dates that makes a list of people as likely one of withdrawals, where the mapping does not say. */
export function unexplainedDates(file: ExportFile): Column | undefined {
  if (!describesPeople(file.kind) || file.settings.kind !== undefined) return undefined;
  return otherColumns(file, file.roles).find(
    (column) => isBareDate(column) && !isAskedFor(file, column) && holdsTimes(file, column),
  );
}

/** Where a person has many rows, a bare `id` may number the rows. It is the person only if nothing else is. */
function passOverRowIds(file: Candidate, roles: Roles): void {
  if (!roles.learner || file.settings.columns?.learner || !/^(id|key)$/.test(headerOf(roles.learner))) return;
  const { learner } = findRoles({ ...file, columns: otherColumns(file, roles), settings: {} }, ['learner']);
  if (hasAny({ ...roles, learner }, WHO)) roles.learner = learner;
}

/** Moodle's own table of users has `id` beside `idnumber`. */
function moodleUserIds(file: Candidate, roles: Roles): Column | undefined {
  const headers = file.columns.map(headerOf);
  const isMoodles = headers.includes('idnumber') && headers.includes('username');
  return isMoodles ? otherColumns(file, roles).find((column) => headerOf(column) === 'id') : undefined;
}

/** Some headers mean one thing or another by what stands under them. */
function settleStanding(file: Candidate, roles: Roles): void {
  const isMapped = (role: Role) => file.settings.columns?.[role] !== undefined;
  if (roles.enrolled && !isMapped('enrolled') && !holdsTimes(file, roles.enrolled)) delete roles.enrolled;
  if (roles.withdrawn && !isMapped('withdrawn') && mostly(file, roles.withdrawn, isYesOrNo)) {
    if (valuesOf(file, roles.withdrawn).length > 0) {
      roles.outcome ??= roles.withdrawn;
      delete roles.withdrawn;
    }
  }
  const rest = { ...file, columns: otherColumns(file, roles), settings: {} };
  if (WITHDRAWALS.test(file.name)) roles.withdrawn ??= findRoles(rest, ['time']).time;
  else if (roles.outcome ?? /outcome|result|final/i.test(file.name))
    roles.grade ??= findRoles(rest, ['score']).score;
  if (roles.grade && !isMapped('grade') && !mostly(file, roles.grade, looksLikeNumber)) {
    roles.outcome ??= roles.grade;
    delete roles.grade;
  }
}

export function isYesOrNo(text: string): boolean {
  return /^([01]([.,]0+)?|y(es)?|no?|true|false)$/i.test(text);
}

function spreadOf(file: Candidate, kind: PlainKind, roles: Roles, others: Column[]): Column[] {
  const numeric = others.filter(
    (column) => mostly(file, column, looksLikeNumber) && !/id$|^key$/.test(headerOf(column)),
  );
  if (kind === 'marks') {
    const total = findRoles({ ...file, settings: {} }, ['grade']).grade;
    return roles.score ? [] : numeric.filter((column) => column !== total && !TOTAL.test(column.title));
  }
  if (kind !== 'events') return [];
  if (!hasAny(roles, WHEN)) return others.filter(({ title }) => isDate(title) || NUMBERED_PERIOD.test(title));
  const isLong =
    hasAny(roles, ['activity', 'count']) ||
    (roles.resource && !mostly(file, roles.resource, looksLikeNumber));
  if (isLong || numeric.length === 0) return [];
  // Among columns of counts, `video` and `page` are two more.
  const resource = roles.resource && !/id$/.test(headerOf(roles.resource)) ? [roles.resource] : [];
  return [...numeric, ...resource]
    .filter(({ title }) => !TOTAL.test(title))
    .sort((a, b) => a.position - b.position);
}

/** What the kind needs and the file lacks, for a message. */
function lackOf({ kind, roles, spread = [] }: Layout): string | null {
  const needs = [...SHAPES[kind as PlainKind].needs];
  if (kind === 'events' && spread.length === 0) needs.push(WHEN);
  if (kind === 'marks' && spread.length === 0) needs.push(['assessment'], ['score']);
  return needs.find((choices) => !hasAny(roles, choices))?.join(' or ') ?? null;
}

function requireWhole(file: Candidate, layout: Layout): Layout {
  const lack = lackOf(layout);
  if (!lack) return layout;
  throw new UserError(
    'BAD_DATA',
    `${file.name} is to be read as ${layout.kind}, but no column is its ${lack}. Name one under "columns" in the mapping. It has ${listOf(file.columns.map(({ title }) => title).filter(Boolean), 30)}.`,
  );
}

export function hasAny(roles: Roles, choices: readonly Role[]): boolean {
  return choices.some((role) => roles[role] !== undefined);
}

function holdsTimes(file: Candidate, column: Column | undefined): boolean {
  return column !== undefined && mostly(file, column, looksLikeTime);
}

/** A table has one row for each learner in a course. */
function repeatsPeople({ sample }: Candidate, roles: Roles): boolean {
  const columns = [...PERSON_ROLES, 'course' as const].flatMap((role) => roles[role] ?? []);
  const rows = new Set(sample.map((row) => row.join()));
  return new Set(sample.map((row) => columns.map(({ position }) => row[position]).join())).size < rows.size;
}
