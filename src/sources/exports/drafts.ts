// What `import --dry-run` writes for the user to complete.
import { Document, isMap, isScalar, isSeq } from 'yaml';
import { plainName } from '../../domain/wording.ts';
import type { CourseSettings, Mapping } from '../mapping.ts';
import type { Stage } from '../stage.ts';
import type { Calendar, Run } from './calendar.ts';
import type { Unlinked } from './people.ts';
import { isMoodle } from './roles.ts';
import type { Understanding } from './understand.ts';

/** A reader fills it as it goes, so that it holds what was understood even if the import is then refused. */
export interface Drafts {
  mapping?: string;
  /** With a header. */
  overrides?: string[][];
}

/** A course that is quiet for this long, and then busy again, was probably reused. */
const DAYS_BETWEEN_RUNS = 45;

const COMMENTS: Record<string, string> = {
  passMark: 'The least course total that passes, in the units of the gradebook.',
  noGrade: 'What no total means in a finished course: unknown or fail.',
  timezone: 'Where days begin, such as Europe/Madrid. UTC if blank.',
  dateOrder: 'day-first or month-first, for files whose dates could be either.',
  store: 'Write [names] to have names in the lists. Names and e-mail addresses are not stored otherwise.',
  courses:
    "One entry a run. `course` is the code in the gradebook's file name, and `id` the number in the course's address in Moodle.\n Dates that you did not give are those of its first and last activity: correct them, above all the end of a running course.",
  files: 'What each file was taken for. An entry that is right may be removed, and a name may hold a *.',
};

export function draftMapping(
  mapping: Mapping,
  { files, unknown }: Understanding,
  courses: CourseSettings[],
): string {
  const entries: (readonly [string, object])[] = [
    ...files
      .filter((file) => !isMoodle(file))
      .map(({ name, kind, roles }) => {
        const columns = Object.entries(roles).map(([role, { title }]) => [role, title] as const);
        return [name, { kind, columns: Object.fromEntries(columns) }] as const;
      }),
    ...unknown.map(({ name }) => [name, { kind: '', columns: { learner: '' } }] as const),
  ];
  const blank = { passMark: '', noGrade: '', timezone: '', dateOrder: '', store: '' };
  const document = new Document(
    { ...blank, ...mapping, courses, files: { ...Object.fromEntries(entries), ...mapping.files } },
    { schema: 'core' },
  );
  document.commentBefore = ' Complete this, and save it beside the files as mapping.yaml.';
  for (const { key } of isMap(document.contents) ? document.contents.items : []) {
    if (isScalar(key) && String(key.value) in COMMENTS)
      Object.assign(key, { commentBefore: ` ${COMMENTS[String(key.value)]}`, spaceBefore: true });
  }
  const list = document.get('courses');
  for (const course of isSeq(list) ? list.items : []) if (isMap(course)) course.flow = true;
  return document.toString({ lineWidth: 0 });
}

/** The runs that are known, and for each other course a run for every stretch of its activity. */
export async function draftCourses(stage: Stage, { runs }: Calendar): Promise<CourseSettings[]> {
  const stretches = await stage.rows<{ course: string; start: string; end: string }>(`
    SELECT course, min(date)::VARCHAR AS start, max(date)::VARCHAR AS "end" FROM (
      SELECT *, sum(isBreak::INTEGER) OVER (PARTITION BY course ORDER BY date) AS stretch FROM (
        SELECT *, coalesce(date - lag(date) OVER (PARTITION BY course ORDER BY date) > ${DAYS_BETWEEN_RUNS}, false) AS isBreak
        FROM (SELECT DISTINCT course, moment::DATE AS date FROM activity WHERE moment IS NOT NULL)))
    GROUP BY course, stretch ORDER BY ALL`);
  const [{ latest }] = await stage.rows<{ latest: string | null }>(
    `SELECT (max(latest)::DATE - ${DAYS_BETWEEN_RUNS})::VARCHAR AS latest FROM spans`,
  );
  const ofGradebooks = runs.filter(({ id, start }) => id === undefined && start === undefined);
  const paired = new Set<Run>();
  // A course's full name often begins with its code.
  const codeOf = ({ course, id, name }: Run) => {
    const words = ` ${name?.toLowerCase().replace(/[\s:,()]+/g, ' ')} `;
    const matches = ofGradebooks.filter(
      (run) => words.includes(` ${run.course.toLowerCase()} `) || plainName(run.course) === plainName(words),
    );
    if (course !== id || matches.length !== 1) return course;
    paired.add(matches[0]);
    return matches[0].course;
  };
  const drafted = runs.map((run) => {
    const { id, name, start, end, passMark, marks } = run;
    const settings = { course: codeOf(run), id, name, start: start ?? '', end: end ?? '', passMark, marks };
    const own = start ? [] : stretches.filter(({ course }) => course === run.key);
    // Activity up to the day of the export says nothing of when a course ends.
    const guessed = own.map((each) => ({
      ...settings,
      start: each.start,
      end: each.end < (latest ?? '') ? each.end : '',
    }));
    return { run, entries: guessed.length > 0 ? guessed : [settings] };
  });
  return drafted.flatMap(({ run, entries }) => (paired.has(run) ? [] : entries));
}

export function draftOverrides(unlinked: Unlinked[]): string[][] {
  const people = new Map(
    unlinked.map((each) => [each.id ?? each.email ?? each.user ?? `${each.course} ${each.name}`, each]),
  );
  const rows = [...people.values()]
    .sort((a, b) => a.problem.localeCompare(b.problem))
    .map(({ id, email, user, name, course, problem, candidates, file, row }) =>
      ['', id, email, user, name, course, problem, candidates.join(' or '), `row ${row} of ${file}`].map(
        (cell) => cell ?? '',
      ),
    );
  return [
    ['same as', 'student number', 'email', 'moodle id', 'name', 'course', 'problem', 'candidates', 'seen in'],
    ...rows,
  ];
}
