import { initGraphQLTada } from 'gql.tada';
import type { introspection } from './generated/schema.d.ts';

/** Parses an operation. Its result and variables get their types from the schema, so a wrong field does not compile. */
export const graphql = initGraphQLTada<{
  introspection: introspection;
  scalars: { ID: string; SafeInt: number; JSON: unknown };
}>();
