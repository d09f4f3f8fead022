import pLimit from 'p-limit';
import { compareKeys, type CourseRecord } from '../../domain/course.ts';
import { everyone } from '../../domain/everyone.ts';
import type { Needs } from '../../learning/cohort.ts';
import { readCourse, readRosters } from '../../store/courses.ts';
import type { Database } from '../../store/database.ts';
import { learnerKeys, PeopleReader, readOtherRuns } from '../../store/people.ts';

/** Reads what a model learns from, or scores. */
export class CourseReader {
  private readonly people;

  constructor(
    private readonly database: Database,
    private readonly dataset: string,
  ) {
    this.people = new PeopleReader(database, dataset);
  }

  async courses(courses: { key: string }[], needs: Needs): Promise<CourseRecord[]> {
    const { database, dataset } = this;
    // Two at a time, so that Neo4j reads one while this process decodes another.
    const found = await pLimit(2).map(courses, async ({ key }) => {
      const record = await readCourse(database, { dataset, course: key });
      if (record && needs.otherRuns) {
        const runs = await readOtherRuns(database, dataset, key);
        for (const enrollment of record.enrollments) enrollment.otherRuns = runs.get(enrollment.learner);
      }
      return record;
    });
    const records = found.filter((record) => record !== null);
    if (!needs.stays) return records;

    const enrollments = records.flatMap((record) => record.enrollments);
    const people = await this.people.read([...new Set(enrollments.map(({ learner }) => learner))]);
    const stays = new Map(people.map((person) => [person.learner, person.stays]));
    for (const enrollment of enrollments) enrollment.stays = stays.get(enrollment.learner);
    return records;
  }

  /** The given learners, or all of them, as one course whose outcome is `attribute`. */
  async everyone(attribute: string, learners: string[] | null): Promise<CourseRecord> {
    const people = await this.people.read(learners ?? (await learnerKeys(this.database, this.dataset)));
    return everyone(people, attribute);
  }

  /** In order of key. */
  async learnersOf(courses: { key: string }[]): Promise<string[]> {
    const keys = courses.map(({ key }) => ({ dataset: this.dataset, course: key }));
    const rosters = await readRosters(this.database, keys);
    return [...new Set(rosters.flatMap(({ learners }) => learners))].sort(compareKeys);
  }
}
