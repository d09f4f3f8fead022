// An operation's depth, aliases and cost, with its fragments and variables filled in.
import {
  type DocumentNode,
  type FieldNode,
  getArgumentValues,
  getNamedType,
  getNullableType,
  getVariableValues,
  type GraphQLNamedType,
  type GraphQLSchema,
  isInterfaceType,
  isLeafType,
  isListType,
  isObjectType,
  Kind,
  type OperationDefinitionNode,
  type SelectionNode,
  type SelectionSetNode,
} from 'graphql';
import { DEFAULT_PAGE, LARGEST_PAGE } from '../bounds.ts';
import { requireWithin } from './refusal.ts';

const MOST_DEPTH = 15;
const MOST_ALIASES = 200;

/** How long a list without `first` is taken to be. */
const USUAL_LENGTH = 10;
const LENGTHS: Partial<Record<string, number>> = { nodes: 1, edges: 1, points: 30_000 };

/** Fields that compute, in plain fields' worth. */
const WORK: Partial<Record<string, number>> = {
  explanation: 2000,
  /** For each learner of its sample. */
  shap: 200,
  attention: 200,
  projection: 5000,
  similar: 20,
  embedding: 20,
  reasons: 20,
};

interface Size {
  depth: number;
  aliases: number;
  cost: number;
}

interface Operation {
  schema: GraphQLSchema;
  /** Already validated. */
  document: DocumentNode;
  operation: OperationDefinitionNode;
  variables: Record<string, unknown> | null | undefined;
}

const NOTHING: Size = { depth: 0, aliases: 0, cost: 0 };

export function requireModestOperation(operation: Operation, mostCost: number): void {
  const { depth, aliases, cost } = sizeOf(operation);
  requireWithin(MOST_DEPTH, depth, 'levels of fields', 'Split it.');
  requireWithin(
    MOST_ALIASES,
    aliases,
    'aliases',
    'Ask for many learners with `learners(keys:)`, or split it.',
  );
  requireWithin(
    mostCost,
    cost,
    'points of cost',
    'Ask for smaller pages with `first`, above all in lists within lists.',
  );
}

function sizeOf({ schema, document, operation, variables }: Operation): Size {
  const { coerced } = getVariableValues(schema, operation.variableDefinitions ?? [], variables ?? {});
  // Execution will refuse the variables, and say why.
  if (!coerced) return NOTHING;
  const fragments = new Map(
    document.definitions.flatMap((node) =>
      node.kind === Kind.FRAGMENT_DEFINITION ? [[node.name.value, node]] : [],
    ),
  );
  // A fragment is measured once, however often it is spread.
  const measured = new Map<SelectionSetNode, Size>();

  const ofSet = (set: SelectionSetNode | undefined, type: GraphQLNamedType | null | undefined): Size => {
    if (!set) return NOTHING;
    const size = measured.get(set) ?? set.selections.map((each) => ofSelection(each, type)).reduce(together);
    measured.set(set, size);
    return size;
  };
  const ofSelection = (node: SelectionNode, type: GraphQLNamedType | null | undefined): Size => {
    if (node.kind === Kind.FIELD) return ofField(node, type);
    const fragment = node.kind === Kind.INLINE_FRAGMENT ? node : fragments.get(node.name.value);
    return ofSet(
      fragment?.selectionSet,
      fragment?.typeCondition ? schema.getType(fragment.typeCondition.name.value) : type,
    );
  };
  const ofField = (node: FieldNode, type: GraphQLNamedType | null | undefined): Size => {
    const name = node.name.value;
    const aliases = node.alias ? 1 : 0;
    // Introspection has a depth limit of its own, among graphql's rules.
    if (name.startsWith('__') || !(isObjectType(type) || isInterfaceType(type)))
      return {
        depth: 1,
        aliases: aliases + ofSet(node.selectionSet, null).aliases,
        cost: name === '__schema' ? 100_000 : 1,
      };
    const field = type.getFields()[name];
    const inner = ofSet(node.selectionSet, getNamedType(field.type));
    const isList = isListType(getNullableType(field.type)) && !isLeafType(getNamedType(field.type));
    const args = getArgumentValues(field, node, coerced);
    const length = 'first' in args ? pageLength(args) : isList ? (LENGTHS[name] ?? USUAL_LENGTH) : 1;
    const work =
      (WORK[name] ?? 1) *
      (name === 'shap' || name === 'attention' ? Math.max(1, Number(args.sample ?? 1)) : 1);
    return {
      depth: 1 + inner.depth,
      aliases: aliases + inner.aliases,
      cost: work + length * inner.cost,
    };
  };
  return ofSet(operation.selectionSet, schema.getRootType(operation.operation));
}

/** A size out of range gets its own message from the field. */
function pageLength({ first }: { first?: unknown }): number {
  const length = Number(first ?? DEFAULT_PAGE);
  return length > LARGEST_PAGE ? 1 : Math.max(1, length);
}

function together(a: Size, b: Size): Size {
  return { depth: Math.max(a.depth, b.depth), aliases: a.aliases + b.aliases, cost: a.cost + b.cost };
}
