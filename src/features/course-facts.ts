// What rules can read of a course at one day, a column for each fact.
import { type CourseRecord, EMPTY_CATALOG } from '../domain/course.ts';
import { NO_DAY } from '../domain/days.ts';
import { allocateLog } from '../domain/event-log.ts';
import { engagementOf } from './engagement.ts';
import { measuresOf } from './measures.ts';
import { absenceAt, type CourseOutline, type Observation, observer } from './observation.ts';

interface AttributeFacts {
  name: string;
  protected: boolean;
  values: (string | undefined)[];
}

export interface CourseFacts {
  day: number;
  /** Each learner who is enrolled at the day, in the course's order, with their row in the columns. */
  rows: Map<string, number>;
  /** NaN is unknown. */
  measures: Map<string, Float64Array>;
  attributes: AttributeFacts[];
}

export function courseFactsAt(course: CourseRecord, day: number): CourseFacts {
  const first = course.enrollments.find((enrollment) => !absenceAt(enrollment, day));
  const learners = first ? observer(course, { protectedAttributes: true })(first, day).classmates() : [];
  return {
    day,
    rows: new Map(learners.map(({ learner }, row) => [learner, row])),
    measures: measureColumns(course, learners),
    attributes: attributeColumns(learners),
  };
}

function measureColumns(course: CourseOutline, learners: Observation[]): CourseFacts['measures'] {
  const unknown = () => new Float64Array(learners.length).fill(NaN);
  const columns: CourseFacts['measures'] = new Map();
  for (const [name, values] of engagementOf(course, learners))
    columns.set(name, values ? Float64Array.from(values) : unknown());
  learners.forEach((observation, row) => {
    for (const [name, value] of measuresOf(observation)) {
      const column = columns.get(name) ?? unknown();
      column[row] = value;
      columns.set(name, column);
    }
  });
  // Until someone has some, the source may not record time, and an unlisted kind is known only from past the cutoff.
  const listedKinds = new Set(course.resources.filter(({ listed }) => listed).map(({ kind }) => kind));
  const unlisted = course.kinds.filter((kind) => !listedKinds.has(kind)).map((kind) => `${kind} events`);
  for (const name of ['minutes spent', ...unlisted])
    if (!columns.get(name)?.some((value) => value > 0)) columns.delete(name);
  return columns;
}

function attributeColumns(learners: Observation[]): AttributeFacts[] {
  const columns = new Map<string, AttributeFacts>();
  learners.forEach(({ attributes }, row) => {
    for (const attribute of attributes) {
      const column = columns.get(attribute.name) ?? {
        name: attribute.name,
        protected: attribute.protected,
        values: new Array<string | undefined>(learners.length).fill(undefined),
      };
      column.values[row] = attribute.value;
      columns.set(attribute.name, column);
    }
  });
  return [...columns.values()];
}

/** What decides which measures a dataset has. */
export interface DatasetOutline {
  hasTime: boolean;
  hasAssessments: boolean;
  kinds: string[];
  layers: string[];
}

/** Found by measuring a made-up learner who has done one of everything, so that a new measure needs no entry here. */
export function measureNamesOf({ hasTime, hasAssessments, kinds, layers }: DatasetOutline): string[] {
  const assessments = hasAssessments ? [{ key: 'work', kind: null, dueDay: 0, weight: 1 }] : [];
  const course = {
    key: 'any',
    name: null,
    end: null,
    catalog: EMPTY_CATALOG,
    kinds,
    resources: [],
    assessments,
  };
  const pair = ['a', 'b'].map((learner): Observation => ({
    course,
    learner,
    day: hasTime ? 1 : NO_DAY,
    registeredDay: null,
    attributes: [],
    log: allocateLog(0),
    elsewhere: null,
    history: [],
    submissions: [{ assessment: 'work', day: 0, score: 1, banked: false }],
    ties: layers.map((layer) => ({ to: 'b', layer, day: 0, weight: 1 })),
    classmates: () => pair,
    roll: () => [],
  }));
  return [...engagementOf(course, []).keys(), ...measuresOf(pair[0]).keys()];
}
