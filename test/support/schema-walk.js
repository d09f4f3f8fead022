import { getNamedType, isInterfaceType, isLeafType, isObjectType } from 'graphql';

/**
 * A query for every object type that `Query` leads to: by the shortest way there, all of its fields, and all the plain
 * fields of what they return. `argumentsOf(coordinate, isLast)` gives a field's arguments, or null to leave it out.
 */
export function queriesOfEveryType(schema, argumentsOf) {
  const call = (type, field, isLast) => {
    const args = argumentsOf(`${type.name}.${field.name}`, isLast);
    return args === null ? null : args ? `${field.name}(${args})` : field.name;
  };
  const queries = new Map();
  const ways = new Map([[schema.getQueryType(), (inner) => `{ ${inner} }`]]);
  for (const [type, wrap] of ways) {
    const fields = Object.values(type.getFields()).filter((field) => call(type, field, true) !== null);
    const selections = fields.map(
      (field) => `${call(type, field, true)} ${glanceAt(getNamedType(field.type))}`,
    );
    queries.set(type.name, wrap(selections.join(' ')));
    for (const field of fields) {
      const result = getNamedType(field.type);
      const types =
        isInterfaceType(result) && result.name !== 'Node' ? schema.getPossibleTypes(result) : [result];
      for (const next of types.filter((each) => isObjectType(each) && !ways.has(each)))
        ways.set(next, (inner) => wrap(`${call(type, field, false)} { ... on ${next.name} { ${inner} } }`));
    }
  }
  return queries;
}

/** Whatever in an object could name a learner. */
function glanceAt(type) {
  if (isLeafType(type)) return '';
  const fields = Object.values(type.getFields()).filter(
    ({ name, args }) =>
      ['id', 'key', 'cursor', 'learner', 'nodes', 'edges', 'node', 'points', 'peers'].includes(name) &&
      args.length === 0,
  );
  return `{ __typename ${fields.map((field) => `${field.name} ${glanceAt(getNamedType(field.type))}`).join(' ')} }`;
}

/** A response's text, with every id and cursor in it decoded. */
export function decoded(response) {
  return JSON.stringify(response).replace(/"(W|ey)[\w-]{12,}"/g, (opaque) =>
    Buffer.from(opaque, 'base64url').toString(),
  );
}
