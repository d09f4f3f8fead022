import { buildSchema, getNullableType, isNonNullType, isObjectType } from 'graphql';
import { expect, it } from 'vitest';
import { guarded, permissionsOf } from '../../../src/api/access/guard.ts';
import { FIELDS, TYPES } from '../../../src/api/access/policy.ts';
import { schema } from '../../../src/api/schema.ts';
import { callerOf } from '../../../src/domain/access.ts';

const fields = Object.values(schema.getTypeMap())
  .filter((type) => isObjectType(type) && !type.name.startsWith('__'))
  .flatMap((type) =>
    Object.values(type.getFields()).map((field) => ({ type, field, name: `${type.name}.${field.name}` })),
  );

it('gives every field of the schema a permission', () => {
  expect(fields.length).toBeGreaterThan(500);
  expect(fields.filter(({ type, field }) => permissionsOf(type, field).length === 0)).toEqual([]);
});

it.each([
  ['type Query { me: Stranger } type Stranger { key: String }', 'The type Stranger has no permission'],
  ['type Query { everyone: [String] }', 'Query.everyone has no permission'],
  [
    'type Query { dataset: Dataset } type Dataset { bestLearner: String }',
    'Dataset.bestLearner has no permission',
  ],
])('refuses to build %s', (text, message) => {
  expect(() => guarded(buildSchema(text))).toThrow(message);
});

it('names nothing that the schema lacks', () => {
  const named = Object.entries(FIELDS).flatMap(([type, rules]) =>
    Object.keys(rules).map((field) => `${type}.${field}`),
  );
  expect(named.filter((name) => !fields.some((each) => each.name === name))).toEqual([]);
  expect(
    Object.values(TYPES)
      .flat()
      .filter((type) => !schema.getType(type)),
  ).toEqual([]);
});

it('lets the rest of an answer survive any refusal', () => {
  const callers = ['VIEWER', 'TEACHER', 'ANALYST'].map((role) => callerOf({ role, courses: [] }));
  const refusable = fields.filter(({ type, field }) => {
    const [own, ...further] = permissionsOf(type, field);
    return callers.some(
      ({ permissions }) => permissions.has(own) && further.some((each) => !permissions.has(each)),
    );
  });
  const fatal = refusable.filter(
    ({ type, field }) => !/Mutation|Subscription/.test(type.name) && isNonNullType(field.type),
  );
  expect(refusable.map(({ field }) => String(getNullableType(field.type)))).toContain('Learner');
  expect(fatal.map(({ name }) => name)).toEqual([]);
});

it('lets no mutation through on the permission that everyone has', () => {
  const mutations = fields.filter(({ type }) => type.name === 'Mutation');
  expect(
    mutations.filter(({ type, field }) => permissionsOf(type, field).length < 2).map(({ name }) => name),
  ).toEqual([]);
});
