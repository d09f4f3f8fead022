// Whether a course is unlike those that a model learned from.
import { type CourseRecord, type EnrollmentRecord, hasTime, isFinished } from '../domain/course.ts';
import { dayOf, SECONDS_PER_DAY } from '../domain/event-log.ts';
import { firstWhere } from '../domain/first-where.ts';
import { groupBy } from '../domain/group-by.ts';
import type { UsualCourses, UsualRange } from '../domain/model-card.ts';
import { formatNumber, plainName } from '../domain/wording.ts';
import { absenceAt } from '../features/observation.ts';
import { maximum, mean } from '../numeric/statistics.ts';
import { formatPercent } from './card/figures.ts';
import { weeklyDays } from './weeks.ts';

const RECENT_DAYS = 14;
/** A mean of fewer learners is mostly chance, and one of more is no better. */
const [FEWEST_LEARNERS, MOST_LEARNERS] = [10, 300];
/** How far a course's mean may lie outside the range, in learners' standard deviations and in its own standard errors. */
const [TOLERATED_DEVIATIONS, TOLERATED_ERRORS] = [0.75, 3];
const TOLERATED_EXTRA_DAYS = 28;
const MOST_NAMED = 2;

const rounded = (value: number) => formatNumber(Number(value.toPrecision(3)));

/** Each is a mean over learners. Events have a long tail, so theirs is one of logarithms. */
const MEASURES = {
  active: { title: `the share active in the last ${RECENT_DAYS} days`, format: formatPercent },
  events: {
    title: 'the usual number of events on an active day',
    format: (value: number) => rounded(Math.exp(value)),
  },
  unknown: { title: 'the share of events of types that training never saw', format: formatPercent },
  marked: { title: 'the share who have a mark', format: formatPercent },
  mark: { title: 'the mean mark', format: rounded },
};

type Measure = keyof typeof MEASURES;

interface Reading extends Pick<UsualRange, 'measure' | 'day' | 'deviation'> {
  value: number;
  learners: number;
}

export function usualCoursesOf(courses: CourseRecord[]): UsualCourses {
  const kinds = [...new Set(courses.flatMap((course) => course.kinds))];
  const readings = courses.flatMap((course) => [
    ...attributeReadings(course),
    ...(hasTime(course) ? weeklyDays(1, course.observedUntil) : []).flatMap((day) =>
      activityReadings(course, day, kinds),
    ),
  ]);
  const ranges = [...groupBy(readings, ({ day, measure }) => `${day} ${measure}`).values()].map((own) => ({
    measure: own[0].measure,
    day: own[0].day,
    least: -maximum(own.map(({ value }) => -value)),
    most: maximum(own.map(({ value }) => value)),
    deviation: Math.sqrt(mean(own.map(({ deviation }) => deviation ** 2))),
  }));
  return { kinds, ranges };
}

/** One warning at most, however many of its `days` are scored. */
export function driftWarning(usual: UsualCourses, course: CourseRecord, days: number[]): string | null {
  // A day is judged by the last whole week before it, where a training course is measured exactly as it was in training.
  const weeks = hasTime(course)
    ? [...new Set(days.map((day) => 7 * Math.floor(day / 7)))].filter((day) => day > 0)
    : [];
  const byWeek = weeks.map((day) => odditiesOf(activityReadings(course, day, usual.kinds), usual));
  const odd = byWeek.filter(({ length }) => length > 0);
  // A holiday or two is no cause for alarm, unless it is the week that an adviser acts on.
  const matters = 3 * odd.length >= weeks.length || (!isFinished(course) && byWeek.at(-1) === odd.at(-1));
  const findings = [
    ...((matters && odd.at(-1)) || []),
    ...odditiesOf(attributeReadings(course), usual),
    ...overrun(weeks, usual),
  ].slice(0, MOST_NAMED);
  return findings.length === 0
    ? null
    : `${course.key || 'The dataset'} is unlike the training data: ${findings.join('; ')}. Expect less of its predictions. Check the import, or train on courses like it.`;
}

function overrun(weeks: number[], { ranges }: UsualCourses): string[] {
  const [reached, known] = [maximum(weeks), maximum(ranges.flatMap(({ day }) => day ?? []))];
  return known > 0 && reached > known + TOLERATED_EXTRA_DAYS
    ? [`it is scored in week ${reached / 7}, against ${known / 7} weeks at most in training`]
    : [];
}

/** The farthest out first. Each is held against the training courses in the same week, and in those next to it. */
function odditiesOf(readings: Reading[], { ranges }: UsualCourses): string[] {
  const oddities = readings.flatMap(({ measure, day, value, deviation, learners }) => {
    const near = ranges.filter(
      (range) =>
        (day === null ? range.day === null : range.day !== null && Math.abs(range.day - day) <= 7) &&
        plainName(range.measure) === plainName(measure),
    );
    if (near.length === 0) return [];
    const [least, most] = [
      Math.min(...near.map((each) => each.least)),
      Math.max(...near.map((each) => each.most)),
    ];
    const spread = Math.max(deviation, ...near.map((each) => each.deviation), 1e-9);
    const excess = Math.max(least - value, value - most) / spread;
    if (excess <= TOLERATED_DEVIATIONS + TOLERATED_ERRORS / Math.sqrt(learners)) return [];

    const { title, format } =
      day === null ? { title: `the mean ${measure}`, format: rounded } : MEASURES[measure as Measure];
    const range = [...new Set([least, most].map(format))].join(' to ');
    return {
      excess,
      text: `${day === null ? '' : `at day ${day} `}${title} is ${format(value)}, against ${range} in training`,
    };
  });
  return oddities.sort((a, b) => b.excess - a.excess).map(({ text }) => text);
}

function activityReadings(course: CourseRecord, day: number, kinds: string[]): Reading[] {
  const isUnknown = course.kinds.map((kind) => !kinds.includes(kind));
  const columns: Record<Measure, number[]> = { active: [], events: [], unknown: [], marked: [], mark: [] };
  for (const enrollment of someOf(course.enrollments.filter((each) => !absenceAt(each, day)))) {
    const { events, unknown, activeDays } = recentActivity(enrollment, day, isUnknown);
    columns.active.push(Number(events > 0));
    if (events > 0) {
      columns.events.push(Math.log(events / activeDays));
      columns.unknown.push(unknown / events);
    }
    const marks = enrollment.submissions.filter((work) => work.day < day && work.score !== null);
    columns.marked.push(Number(marks.length > 0));
    if (marks.length > 0) columns.mark.push(mean(marks.map(({ score }) => Number(score))));
  }
  return Object.entries(columns).flatMap(([measure, values]) => readingOf(measure, day, values));
}

function recentActivity({ log }: EnrollmentRecord, day: number, isUnknown: boolean[]) {
  let [events, unknown, activeDays, lastDay] = [0, 0, 0, -Infinity];
  const first = firstWhere(log.time, (time) => time >= (day - RECENT_DAYS) * SECONDS_PER_DAY);
  for (let event = first; log.time[event] < day * SECONDS_PER_DAY; event++) {
    if (log.count[event] === 0) continue;
    events += log.count[event];
    if (isUnknown[log.kind[event]]) unknown += log.count[event];
    if (dayOf(log.time[event]) > lastDay) activeDays += 1;
    lastDay = dayOf(log.time[event]);
  }
  return { events, unknown, activeDays };
}

function attributeReadings({ enrollments }: CourseRecord): Reading[] {
  const numbers = someOf(enrollments)
    .flatMap(({ attributes }) => attributes)
    .filter((attribute) => !attribute.protected && attribute.number !== null);
  return [...groupBy(numbers, ({ name }) => name)].flatMap(([name, own]) =>
    readingOf(
      name,
      null,
      own.map(({ number }) => Number(number)),
    ),
  );
}

function readingOf(measure: string, day: number | null, values: number[]): Reading[] {
  if (values.length < FEWEST_LEARNERS) return [];
  const value = mean(values);
  const deviation = Math.sqrt(mean(values.map((each) => (each - value) ** 2)));
  return [{ measure, day, value, deviation, learners: values.length }];
}

/** Evenly spaced, and so the same each time. */
function someOf(enrollments: EnrollmentRecord[]): EnrollmentRecord[] {
  const stride = Math.ceil(enrollments.length / MOST_LEARNERS);
  return enrollments.filter((_, index) => index % stride === 0);
}
