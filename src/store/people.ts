// Learners across all of their courses.
import pLimit from 'p-limit';
import { inBatches } from '../domain/batches.ts';
import {
  type AttributeValue,
  compareKeys,
  type CourseHead,
  type OtherRun,
  type Result,
} from '../domain/course.ts';
import { allocateLog } from '../domain/event-log.ts';
import { decodeLog } from '../domain/event-log-codec.ts';
import type { Person } from '../domain/everyone.ts';
import { unsignedBytes } from './bytes.ts';
import { readCourseHeads } from './courses.ts';
import type { Database } from './database.ts';

const LEARNERS_A_READ = 500;

type AttributeRow = [
  name: string,
  value: string,
  number: number | null,
  isProtected: boolean,
  course: string | null,
];
type PersonRow = [
  learner: string,
  attributes: AttributeRow[],
  stays: [course: string, registeredDay: number | null, log: Int8Array | null][],
];
type RunRow = [
  learner: string,
  registeredDay: number | null,
  withdrawnDay: number | null,
  result: Result | null,
];

/** In order of key. */
export async function learnerKeys(database: Database, dataset: string): Promise<string[]> {
  const rows = await database.read<{ learner: string }>('people/keys', { dataset });
  return rows.map(({ learner }) => learner).sort(compareKeys);
}

export async function attributeNames(database: Database, dataset: string): Promise<string[]> {
  return (await database.read<{ name: string }>('people/attribute-names', { dataset })).map(
    ({ name }) => name,
  );
}

/** By learner. Those with no other course are absent. */
export async function readOtherRuns(
  database: Database,
  dataset: string,
  course: string,
): Promise<Map<string, OtherRun[]>> {
  const rows = await database.read<Pick<OtherRun, 'start' | 'end'> & { enrollments: RunRow[] }>(
    'people/other-runs',
    { dataset, course },
  );
  const runs = new Map<string, OtherRun[]>();
  for (const { start, end, enrollments } of rows) {
    for (const [learner, registeredDay, withdrawnDay, result] of enrollments) {
      const run = { start, end, registeredDay, withdrawnDay, result };
      if (!runs.get(learner)?.push(run)) runs.set(learner, [run]);
    }
  }
  return runs;
}

/** Reads people from one state of a dataset. All of them share one object for each course, and for each attribute's value. */
export class PeopleReader {
  private readonly heads = new Map<string, CourseHead>();
  private readonly values = new Map<string, AttributeValue>();

  constructor(
    private readonly database: Database,
    private readonly dataset: string,
  ) {}

  async read(learners: string[]): Promise<Person[]> {
    const { database, dataset } = this;
    const oneAtATime = pLimit(1);
    // Two at once, so that Neo4j reads one batch while this process decodes another.
    const batches = await pLimit(2).map(inBatches(learners, LEARNERS_A_READ), async (batch) => {
      const [{ people }] = await database.read<{ people: PersonRow[] }>('people/records', {
        dataset,
        learners: batch,
      });
      await oneAtATime(() => this.readNewCourses(people));
      return people.map((row) => this.personOf(row));
    });
    return batches.flat();
  }

  private async readNewCourses(people: PersonRow[]): Promise<void> {
    const keys = new Set(people.flatMap(([, , stays]) => stays.map(([course]) => course)));
    const unread = [...keys].filter((key) => !this.heads.has(key));
    if (unread.length === 0) return;
    for (const head of await readCourseHeads(this.database, this.dataset, unread))
      this.heads.set(head.key, head);
  }

  private personOf([learner, attributeRows, stayRows]: PersonRow): Person {
    const stays = stayRows
      .map(([course, registeredDay, log]) => ({
        course: this.heads.get(course) as CourseHead,
        registeredDay,
        log: log ? decodeLog(unsignedBytes(log)) : allocateLog(0),
      }))
      .sort(
        ({ course: a }, { course: b }) =>
          compareKeys(a.start ?? '', b.start ?? '') || compareKeys(a.key, b.key),
      );
    // Of each name the value of the latest enrollment that has one, else the learner's own.
    const recencyOf = (row: AttributeRow) => stays.findIndex(({ course }) => course.key === row[4]);
    const attributes = attributeRows
      .sort((a, b) => compareKeys(a[0], b[0]) || recencyOf(b) - recencyOf(a))
      .filter(([name], index, rows) => index === 0 || rows[index - 1][0] !== name)
      .map((row) => this.valueOf(row));
    return { learner, attributes, stays };
  }

  private valueOf([name, value, number, isProtected]: AttributeRow): AttributeValue {
    const key = `${name}\0${value}`;
    const known = this.values.get(key) ?? { name, value, number, protected: isProtected };
    this.values.set(key, known);
    return known;
  }
}
