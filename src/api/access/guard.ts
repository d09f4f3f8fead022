// Wraps the schema's resolvers in the policy, once. A field that needs nothing more than its type is left as it is,
// since no caller gets an object of a type that they may not read.
import {
  defaultFieldResolver,
  getNamedType,
  type GraphQLField,
  type GraphQLFieldResolver,
  type GraphQLObjectType,
  type GraphQLSchema,
  isInterfaceType,
  isLeafType,
  isObjectType,
} from 'graphql';
import { may, type Permission, requirePermission, seesCourse } from '../../domain/access.ts';
import { UserError } from '../../domain/errors.ts';
import type { Context } from '../context.ts';
import { FIELDS, NAMED_IN_FULL, PERSONAL_TYPES, type Rule, TYPES } from './policy.ts';

type Field = GraphQLField<unknown, Context, Record<string, unknown>>;
type Resolve = GraphQLFieldResolver<unknown, Context, Record<string, unknown>>;

const OF_TYPE = new Map(
  Object.entries(TYPES).flatMap(([permission, types]) =>
    types.map((type) => [type, permission as Permission] as const),
  ),
);

export function guarded(schema: GraphQLSchema): GraphQLSchema {
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isObjectType(type) || type.name.startsWith('__')) continue;
    for (const field of Object.values(type.getFields()) as Field[]) guardField(type, field);
  }
  return schema;
}

/** All that a field needs, its type's permission first. */
export function permissionsOf(type: GraphQLObjectType, field: Field): Permission[] {
  const result = getNamedType(field.type);
  const ofResult = isLeafType(result) || isInterfaceType(result) ? [] : [permissionOf(result.name)];
  const { needs } = ruleOf(type.name, field.name);
  return [...new Set([permissionOf(type.name), ...ofResult, ...(needs ? [needs] : [])])];
}

function permissionOf(type: string): Permission {
  const node = nodeTypeOf(type);
  const permission = OF_TYPE.get(node === 'Resource' ? 'OtherResource' : node);
  if (!permission)
    throw new Error(`The type ${type} has no permission. Give it one in src/api/access/policy.ts.`);
  return permission;
}

function nodeTypeOf(type: string): string {
  return type.replace(/(Connection|Edge)$/, '');
}

function ruleOf(type: string, field: string): Rule {
  const rule = FIELDS[type]?.[field];
  if (!rule && NAMED_IN_FULL.includes(type))
    throw new Error(`${type}.${field} has no permission. Give it one in src/api/access/policy.ts.`);
  return rule ?? {};
}

function guardField(type: GraphQLObjectType, field: Field): void {
  const [name, rule] = [`${type.name}.${field.name}`, ruleOf(type.name, field.name)];
  const further = permissionsOf(type, field)
    .slice(1)
    .filter((permission) => permission !== 'AGGREGATES');
  const isPage = nodeTypeOf(type.name) !== type.name;
  const isPersonal =
    field.name === 'node'
      ? !isPage
      : !isPage && PERSONAL_TYPES.includes(nodeTypeOf(getNamedType(field.type).name));
  const audited = type.name === 'Mutation' ? 'CHANGE' : further.includes('CYPHER') ? 'READ' : null;

  let resolve: Resolve = field.resolve ?? defaultFieldResolver;
  if (rule.narrow) resolve = after(resolve, narrowerOf(rule));
  if (isPersonal) resolve = after(resolve, witness);
  if (audited) resolve = before(resolve, (_root, args, { trail }) => trail.record(audited, field.name, args));
  if (rule.check)
    resolve = before(resolve, (root, args, context) => rule.check?.({ root, args, context } as never));
  if (further.length > 0) {
    const permit: Resolve = (_root, _args, { caller }) => {
      for (const permission of further) requirePermission(caller, permission, name);
    };
    resolve = before(resolve, permit);
    if (field.subscribe) field.subscribe = before(field.subscribe, permit);
    field.description = `${field.description} Needs \`${further.at(-1)}\`.`;
  }
  if (resolve !== defaultFieldResolver) field.resolve = resolve;
}

type Change = (value: unknown, root: unknown, args: unknown, context: Context) => unknown;

function narrowerOf({ narrow, unless }: Rule): Change {
  return (value, root, args, context) =>
    unless && may(context.caller, unless)
      ? value
      : narrow?.(value as never, { root, args, context } as never);
}

/** Notes who was read. It also stops a learner of another course, should a resolver ever find one. */
const witness: Change = (value, _root, _args, { caller, trail }) => {
  const items = Array.isArray(value)
    ? (value as unknown[])
    : ((value as { nodes?: unknown[] }).nodes ?? [value]);
  for (const item of items as {
    __typename?: string;
    dataset: string;
    key: string;
    learner?: string;
    course?: string;
  }[]) {
    const { __typename, dataset, course, learner = item.key } = item;
    if (__typename && !PERSONAL_TYPES.includes(__typename)) continue;
    if (!may(caller, 'LEARNERS') || (course !== undefined && !seesCourse(caller, { dataset, course })))
      throw new UserError('FORBIDDEN', 'This concerns a learner outside your courses.');
    trail.saw({ dataset, learner });
  }
  return value;
};

/** These two make no promise where there was none, since most fields of a long list resolve at once. */
function before(resolve: Resolve, act: Resolve): Resolve {
  return (...call) => whenSettled(act(...call), () => resolve(...call));
}

function after(resolve: Resolve, change: Change): Resolve {
  return (root, args, context, info) =>
    whenSettled(resolve(root, args, context, info), (value) =>
      value == null ? value : change(value, root, args, context),
    );
}

function whenSettled(value: unknown, next: (value: unknown) => unknown): unknown {
  return value instanceof Promise ? value.then(next) : next(value);
}
