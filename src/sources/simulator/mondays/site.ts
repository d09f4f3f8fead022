// A made-up Moodle site: last year's courses and this term's, with their students and how each will end.
import { Random } from '../../../numeric/random.ts';
import { type Fate, fateOf } from '../behavior.ts';
import type { Simulation } from '../options.ts';

/** Both are Mondays. */
const STARTS = { lastYear: '2023-09-11', thisTerm: '2024-09-09' };
const SYLLABLES = ['ba', 'dé', 'fi', 'go', 'ku', 'la', 'mo', 'ñe', 'pi', 'ra', 'so', 'tü', 've', 'zo'];
/** Of last year's students, so that a model can learn what silence leads to. */
const NEVER_CAME = 0.04;
const FADING_DRIVE = -2.6;

export interface User {
  /** Moodle's own. */
  id: number;
  firstName: string;
  lastName: string;
  email: string;
}

export interface Student extends User {
  number: string;
  drive: number;
  /** What their behavior points to, which is nearly always their `fate`. */
  seeming: Fate;
  fate: Fate;
  isSilent: boolean;
  planted: 'silent' | 'fading' | null;
}

export interface SiteCourse {
  id: number;
  code: string;
  name: string;
  start: string;
  /** Its length in days. */
  end: number;
  isRunning: boolean;
  teacher: User;
  students: Student[];
}

export function siteOf({ learners, subjects, days, signal, seed }: Simulation): SiteCourse[] {
  const random = new Random(seed).fork('site');
  const courses = [false, true].flatMap((isRunning, term) =>
    Array.from({ length: subjects }, (_, subject): SiteCourse => {
      // The first subject's course is reset and used again. The others are copied each year.
      const year = subject === 0 ? '' : `-${23 + term}`;
      return {
        id: 10 + 2 * subject + (subject === 0 ? 0 : term),
        code: `SUB${101 + subject}${year}`,
        name: `SUB${101 + subject}${year} Simulated subject ${subject + 1}`,
        start: isRunning ? STARTS.thisTerm : STARTS.lastYear,
        end: days,
        isRunning,
        teacher: userOf(learners + 100 + subject),
        students: [],
      };
    }),
  );
  for (let index = 0; index < learners; index++) {
    const course = courses[index % courses.length];
    const planted = course.isRunning
      ? ((['silent', 'fading'] as const).at(course.students.length) ?? null)
      : null;
    const isSilent = planted === 'silent' || (!course.isRunning && random.chance(NEVER_CAME));
    const drive = planted ? FADING_DRIVE : random.normal();
    const seeming =
      planted || isSilent ? { grade: 15, withdrawnDay: null } : fateOf(drive, 0, course, random);
    const fate =
      planted || isSilent || random.chance(signal) ? seeming : fateOf(random.normal(), 0, course, random);
    const number = String(70_000 + index).padStart(8, '0');
    course.students.push({ ...userOf(100 + index), number, drive, seeming, fate, isSilent, planted });
  }
  const namesakes = namesakesOf(courses);
  for (const student of namesakes)
    Object.assign(student, { firstName: namesakes[0].firstName, lastName: namesakes[0].lastName });
  return courses;
}

/** Two students of the last course share a name, which is all that its log says of them. */
export function namesakesOf(courses: SiteCourse[]): Student[] {
  return courses[courses.length - 1].students.slice(2, 4);
}

/** The last name spells the id in syllables, so that no two are alike by chance. */
function userOf(id: number): User {
  const word = (number: number) => {
    const text = Array.from(
      number.toString(SYLLABLES.length),
      (digit) => SYLLABLES[parseInt(digit, SYLLABLES.length)],
    ).join('');
    return text[0].toUpperCase() + text.slice(1);
  };
  return {
    id,
    firstName: word(20 + ((id * 37) % 150)),
    lastName: word(id + 200),
    email: `u${id}@example.edu`,
  };
}

export function fullNameOf({ firstName, lastName }: User): string {
  return `${firstName} ${lastName}`;
}
