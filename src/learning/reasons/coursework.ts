// Whether work was handed in, when, and how good it was. Each is changed with the other two held still.
import type { Submission } from '../../domain/course.ts';
import { groupBy } from '../../domain/group-by.ts';
import { countOf } from '../../domain/wording.ts';
import { isExam } from '../../features/measures.ts';
import type { Observation } from '../../features/observation.ts';
import { mean, median } from '../../numeric/statistics.ts';
import { againstMedian, type Contrast, type Factors } from './factor.ts';

/** An assessment, with what the class made of it. */
interface Task {
  key: string;
  dueDay: number;
  /** Null until someone has one. */
  usualMark: number | null;
}

/** One learner's coursework. Each list starts with what most of the class handed in. */
interface Work {
  own: Observation;
  missed: Task[];
  /** With the latest submission of each. */
  handed: (Task & { submission: Submission })[];
  late: Work['handed'];
  mark: number | null;
}

export const courseworkFactors: Factors = (classmates) => {
  const tasks = tasksOf(classmates);
  if (tasks.length === 0) return () => [];
  const all = classmates.map((classmate) => workOf(classmate, tasks));
  const usualMissed = median(all.map(({ missed }) => missed.length));
  const usualLate = median(all.map(({ late }) => late.length));
  const usualMark = median(all.flatMap(({ mark }) => mark ?? []));
  return (own) => {
    const work = workOf(own, tasks);
    return [missedWork(work, usualMissed), lateWork(work, usualLate), marks(work, usualMark)].flat();
  };
};

function tasksOf(classmates: Observation[]): Task[] {
  const byTask = groupBy(
    classmates.flatMap(({ submissions }) => submissions),
    ({ assessment }) => assessment,
  );
  const handedIn = (key: string) => byTask.get(key) ?? [];
  return classmates[0].course.assessments
    .filter((assessment) => !isExam(assessment))
    .map(({ key, dueDay }) => {
      const scores = handedIn(key).flatMap(({ score }) => score ?? []);
      return { key, dueDay: dueDay ?? Infinity, usualMark: scores.length > 0 ? median(scores) : null };
    })
    .sort((a, b) => handedIn(b.key).length - handedIn(a.key).length);
}

function workOf(own: Observation, tasks: Task[]): Work {
  const latest = new Map(own.submissions.map((submission) => [submission.assessment, submission]));
  const handed = tasks.flatMap((task) => {
    const submission = latest.get(task.key);
    return submission ? { ...task, submission } : [];
  });
  const scores = handed.flatMap(({ submission }) => submission.score ?? []);
  return {
    own,
    missed: tasks.filter(({ key, dueDay }) => !latest.has(key) && dueDay < own.day),
    handed,
    late: handed.filter(({ dueDay, submission }) => submission.day > dueDay),
    mark: scores.length > 0 ? mean(scores) : null,
  };
}

function missedWork({ own, missed, handed, mark }: Work, typical: number): Contrast | [] {
  const excess = Math.trunc(missed.length - typical);
  if (excess === 0) return [];
  const madeUp = missed.slice(0, Math.max(0, excess)).map(({ key, dueDay, usualMark }) => ({
    assessment: key,
    day: dueDay,
    score: usualMark === null ? null : (mark ?? usualMark),
    banked: false,
  }));
  const skipped = excess < 0 ? handed.filter(({ dueDay }) => dueDay < own.day).slice(excess) : [];
  const kept = own.submissions.filter(({ assessment }) => !skipped.some(({ key }) => key === assessment));
  const opening = `Missed ${missed.length === 0 ? 'no assessment' : countOf(missed.length, 'assessment')}`;
  return {
    factor: 'missed work',
    statements: [
      againstMedian(opening, { value: missed.length, typical, unit: 'assessments', adverse: 'high' }),
    ],
    changes: () => [{ submissions: byDay([...kept, ...madeUp]) }],
  };
}

function lateWork({ own, handed, late }: Work, typical: number): Contrast | [] {
  const excess = Math.trunc(late.length - typical);
  if (excess === 0) return [];
  const couldBeLate = handed.filter((task) => !late.includes(task) && task.dueDay + 1 < own.day);
  const days = new Map(
    excess > 0
      ? late.slice(0, excess).map(({ key, dueDay }) => [key, dueDay])
      : couldBeLate.slice(excess).map(({ key, dueDay }) => [key, dueDay + 1]),
  );
  const moved = own.submissions.map((each) => ({ ...each, day: days.get(each.assessment) ?? each.day }));
  const opening = `Handed in ${late.length === 0 ? 'nothing' : countOf(late.length, 'assessment')} late`;
  return {
    factor: 'late work',
    statements: [
      againstMedian(opening, { value: late.length, typical, unit: 'assessments', adverse: 'high' }),
    ],
    changes: () => [{ submissions: byDay(moved) }],
  };
}

function marks({ own, handed, mark }: Work, usualMark: number): Contrast | [] {
  if (mark === null) return [];
  const [value, typical] = [mark, usualMark].map((exact) => Number(exact.toPrecision(3)));
  if (value === typical) return [];
  const usual = new Map(handed.map((task) => [task.key, task.usualMark]));
  const remarked = own.submissions.map((each) =>
    each.score === null ? each : { ...each, score: usual.get(each.assessment) ?? each.score },
  );
  return {
    factor: 'marks',
    statements: [
      againstMedian(`A mean mark of ${value}`, { value, typical, unit: 'mean mark', adverse: 'low' }),
    ],
    changes: () => [{ submissions: remarked }],
  };
}

function byDay(submissions: Submission[]): Submission[] {
  return submissions.sort((a, b) => a.day - b.day);
}
