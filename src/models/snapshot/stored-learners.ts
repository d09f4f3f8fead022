import { dayOrNull } from '../../domain/days.ts';
import { type Matrix, pickRows } from '../../domain/matrix.ts';
import { rowsWithout } from '../../domain/without-learners.ts';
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

export function forget({ columns, stored }: Preparation, learners: ReadonlySet<string>): Preparation {
  const rows = rowsWithout(stored.learners, learners);
  return {
    columns,
    stored: {
      learners: rows.map((row) => stored.learners[row]),
      courses: rows.map((row) => stored.courses[row]),
      days: rows.map((row) => stored.days[row]),
      profiles: pickRows(stored.profiles, rows),
    },
  };
}
