import { UserError } from '../../domain/errors.ts';
import { SECONDS_PER_DAY } from '../../domain/event-log.ts';
import { groupBy } from '../../domain/group-by.ts';
import { rankByReach, requireKnownKinds } from '../../features/daily-activity.ts';
import { mean } from '../../numeric/statistics.ts';
import type { Span } from '../architecture.ts';
import type { WindowSettings } from './settings.ts';

export interface Preparation {
  /** Every event type that training saw. */
  kinds: string[];
  /** Those that have a channel. */
  channels: string[];
  /** Whether the source tells the time of day, or the time spent. */
  hasActiveTime: boolean;
  courses: string[];
  /** An epoch shows an enrollment at every this many days. */
  stride: number;
}

/** A vector for a smaller course would only learn its learners by heart. */
const SMALLEST_COURSE = 30;
/** On average, for an enrollment. */
const DAYS_AN_EPOCH = 2;

export function prepare(spans: Span[], settings: WindowSettings): Preparation {
  const observations = spans.map(({ observation }) => observation);
  const kinds = rankByReach(observations, 'kind');
  requireKnownKinds(settings.omit, kinds);
  const channels = kinds.filter((kind) => !settings.omit.includes(kind)).slice(0, settings.eventTypes);
  if (channels.length === 0) {
    throw new UserError(
      'UNSUITABLE_DATA',
      'This network learns from activity, and the training learners have none to read. Try a later day, omit less, or for a table use --architecture a-mtgcn.',
    );
  }
  const courses = [...groupBy(observations, ({ course }) => course.key)].flatMap(([key, { length }]) =>
    length >= SMALLEST_COURSE ? key : [],
  );
  return {
    kinds,
    channels,
    stride: Math.ceil(
      mean(spans.map(({ observation, firstDay }) => observation.day - firstDay + 1)) / DAYS_AN_EPOCH,
    ),
    hasActiveTime: observations.some(
      ({ log }) => log.time.some((time) => time % SECONDS_PER_DAY !== 0) || log.seconds.some(Boolean),
    ),
    courses: settings.courseIds && courses.length > 1 ? courses.sort() : [],
  };
}
