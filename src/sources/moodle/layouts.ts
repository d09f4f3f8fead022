// Recognizes Moodle's downloads. Their headers are translated, so most is told from positions and values.
import { UserError } from '../../domain/errors.ts';
import { groupBy } from '../../domain/group-by.ts';
import { findRoles, headerOf, otherColumns } from '../exports/headers.ts';
import { TOTAL } from '../exports/plain-layouts.ts';
import {
  type Candidate,
  type Layout,
  looksLikeNumber,
  type MOODLE_KINDS,
  mostly,
  PERSON_ROLES,
  type Role,
  type Roles,
  valuesOf,
} from '../exports/roles.ts';
import { stemOf } from '../sheets.ts';
import type { Column } from '../table/columns.ts';

type MoodleKind = (typeof MOODLE_KINDS)[number];

/** `isStated` is true where the mapping says that the file is of this kind. */
type Recognizer = (file: Candidate, isStated: boolean) => Omit<Layout, 'kind'> | null;

const LOG_HEADERS = {
  time: ['time'],
  name: ['userfullname'],
  affected: ['affecteduser'],
  context: ['eventcontext'],
  description: ['description'],
  origin: ['origin'],
  course: ['course'],
};

/** From the description. */
const LOG_OFFSETS = { time: -6, name: -5, affected: -4, context: -3, description: 0, origin: 1 };

const logs: Recognizer = (file, isStated) => {
  const named = findRoles(file, Object.keys(LOG_HEADERS) as Role[], LOG_HEADERS);
  if (named.time && named.name && named.description) return { roles: named };
  // English headers with one of them absent: positions would then point at the wrong columns.
  if (named.context && named.affected && !isStated) {
    const absent = named.time ? (named.name ? 'Description' : 'User full name') : 'Time';
    throw new UserError(
      'BAD_DATA',
      `${file.name} is a Moodle log without its column ${absent}. Download it again, and keep them all.`,
    );
  }
  const description =
    file.columns.find((column) =>
      valuesOf(file, column).some((text) => text.startsWith("The user with id '")),
    ) ?? (isStated ? file.columns.at(-3) : undefined);
  if (!description || description.position + LOG_OFFSETS.time < 0) return null;
  const placed = Object.entries(LOG_OFFSETS)
    .map(([role, offset]) => [role, file.columns.at(description.position + offset)] as const)
    .filter(([, column]) => column !== undefined);
  return { roles: { ...Object.fromEntries(placed), ...findRoles(file, []) } };
};

const LOGSTORE_HEADERS = {
  time: ['timecreated'],
  moodleId: ['userid'],
  course: ['courseid'],
  activity: ['eventname'],
  affected: ['relateduserid'],
  actingUser: ['realuserid'],
  module: ['contextinstanceid'],
  contextLevel: ['contextlevel'],
  resource: ['objectid'],
  description: ['other'],
  origin: ['origin'],
};

const logstore: Recognizer = (file) => {
  const roles = findRoles(file, Object.keys(LOGSTORE_HEADERS) as Role[], LOGSTORE_HEADERS);
  return roles.time && roles.moodleId && roles.course ? { roles } : null;
};

const GRADE_COLUMN = /^(.+?)\s*[(（]([^()（）]+)[)）]$/;
const REAL = /^(real|reale|brut|punkte|echt|reell|valós|реална|実データ)$/i;
const SHOWN_AS =
  /^(real|reale|brut|punkte|echt|reell|valós|реална|実データ|p(er|or|our)cent.*|prozent.*|letter|letra|lettre|lettera|note)$/i;
const COURSE_TOTAL =
  /^(course total|totale? (del |do |du |da )?(curso?|cours|corso|disciplina)|kurs gesamt|summe für den kurs|cursustotaal|kurzus összegezve)$/i;
const HAS_TYPE = /[:：]/;
const FEEDBACK = /feedback|retro|coment|comment|rückmeldung/i;
/** As in `BIO101 Grades-20260302_0915-comma_separated`, or `BIO101 Calificaciones (2)`. */
const FILE_ENDING =
  /[\s_-]+(grades|calificaciones|notas|pauta|notes|bewertungen|valutazioni|qualificacions|cijfers)\b.*$|-\d{8}_\d{4}.*$/i;

const gradebook: Recognizer = (file, isStated) => {
  const roles = personRoles(file, ['downloaded']);
  const graded = otherColumns(file, roles).flatMap((column) => {
    const [, label = '', shownAs = ''] = GRADE_COLUMN.exec(column.title) ?? [];
    return label && !FEEDBACK.test(shownAs) ? { ...column, label, shownAs } : [];
  });
  const last = file.columns.at(-1) as Column;
  const stamps = valuesOf(file, last);
  const isStamped =
    stamps.length > 0 &&
    stamps.every((text) => /^1\d{9}$/.test(text) && Math.abs(Number(text) - Number(stamps[0])) < 3600);
  const isGradebook = isStated || graded.some(({ shownAs }) => isStamped || SHOWN_AS.test(shownAs));
  if (!isGradebook || !(roles.lastName ?? roles.learner ?? roles.email)) return null;

  if (isStamped) roles.downloaded ??= last;
  // An item that is shown in several ways is read once: in points, else in the first way that is a number.
  const numeric = graded.filter((column) => mostly(file, column, looksLikeNumber));
  const items = [...groupBy(numeric, ({ label }) => label).values()].flatMap((ways) => {
    const { shownAs } = ways.find((way) => REAL.test(way.shownAs)) ?? ways[0];
    return ways.filter((way) => way.shownAs === shownAs);
  });
  // An activity's column starts with its type and a colon. No other total, and no position, shows the course's own.
  const totals = items.filter(
    ({ label }) => !HAS_TYPE.test(label) && (TOTAL.test(label) || COURSE_TOTAL.test(label)),
  );
  const total = totals.findLast(({ label }) => COURSE_TOTAL.test(label));
  if (total) roles.grade ??= file.columns[total.position];
  // Where the total is not known, any column without a type may be it. It may also be shown in a second way.
  const gradeLabel = graded.find(({ position }) => position === roles.grade?.position)?.label;
  const marks = items.filter(
    (item) =>
      !totals.includes(item) && item.label !== gradeLabel && (roles.grade ?? HAS_TYPE.test(item.label)),
  );
  return { roles, spread: marks, course: stemOf(file.name).replace(FILE_ENDING, '') };
};

const participants: Recognizer = (file, isStated) => {
  const course = /courseid_(\d+)_participants/i.exec(file.name)?.[1];
  const roles = personRoles(file, ['role']);
  const isList = (isStated || course !== undefined) && PERSON_ROLES.some((role) => roles[role]);
  return isList ? { roles, course } : null;
};

/** In a language whose headers are not known, the names come first, then the id number, and an address shows itself. */
function personRoles(file: Candidate, more: Role[]): Roles {
  const roles = findRoles(file, [...PERSON_ROLES, ...more]);
  const free = () => otherColumns(file, roles).filter(({ title }) => !GRADE_COLUMN.test(title));
  const holds = (column: Column, pattern: RegExp) =>
    valuesOf(file, column).length > 0 && mostly(file, column, (text) => pattern.test(text));
  const email = roles.email ?? free().find((column) => holds(column, /^\S+@\S+\.\S+$/));
  if (email) roles.email = email;
  const [first, second, third] = [0, 1, 2].map((position) =>
    free().find((column) => column.position === position),
  );
  if (!roles.name && !roles.lastName && first && second) {
    Object.assign(roles, { firstName: first, lastName: second });
    if (!roles.learner && third && holds(third, /\d/)) roles.learner = third;
  }
  // A login is no student number, and other files would not know it.
  if (
    roles.learner &&
    roles.email &&
    headerOf(roles.learner) === 'username' &&
    !file.settings.columns?.learner
  )
    delete roles.learner;
  return roles;
}

const RECOGNIZERS: Record<MoodleKind, Recognizer> = { logs, logstore, gradebook, participants };

export function moodleLayoutOf(file: Candidate, stated: MoodleKind | undefined): Layout | null {
  for (const [kind, recognize] of Object.entries(RECOGNIZERS) as [MoodleKind, Recognizer][]) {
    const layout = stated && stated !== kind ? null : recognize(file, stated === kind);
    if (layout) return { kind, ...layout };
  }
  if (!stated) return null;
  throw new UserError(
    'BAD_DATA',
    `${file.name} is to be read as Moodle's ${stated}, but lacks its columns. Download it again, or correct its "kind" in the mapping.`,
  );
}
