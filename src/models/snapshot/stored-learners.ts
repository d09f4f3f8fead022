import { dayOrNull } from '../../domain/days.ts';
import type { Matrix } from '../../domain/matrix.ts';
import { encodeProfiles, fitProfileColumns, type ProfileColumns } from '../../features/profile.ts';
import type { Span } from '../architecture.ts';
import type { ProfileSettings } from './settings.ts';

export interface Preparation {
  columns: ProfileColumns;
  /** The training enrollments, without their labels. Whoever is scored later is linked to them. */
  stored: { learners: string[]; courses: string[]; days: (number | null)[]; profiles: Matrix };
}

export function prepare(spans: Span[], settings: ProfileSettings): Preparation {
  const observations = spans.map(({ observation }) => observation);
  const columns = fitProfileColumns(observations, settings);
  const stored = {
    learners: observations.map(({ learner }) => learner),
    courses: observations.map(({ course }) => course.key),
    days: observations.map(({ day }) => dayOrNull(day)),
    profiles: encodeProfiles(observations, columns),
  };
  return { columns, stored };
}
