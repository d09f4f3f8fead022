import { compareKeys } from '../../domain/course.ts';
import { NO_DAY } from '../../domain/days.ts';
import { UserError } from '../../domain/errors.ts';
import { groupBy } from '../../domain/group-by.ts';
import { subjectOf } from '../../domain/subject.ts';
import { type AttributeColumn, fitAttributeColumns } from '../../features/attributes.ts';
import { rankByReach, requireKnownKinds } from '../../features/daily-activity.ts';
import type { Observation } from '../../features/observation.ts';
import { Moments } from '../../numeric/moments.ts';
import type { Random } from '../../numeric/random.ts';
import { type Scale, sum } from '../../numeric/statistics.ts';
import type { Span } from '../architecture.ts';
import { byCourse, classReader } from './classes.ts';
import type { Settings } from './settings.ts';

export interface Preparation {
  /** Every event type that training saw. */
  kinds: string[];
  /** Those that have signals of their own. */
  channels: string[];
  /** The signals that are read against the class. */
  inClass: string[];
  /** Those that are read as they are. */
  asIs: { name: string; scale: Scale }[];
  attributes: AttributeColumn[];
  /** The days at which each training course teaches. */
  courses: { key: string; days: number[] }[];
  /** Whether each example is of one day, rather than of all the days at which the learner was enrolled. */
  isByDay: boolean;
  /** Those that have a vector, which all of their runs share. */
  subjects: string[];
  /** An epoch shows an enrollment at one in this many of its days. */
  stride: number;
}

/** A vector for a smaller subject would only learn its learners by heart. */
const SMALLEST_SUBJECT = 30;
/** A course teaches at fewer days the more enrollments there are, which bounds memory. */
const [WANTED_ROWS, FEWEST_DAYS, MOST_DAYS] = [600_000, 6, 16];
/** On average, for an enrollment. */
const DAYS_AN_EPOCH = 1.5;
/** A signal that varies less, such as marks where there are none, is left out. */
const LEAST_VARIATION = 1e-4;

export function check(observations: Observation[]): void {
  if (observations.every(({ day }) => day !== NO_DAY)) return;
  throw new UserError(
    'UNSUITABLE_DATA',
    'The early warning network reads a course day by day, and this data has no time. Use --architecture a-mtgcn, or social-gcn if it has ties.',
  );
}

export function prepare(spans: Span[], settings: Settings, random: Random): Preparation {
  const { omit, ablation } = settings;
  const observations = spans.map(({ observation }) => observation);
  const [kinds, attributes] = [rankByReach(observations, 'kind'), fitAttributeColumns(observations)];
  requireKnownKinds(
    omit.filter((name) => !attributes.some((attribute) => attribute.name === name)),
    kinds,
  );
  const channels = kinds
    .filter((kind) => !omit.includes(kind))
    .slice(0, settings.eventTypes)
    .sort(compareKeys);

  const dayCount = Math.max(FEWEST_DAYS, Math.min(MOST_DAYS, Math.floor(WANTED_ROWS / spans.length)));
  const isByDay = spans.every(({ firstDay, observation }) => firstDay === observation.day);
  const classOf = classReader(channels, settings);
  const { signals } = classOf(observations[0]);
  const moments = new Moments(signals.length);
  const courses = byCourse(spans, ({ observation }) => observation).map(({ own, latest }) => {
    const { key } = latest.course;
    const days = isByDay
      ? [...new Set(own.map(({ firstDay }) => firstDay))].sort((a, b) => a - b)
      : teachingDays(latest.day, dayCount, random.fork(key));
    for (const { day, starts, values } of classOf(latest).at(latest, days, { keep: true })) {
      for (const { observation, firstDay } of own) {
        const start = starts.get(observation.learner);
        if (start !== undefined && firstDay <= day && day <= observation.day) moments.add(values, start);
      }
    }
    return { key, days };
  });

  const varying = signals
    .map((signal, column) => ({ ...signal, scale: moments.scaleOf(column) }))
    .filter(({ scale }) => scale.deviation > LEAST_VARIATION);
  const usesClass = ablation !== 'no-class';
  const preparation = {
    kinds,
    channels,
    inClass: varying.filter(({ inClass }) => inClass && usesClass).map(({ name }) => name),
    asIs: varying
      .filter(({ asIs }) => asIs || !usesClass)
      .map(({ name, scale, slack }) => ({
        name,
        scale: { ...scale, deviation: Math.hypot(scale.deviation, slack) },
      })),
    attributes: attributes.filter(({ name }) => ablation !== 'no-attributes' && !omit.includes(name)),
    courses,
    isByDay,
    subjects: ablation === 'no-subject' ? [] : subjectsOf(observations),
    stride: Math.max(1, Math.round(moments.rows / spans.length / DAYS_AN_EPOCH)),
  };
  if (preparation.inClass.length + preparation.asIs.length + preparation.attributes.length > 0)
    return preparation;
  throw new UserError(
    'UNSUITABLE_DATA',
    'Nothing tells the training learners apart: they have no activity, marks, ties or attributes to learn from. Try a later day.',
  );
}

function subjectsOf(observations: Observation[]): string[] {
  const courses = groupBy(observations, ({ course }) => course.key);
  const subjects = groupBy(courses, ([key]) => subjectOf(key));
  return [...subjects].flatMap(([subject, runs]) =>
    subjects.size > 1 && sum(runs.map(([, own]) => own.length)) >= SMALLEST_SUBJECT ? subject : [],
  );
}

/** Early days lie closer together: that is when a warning is of most use, and when a class changes fastest. */
function teachingDays(last: number, count: number, random: Random): number[] {
  const [bend, straighten] = [(day: number) => (day + 14) ** 0.3, (place: number) => place ** (1 / 0.3) - 14];
  const [from, shift] = [bend(1), random.uniform()];
  const days = Array.from({ length: count - 1 }, (_, index) =>
    Math.round(straighten(from + ((bend(last) - from) * (index + shift)) / (count - 1))),
  );
  return [...new Set([...days, last])];
}
