// What happens in one course, in the words of Moodle's Logs download.
import { MILLISECONDS_A_DAY } from '../../../domain/calendar.ts';
import type { Random } from '../../../numeric/random.ts';
import { logistic, mark, PASS_MARK } from '../behavior.ts';
import { fullNameOf, type SiteCourse, type Student, type User } from './site.ts';

export interface LogRow {
  /** Milliseconds since 1970, on the site's clock. */
  time: number;
  /** From `User full name` to `Description`. */
  cells: string[];
}

export interface Mark {
  student: Student;
  /** Its header in the gradebook, less how it is shown. */
  item: string;
  time: number;
  score: number;
}

export interface History {
  log: LogRow[];
  marks: Mark[];
}

interface Module {
  id: number;
  type: string;
  component: string;
  name: string;
}

const MINUTE = 60_000;
/** An essay is due every fourth week, and a quiz every second. */
const DUE = { quiz: 14, assign: 28 };
const DAYS_TO_MARK = 3;

export function timeOf({ start }: SiteCourse, day: number, hour = 0): number {
  return Date.parse(start) + day * MILLISECONDS_A_DAY + hour * 60 * MINUTE;
}

export function itemsOf(course: SiteCourse): (Module & { dueDay: number })[] {
  return (['quiz', 'assign'] as const).flatMap((type, kind) =>
    Array.from({ length: Math.floor((course.end - DAYS_TO_MARK) / DUE[type]) }, (_, index) => ({
      id: course.id * 1000 + 200 * (kind + 1) + index,
      type,
      component: type === 'quiz' ? 'Quiz' : 'Assignment',
      name: `${type === 'quiz' ? 'Quiz' : 'Essay'} ${index + 1}`,
      dueDay: (index + 1) * DUE[type] - 3,
    })),
  );
}

export function historyOf(course: SiteCourse, random: Random): History {
  const writer = new HistoryWriter(course, random);
  for (let day = 0; day < course.end; day++) {
    writer.teach(day);
    for (const student of course.students) writer.study(student, day);
  }
  return writer;
}

class HistoryWriter implements History {
  readonly log: LogRow[] = [];
  readonly marks: Mark[] = [];
  private readonly items;
  private readonly forum: Module;
  private readonly discussions: number[] = [];
  private time = 0;

  constructor(
    private readonly course: SiteCourse,
    private readonly random: Random,
  ) {
    this.items = itemsOf(course);
    this.forum = { id: course.id * 1000, type: 'forum', component: 'Forum', name: 'Questions' };
  }

  teach(day: number): void {
    const { teacher, students } = this.course;
    this.time = timeOf(this.course, day, 7);
    this.write(
      '-',
      '-',
      'Front page',
      'System',
      'Course viewed',
      "The user with id '0' viewed the course with id '1'.",
    );
    if (day % 7 !== 1) return;
    this.enter(teacher);
    const [{ id }, seen] = [this.course, students.at(0) ?? teacher];
    this.inCourse(
      teacher,
      'Course section updated',
      `updated section number '${(day - 1) / 7 + 1}' for the course with id '${id}'`,
    );
    // The teacher looks at the course as its silent student would, which must not count as that student's visit.
    const description = `The user with id '${seen.id}' viewed the course with id '${id}'.`;
    this.write(
      `${fullNameOf(teacher)} as ${fullNameOf(seen)}`,
      '-',
      `Course: ${this.course.name}`,
      'System',
      'Course viewed',
      description,
    );
  }

  study(student: Student, day: number): void {
    const { random, course } = this;
    const { drive, seeming, fate, isSilent } = student;
    if (isSilent || day >= (fate.withdrawnDay ?? Infinity)) return;
    const leaving = seeming.withdrawnDay !== null && seeming.withdrawnDay - day < 21 ? 1.5 : 0;
    const failing = seeming.grade < PASS_MARK ? (2 * day) / course.end : 0;
    const eagerness = 0.9 * drive - leaving - failing;
    const due = this.items.filter(
      ({ dueDay }) => dueDay === day && random.chance(logistic(2.5 + 1.3 * eagerness)),
    );
    if (due.length === 0 && !random.chance(logistic(eagerness - 0.4))) return;

    this.time = timeOf(course, day, 8 + 14 * random.uniform());
    this.write(
      fullNameOf(student),
      '-',
      'System',
      'System',
      'User has logged in',
      `The user with id '${student.id}' has logged in.`,
    );
    // Some come by a bookmark, and never see the course's page.
    if (random.chance(0.9)) this.enter(student);
    const week = Math.floor(day / 7) + 1;
    this.view(student, {
      id: course.id * 1000 + week,
      type: 'resource',
      component: 'File',
      name: `Lecture ${week}`,
    });
    if (random.chance(0.5))
      this.view(student, {
        id: course.id * 1000 + 600 + week,
        type: 'url',
        component: 'URL',
        name: `Video: week ${week}`,
      });
    if (random.chance(0.12)) this.post(student);
    for (const item of due) this.handIn(student, item, day);
  }

  private post(student: Student): void {
    const { forum, discussions, random, course } = this;
    const id = (course.id * 2 + Number(course.isRunning)) * 1e7 + this.log.length;
    const inForum = `in the forum with course module id '${forum.id}'.`;
    if (discussions.length === 0 || random.chance(0.25)) {
      discussions.push(id);
      this.inModule(
        student,
        forum,
        'Discussion created',
        `has created the discussion with id '${id}' ${inForum}`,
      );
    } else {
      const discussion = random.pick(discussions.slice(-5));
      this.inModule(
        student,
        forum,
        'Post created',
        `has created the post with id '${id}' in the discussion with id '${discussion}' ${inForum}`,
      );
    }
  }

  private handIn(student: Student, item: Module, day: number): void {
    const { course, random } = this;
    const id = this.log.length;
    this.view(student, item);
    if (item.type === 'quiz') {
      this.inModule(
        student,
        item,
        'Quiz attempt submitted',
        `has submitted the attempt with id '${id}' for the quiz with course module id '${item.id}'.`,
      );
    } else {
      const ofItem = `for the assignment with course module id '${item.id}'.`;
      this.inModule(
        student,
        item,
        'A submission has been submitted.',
        `has submitted the submission with id '${id}' ${ofItem}`,
      );
      const [context, plugin] = [`Turnitin Assignment 2: ${item.name} check`, 'Turnitin Assignment 2'];
      this.write(
        fullNameOf(student),
        '-',
        context,
        plugin,
        'List Submissions',
        `User viewed their submission inbox at course: ${course.id}`,
      );
      this.time = timeOf(course, day + DAYS_TO_MARK, 10 + 6 * random.uniform());
      const description = `has graded the submission '${id}' for the user with id '${student.id}' ${ofItem}`;
      this.inModule(course.teacher, item, 'The submission has been graded.', description, student);
    }
    const score = mark(student.seeming.grade + 9 * random.normal()) / 1.25 + 10;
    this.marks.push({ student, item: `${item.component}: ${item.name}`, time: this.time, score });
  }

  private enter(user: User): void {
    this.inCourse(user, 'Course viewed', `viewed the course with id '${this.course.id}'.`);
  }

  private view(user: User, module: Module): void {
    this.inModule(
      user,
      module,
      'Course module viewed',
      `viewed the '${module.type}' activity with course module id '${module.id}'.`,
    );
  }

  private inCourse(user: User, event: string, deed: string): void {
    this.write(
      fullNameOf(user),
      '-',
      `Course: ${this.course.name}`,
      'System',
      event,
      `The user with id '${user.id}' ${deed}`,
    );
  }

  private inModule(
    user: User,
    { component, name }: Module,
    event: string,
    deed: string,
    affected?: User,
  ): void {
    const description = `The user with id '${user.id}' ${deed}`;
    this.write(
      fullNameOf(user),
      affected ? fullNameOf(affected) : '-',
      `${component}: ${name}`,
      component,
      event,
      description,
    );
  }

  private write(...cells: string[]): void {
    this.time += this.random.uniform() * 2 * MINUTE;
    this.log.push({ time: this.time, cells });
  }
}
