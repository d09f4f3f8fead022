// What a learner has done so far, summed up in numbers that an adviser could read.
import type { Assessment } from '../domain/course.ts';
import { NO_DAY } from '../domain/days.ts';
import { dayOf } from '../domain/event-log.ts';
import { EVERYONE } from '../domain/everyone.ts';
import { sourcesOf } from '../numeric/graph.ts';
import { mean, sum } from '../numeric/statistics.ts';
import type { CourseOutline, Observation } from './observation.ts';
import { tieLayersOf } from './ties.ts';

/** By name. A count that is absent is 0, and a mark that is absent is unknown. */
export type Measures = Map<string, number>;

export const RECENT_DAYS = 14;
const MARKS = ['mean mark', 'weighted mark', 'latest mark'];

export function isMark(measure: string): boolean {
  return MARKS.includes(measure);
}

export function isExam({ kind }: { kind: string | null }): boolean {
  return /\bexam/i.test(kind ?? '');
}

export function kindCountedBy(measure: string): string | null {
  return /^(.*) events$/s.exec(measure)?.[1] ?? null;
}

export function measuresOf(observation: Observation): Measures {
  const measures: Measures = new Map();
  if (observation.course.key === EVERYONE) {
    const stays = observation.elsewhere ?? [];
    const events = sum(stays.map(({ log }) => sum(log.count)));
    return measures.set('courses', stays.length).set('events', events);
  }
  if (observation.day !== NO_DAY) addActivity(observation, measures);
  if (observation.course.assessments.length > 0) addCoursework(observation, measures);
  const { nodes, layers } = tieLayersOf(observation.classmates());
  const node = nodes.get(observation.learner);
  if (node === undefined) return measures;
  for (const [layer, graph] of layers) measures.set(`peers in ${layer}`, sourcesOf(graph, node).length);
  return measures;
}

function addActivity({ course, log, day }: Observation, measures: Measures): void {
  const byKind = new Float64Array(course.kinds.length);
  const resources = new Uint8Array(course.resources.length);
  let [activeDays, recentDays, recentEvents, lastDay] = [0, 0, 0, -Infinity];
  for (let event = 0; event < log.time.length; event++) {
    const count = log.count[event];
    if (count === 0) continue;
    const eventDay = dayOf(log.time[event]);
    const isRecent = eventDay >= day - RECENT_DAYS;
    byKind[log.kind[event]] += count;
    if (log.resource[event] >= 0) resources[log.resource[event]] = 1;
    if (isRecent) recentEvents += count;
    if (eventDay === lastDay) continue;
    activeDays += 1;
    if (isRecent) recentDays += 1;
    lastDay = eventDay;
  }
  measures
    .set('active days', activeDays)
    .set(`active days in the last ${RECENT_DAYS}`, recentDays)
    .set('days idle', activeDays > 0 ? day - 1 - lastDay : Math.max(0, day))
    .set('events', sum(byKind))
    .set(`events in the last ${RECENT_DAYS} days`, recentEvents)
    .set('resources used', sum(resources))
    .set('minutes spent', Math.round(sum(log.seconds) / 60));
  course.kinds.forEach((kind, position) => measures.set(`${kind} events`, byKind[position]));
}

/** Exams are left out: the outcome is made from them. */
export function courseworkOf({ assessments }: CourseOutline): Assessment[] {
  return assessments.filter((assessment) => !isExam(assessment));
}

function addCoursework({ course, submissions, day }: Observation, measures: Measures): void {
  const latest = new Map(submissions.map((submission) => [submission.assessment, submission]));
  const work = courseworkOf(course).map(({ key, dueDay, weight }) => ({
    dueDay: dueDay ?? Infinity,
    weight: weight ?? 0,
    handed: latest.get(key),
  }));
  const missed = work.filter(({ dueDay, handed }) => !handed && dueDay < day);
  measures
    .set('submissions', work.filter(({ handed }) => handed).length)
    .set('late submissions', work.filter(({ dueDay, handed }) => handed && handed.day > dueDay).length)
    .set('missed assessments', missed.length);

  const marked = work
    .flatMap(({ weight, handed }) =>
      handed?.score == null ? [] : { weight, score: handed.score, day: handed.day },
    )
    .sort((a, b) => a.day - b.day);
  if (marked.length > 0) {
    measures.set('mean mark', mean(marked.map(({ score }) => score)));
    measures.set('latest mark', marked[marked.length - 1].score);
  }
  // Missed work counts as zero here, as it does in a grade.
  const weightDue = sum([...marked, ...missed].map(({ weight }) => weight));
  if (weightDue > 0)
    measures.set('weighted mark', sum(marked.map(({ weight, score }) => weight * score)) / weightDue);
}
