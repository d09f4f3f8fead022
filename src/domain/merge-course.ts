import { isDeepStrictEqual } from 'node:util';
import {
  type AttributeValue,
  type Catalog,
  compareKeys,
  type Course,
  type CourseRecord,
  type EnrollmentRecord,
  hasCompleted,
  hasTime,
  type Tie,
} from './course.ts';
import { UserError } from './errors.ts';
import { allocateLog, type EventLog, mergeLogs, NO_RESOURCE } from './event-log.ts';
import { mergeSubmissions, mergeTies, retracted } from './statements.ts';

export interface CourseChange {
  /** The merged course, holding only the enrollments that are new or differ from the stored ones. */
  course: CourseRecord;
  /** The learners among those whose enrollment was stored before. */
  replaced: Set<string>;
}

/**
 * What must be written so that the store holds both `stored` and `incoming`, or null if it already does.
 * A newer value corrects an older one, and an empty value erases nothing.
 */
export function mergeCourse(stored: CourseRecord | null, incoming: CourseRecord): CourseChange | null {
  if (!stored) return { course: incoming, replaced: new Set() };

  // Stored logs refer to kinds and resources by position, so both lists only ever grow at the end.
  const kinds = [...new Set([...stored.kinds, ...incoming.kinds])];
  // A listed resource keeps its first kind. Under a new one its events would look new too, and count twice.
  // An unlisted one's kind is only a guess from its events, which have kinds of their own.
  const resources = mergeBy(
    stored.resources,
    incoming.resources,
    ({ key }) => key,
    (a, b) => ({ ...overlay(a, b), kind: a.listed ? a.kind : b.kind, listed: a.listed || b.listed }),
  );
  const resourcePositions = new Map(resources.map(({ key }, position) => [key, position]));
  const newResource = incoming.resources.map(({ key }) => resourcePositions.get(key) ?? NO_RESOURCE);
  const newKind = incoming.kinds.map((kind) => kinds.indexOf(kind));
  const resourceKinds = resources.map(({ kind }) => kinds.indexOf(kind));
  const renumber = (log: EventLog): EventLog => ({
    ...log,
    kind: log.kind.map((kind, event) => {
      const resource = log.resource[event];
      const isOfResource =
        resource !== NO_RESOURCE && incoming.resources[resource].kind === incoming.kinds[kind];
      return isOfResource ? resourceKinds[newResource[resource]] : newKind[kind];
    }),
    resource: log.resource.map((resource) => (resource === NO_RESOURCE ? resource : newResource[resource])),
  });

  const storedEnrollments = new Map(stored.enrollments.map((record) => [record.learner, record]));
  const enrollments = incoming.enrollments.flatMap(({ retraction, ...record }) => {
    const before = storedEnrollments.get(record.learner);
    const kept = before && retraction ? retracted(before, retraction) : before;
    const after = mergeEnrollment(kept, { ...record, log: renumber(record.log) });
    return isDeepStrictEqual(before, after) ? [] : [after];
  });

  const course: CourseRecord = {
    ...overlay(stored, incoming),
    observedUntil: Math.max(stored.observedUntil, incoming.observedUntil),
    catalogued: stored.catalogued || incoming.catalogued,
    catalog: mergeCatalog(stored.catalog, incoming.catalog),
    kinds,
    resources,
    assessments: mergeBy(stored.assessments, incoming.assessments, ({ key }) => key),
    enrollments,
  };
  if (isDeepStrictEqual(course, { ...stored, enrollments: [] })) return null;
  const learners = enrollments.map(({ learner }) => learner);
  return { course, replaced: new Set(learners.filter((learner) => storedEnrollments.has(learner))) };
}

/** A course with time is read up to a day, and one without is read whole. No course, and no model, can be both. */
export function refuseMixedTime(dataset: string, stored: Course[], incoming: Course[]): void {
  const courses = [...stored, ...incoming];
  if (courses.every(hasTime) || !courses.some(hasTime)) return;
  const clash = stored.some(hasTime)
    ? 'courses with time, and a table has none'
    : 'a table, which has no time, and these courses have';
  throw new UserError('BAD_DATA', `"${dataset}" holds ${clash}. Import the files under another --name.`);
}

/** The one order of a record's lists, so that equal data gives equal records, and so equal models. */
export function inCanonicalOrder(record: EnrollmentRecord): EnrollmentRecord {
  return {
    ...record,
    attributes: record.attributes.toSorted((a, b) => compareKeys(a.name, b.name)),
    submissions: record.submissions.toSorted(
      (a, b) => a.day - b.day || compareKeys(a.assessment, b.assessment),
    ),
    ties: record.ties.toSorted((a, b) => compareKeys(tieKey(a), tieKey(b))),
  };
}

/** The values of both lists. Where both have one of a name, `preferred` wins. */
export function mergeAttributes(others: AttributeValue[], preferred: AttributeValue[]): AttributeValue[] {
  return mergeBy(
    others,
    preferred,
    ({ name }) => name,
    (_, winner) => winner,
  );
}

function mergeCatalog(stored: Catalog, incoming: Catalog): Catalog {
  const union = (list: 'fields' | 'schools' | 'concepts') => [
    ...new Set([...stored[list], ...incoming[list]]),
  ];
  return withSortedLists({
    ...overlay(stored, incoming),
    fields: union('fields'),
    schools: union('schools'),
    concepts: union('concepts'),
  });
}

/** Neo4j, DuckDB and JavaScript each order some characters differently. */
export function withSortedLists(catalog: Catalog): Catalog {
  const { fields, schools, concepts } = catalog;
  return {
    ...catalog,
    fields: fields.toSorted(),
    schools: schools.toSorted(),
    concepts: concepts.toSorted(),
  };
}

function mergeEnrollment(stored: EnrollmentRecord | undefined, incoming: EnrollmentRecord): EnrollmentRecord {
  if (!stored) return { ...incoming, log: mergeLogs(allocateLog(0), incoming.log) };
  const merged = overlay(stored, incoming);
  // A learner who is now reported to have stayed to the end did not leave, whatever an earlier export said.
  const reinstated = hasCompleted(incoming) && incoming.withdrawnDay === null;
  return inCanonicalOrder({
    ...merged,
    // A new outcome that says neither passed nor failed must not keep the result of the old one.
    result: incoming.outcome === null ? merged.result : incoming.result,
    withdrawnDay: reinstated ? null : merged.withdrawnDay,
    log: isDeepStrictEqual(stored.log, incoming.log) ? stored.log : mergeLogs(stored.log, incoming.log),
    attributes: mergeAttributes(stored.attributes, incoming.attributes),
    submissions: mergeBy(
      stored.submissions,
      incoming.submissions,
      (s) => `${s.day} ${s.assessment}`,
      mergeSubmissions,
    ),
    ties: mergeBy(stored.ties, incoming.ties, tieKey, mergeTies),
  });
}

export function tieKey({ to, layer, day }: Omit<Tie, 'weight'>): string {
  return JSON.stringify([to, layer, day]);
}

function overlay<Fields extends object>(stored: Fields, incoming: Fields): Fields {
  return { ...stored, ...Object.fromEntries(Object.entries(incoming).filter(([, value]) => value !== null)) };
}

function mergeBy<Item extends object>(
  stored: Item[],
  incoming: Item[],
  keyOf: (item: Item) => string,
  combine: (stored: Item, incoming: Item) => Item = overlay,
): Item[] {
  const items = new Map(stored.map((item) => [keyOf(item), item]));
  for (const item of incoming) {
    const before = items.get(keyOf(item));
    items.set(keyOf(item), before ? combine(before, item) : item);
  }
  return [...items.values()];
}
