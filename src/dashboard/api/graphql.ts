import { initGraphQLTada } from 'gql.tada';
import type { introspection } from './schema.d.ts';

/** Parses an operation, and infers the types of its result and variables from the schema. */
export const graphql = initGraphQLTada<{
  introspection: introspection;
  disableMasking: true;
  scalars: { ID: string; SafeInt: number; JSON: unknown };
}>();

type EnumName = {
  [Name in keyof introspection['types']]: introspection['types'][Name] extends { enumValues: string }
    ? Name
    : never;
}[keyof introspection['types']];

/** The values of one of the schema's enums. */
export type Enum<Name extends EnumName> = introspection['types'][Name]['enumValues'];
