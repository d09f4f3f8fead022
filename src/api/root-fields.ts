import { Kind, type OperationDefinitionNode } from 'graphql';

/** What logs call an operation. Its name and its aliases are the client's text, and may hold a learner's key. */
export function rootFieldsOf(operation: OperationDefinitionNode | null | undefined): string {
  const names = operation?.selectionSet.selections.map((node) =>
    node.kind === Kind.FIELD ? node.name.value : '...',
  );
  return [...new Set(names)].join(' ');
}
