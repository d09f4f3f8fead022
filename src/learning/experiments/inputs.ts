import { rankByReach } from '../../features/daily-activity.ts';
import { columnNames, fitProfileColumns, type ProfileSettings } from '../../features/profile.ts';
import type { Example } from '../examples.ts';
import type { Lesson } from '../lesson.ts';

/** What a network's `omit` can still leave out: activity types, the most used first, or the columns of a profile. */
export function omittableInputs(examples: Example[], { architecture, settings }: Lesson): string[] {
  const observations = examples.map(({ observation }) => observation);
  const { omit = [], scaleWithinClass = [] } = settings as Partial<ProfileSettings>;
  return architecture.reads === 'sequence'
    ? rankByReach(observations, 'kind').filter((kind) => !omit.includes(kind))
    : [...new Set(columnNames(fitProfileColumns(observations, { omit, scaleWithinClass })))];
}
