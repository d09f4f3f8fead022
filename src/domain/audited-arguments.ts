/** Arguments that name things. Any other may be a note, a path or a name, and is left out. */
const NAMING = [
  ...['dataset', 'course', 'courses', 'id', 'model', 'kind', 'name', 'architecture', 'target', 'attribute'],
  ...[
    'day',
    'days',
    'role',
    'protectedAttributes',
    'allow',
    'contacted',
    'wrong',
    'undo',
    'upload',
    'wholeCourses',
    'query',
  ],
];
const NAMING_LEARNERS = ['learner', 'keys', 'testLearners', 'parameters', 'param'];

export interface AuditedArguments {
  details: Record<string, unknown>;
  /** As they were typed. */
  learners: string[];
}

/** What the audit log keeps of a mutation's or a command's arguments. */
export function auditedArguments({ input, ...others }: Record<string, unknown>): AuditedArguments {
  const given = Object.entries({ ...others, ...(input as object | undefined) });
  return {
    details: Object.fromEntries(given.filter(([name, value]) => NAMING.includes(name) && value != null)),
    learners: given.flatMap(([name, value]) => (NAMING_LEARNERS.includes(name) ? textsIn(value) : [])),
  };
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
