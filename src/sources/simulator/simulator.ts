import type { AttributeValue } from '../../domain/course.ts';
import { dayOf } from '../../domain/event-log.ts';
import type { Progress } from '../../domain/progress.ts';
import { Random } from '../../numeric/random.ts';
import { mean } from '../../numeric/statistics.ts';
import type { Stage } from '../stage.ts';
import { type Row, type TableName, TABLES } from '../tables.ts';
import { eventsOf, fateOf, standingOf, submissionsOf } from './behavior.ts';
import { courseOf, type SimulatedCourse } from './catalog.ts';
import type { Simulation } from './options.ts';

type Rows = { [Table in TableName]: Row<Table>[] };

interface Person {
  key: string;
  drive: number;
  attributes: AttributeValue[];
}

const GROUP_SIZE = 5;
const GROUPS_A_FLUSH = 200;
const TIE_LAYERS = ['forum', 'group work'];
const TABLE_NAMES = Object.keys(TABLES) as TableName[];

/** Fills the shared tables with made-up courses. Learners come in study groups, which take courses together. */
export async function simulate(simulation: Simulation, stage: Stage, progress: Progress): Promise<void> {
  const files = TABLE_NAMES.map((table) => stage.addFile(`simulated ${table}`));
  const rows = Object.fromEntries(TABLE_NAMES.map((table) => [table, []])) as unknown as Rows;
  const flush = async () => {
    for (const [index, table] of TABLE_NAMES.entries())
      await stage.append(table, files[index], rows[table].splice(0));
  };

  const { subjects, terms } = simulation;
  const courses = Array.from({ length: subjects * terms }, (_, index) =>
    courseOf(index % subjects, Math.floor(index / subjects), simulation),
  );
  for (const course of courses) {
    rows.courses.push(course);
    const inCourse = <Item>(item: Item) => ({ ...item, course: course.key });
    rows.resources.push(...[course.home, course.forum, ...course.weeks.flat()].map(inCourse));
    rows.assessments.push(...course.assessments.map(inCourse));
  }

  for (let group = 0; group * GROUP_SIZE < simulation.learners; group++) {
    const random = new Random(simulation.seed).fork(group);
    const size = Math.min(GROUP_SIZE, simulation.learners - group * GROUP_SIZE);
    const people = Array.from({ length: size }, (_, member) =>
      personOf(group * GROUP_SIZE + member + 1, random),
    );
    rows.learners.push(
      ...people.map(({ key }) => ({ key, name: `Simulated learner ${Number(key.slice(1))}` })),
    );

    const first = group % courses.length;
    const takesAnother = subjects > 1 && random.chance(0.2) && first + subjects + 1 < courses.length;
    for (const index of takesAnother ? [first, first + subjects + 1] : [first]) {
      enroll(people, courses[index], simulation, random, rows);
    }
    if (group % GROUPS_A_FLUSH === 0) {
      progress((group * GROUP_SIZE) / simulation.learners, 'Simulating learners');
      await flush();
    }
  }
  await flush();
}

function personOf(number: number, random: Random): Person {
  const drive = random.normal();
  const age = random.pick([18, 18, 25, 40]);
  const category = (name: string, value: string, isProtected: boolean) => ({
    name,
    value,
    number: null,
    protected: isProtected,
  });
  const education = drive + 2 * random.normal();
  return {
    key: `S${String(number).padStart(6, '0')}`,
    drive,
    attributes: [
      category('gender', random.pick(['F', 'M']), true),
      category('education', education < -1 ? 'Secondary' : education < 1.5 ? 'Diploma' : 'Degree', false),
      { name: 'age_band', value: { 18: '18-24', 25: '25-39' }[age] ?? '40+', number: age, protected: true },
    ],
  };
}

function enroll(
  people: Person[],
  course: SimulatedCourse,
  { signal }: Simulation,
  random: Random,
  rows: Rows,
): void {
  for (const person of people) {
    const own = { course: course.key, learner: person.key };
    const peers = people.filter((other) => other !== person);
    const peerDrive = peers.length > 0 ? mean(peers.map(({ drive }) => drive)) : 0;
    const seeming = fateOf(person.drive, peerDrive, course, random);
    // The rest end as somebody else would, so that nothing about them says how.
    const fate = random.chance(signal) ? seeming : fateOf(random.normal(), 0, course, random);
    const stays = (day: number) => day < (fate.withdrawnDay ?? course.observedUntil);

    rows.enrollments.push({ ...own, ...standingOf(fate, course), registeredDay: -4 - random.integer(40) });
    for (const attribute of person.attributes) rows.attributes.push({ ...own, ...attribute });
    for (const event of eventsOf(person.drive, seeming, course, random)) {
      if (stays(dayOf(event.time))) rows.events.push({ ...own, ...event });
    }
    for (const submission of submissionsOf(person.drive, seeming, course, random)) {
      if (stays(submission.day)) rows.submissions.push({ ...own, ...submission });
    }
    for (const peer of peers) {
      const day = random.integer(course.observedUntil);
      if (stays(day))
        rows.ties.push({
          ...own,
          to: peer.key,
          layer: random.pick(TIE_LAYERS),
          day,
          weight: 1 + random.integer(3),
        });
    }
  }
}
