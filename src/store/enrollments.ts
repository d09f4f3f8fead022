import type { Assessment, AttributeValue, Enrollment, Submission } from '../domain/course.ts';
import type { EventLog } from '../domain/event-log.ts';
import { decodeLog } from '../domain/event-log-codec.ts';
import { unsignedBytes } from './bytes.ts';
import type { Database } from './database.ts';
import type { LearnerKey } from './learners.ts';

export interface EnrollmentKey {
  dataset: string;
  course: string;
  learner: string;
}

export type StoredEnrollment = Enrollment & EnrollmentKey & { events: number };

export interface EnrollmentDetails extends EnrollmentKey {
  log: EventLog;
  attributes: AttributeValue[];
  submissions: (Omit<Submission, 'assessment'> & { assessment: Assessment })[];
}

/** From the earliest course to the latest. */
export function enrollmentsOfLearners(
  database: Database,
  keys: readonly LearnerKey[],
): Promise<StoredEnrollment[]> {
  return database.read('enrollments/of-learners', { keys });
}

export async function enrollmentDetails(
  database: Database,
  keys: readonly EnrollmentKey[],
): Promise<EnrollmentDetails[]> {
  const rows = await database.read<Omit<EnrollmentDetails, 'log'> & { log: Int8Array }>(
    'enrollments/details',
    { keys },
  );
  return rows.map((row) => ({ ...row, log: decodeLog(unsignedBytes(row.log)) }));
}
