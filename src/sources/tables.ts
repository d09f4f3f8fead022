/**
 * The tables that every source fills, whatever its format. Each also has `file` and `row`, which say where a
 * row came from. `course` and `learner` are keys, and days count from the course's start.
 */
export const TABLES = {
  /** A course without time has no `observedUntil`. A null `catalogued` is true. */
  courses: {
    key: 'VARCHAR',
    name: 'VARCHAR',
    start: 'VARCHAR',
    end: 'INTEGER',
    observedUntil: 'INTEGER',
    catalogued: 'BOOLEAN',
    about: 'VARCHAR',
    prerequisites: 'VARCHAR',
  },
  concepts: { key: 'VARCHAR', name: 'VARCHAR', field: 'VARCHAR' },
  schools: { key: 'VARCHAR', name: 'VARCHAR' },
  course_concepts: { course: 'VARCHAR', concept: 'VARCHAR' },
  course_schools: { course: 'VARCHAR', school: 'VARCHAR' },
  course_fields: { course: 'VARCHAR', field: 'VARCHAR' },
  /** Only needed for names, and for people without a course: an enrollment is enough to make a learner. */
  learners: { key: 'VARCHAR', name: 'VARCHAR', studentNumber: 'VARCHAR' },
  enrollments: {
    course: 'VARCHAR',
    learner: 'VARCHAR',
    outcome: 'VARCHAR',
    result: 'VARCHAR',
    grade: 'DOUBLE',
    registeredDay: 'INTEGER',
    withdrawnDay: 'INTEGER',
  },
  /** A row without a `course` is the learner's own, and holds in all of their enrollments. */
  attributes: {
    course: 'VARCHAR',
    learner: 'VARCHAR',
    name: 'VARCHAR',
    value: 'VARCHAR',
    number: 'DOUBLE',
    protected: 'BOOLEAN',
  },
  /** `duration` is in seconds. A null `listed` is true. */
  resources: {
    course: 'VARCHAR',
    key: 'VARCHAR',
    kind: 'VARCHAR',
    name: 'VARCHAR',
    isVideo: 'BOOLEAN',
    duration: 'DOUBLE',
    listed: 'BOOLEAN',
  },
  /** The ids by which a course lists a resource, where they are not its key. */
  resource_aliases: { course: 'VARCHAR', resource: 'VARCHAR', alias: 'VARCHAR' },
  /** `time` is in seconds, and a span in tenths of one. Without a `kind`, an event takes its resource's. `id` is as in a log. */
  events: {
    course: 'VARCHAR',
    learner: 'VARCHAR',
    resource: 'VARCHAR',
    kind: 'VARCHAR',
    time: 'INTEGER',
    count: 'DOUBLE',
    seconds: 'INTEGER',
    spanStart: 'INTEGER',
    spanEnd: 'INTEGER',
    id: 'DOUBLE',
  },
  assessments: { course: 'VARCHAR', key: 'VARCHAR', kind: 'VARCHAR', dueDay: 'INTEGER', weight: 'DOUBLE' },
  submissions: {
    course: 'VARCHAR',
    learner: 'VARCHAR',
    assessment: 'VARCHAR',
    day: 'INTEGER',
    score: 'DOUBLE',
    banked: 'BOOLEAN',
  },
  /** The statements behind a submission. */
  attempts: {
    course: 'VARCHAR',
    learner: 'VARCHAR',
    assessment: 'VARCHAR',
    time: 'INTEGER',
    statement: 'DOUBLE',
    score: 'DOUBLE',
  },
  ties: {
    course: 'VARCHAR',
    learner: 'VARCHAR',
    to: 'VARCHAR',
    layer: 'VARCHAR',
    day: 'INTEGER',
    weight: 'DOUBLE',
    statement: 'DOUBLE',
  },
  /** What is taken back of a stored enrollment: a voided statement, or one of a `Retraction`'s facts. */
  retractions: { course: 'VARCHAR', learner: 'VARCHAR', statement: 'DOUBLE', fact: 'VARCHAR' },
  /** Stored enrollments that should never have been. */
  removals: { course: 'VARCHAR', learner: 'VARCHAR' },
} as const;

export type TableName = keyof typeof TABLES;

interface ValueTypes {
  VARCHAR: string;
  INTEGER: number;
  DOUBLE: number;
  BOOLEAN: boolean;
}

export type Row<Table extends TableName> = {
  [Column in keyof (typeof TABLES)[Table]]?:
    ValueTypes[(typeof TABLES)[Table][Column] & keyof ValueTypes] | null;
};

/** Each table and column that holds learners' keys. */
export const KEY_COLUMNS: [string, string][] = [
  ['learners', 'key'],
  ['ties', 'to'],
  ...Object.entries(TABLES).flatMap(([table, columns]): [string, string][] =>
    'learner' in columns ? [[table, 'learner']] : [],
  ),
];
