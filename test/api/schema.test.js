import { expect, it } from 'vitest';
import { schema } from '../../src/api/schema.ts';

it('describes every type, field and enum value', () => {
  const own = Object.values(schema.getTypeMap()).filter(
    ({ name }) => !/^(__|Query$|Mutation$|Subscription$)/.test(name),
  );
  const members = Object.values(schema.getTypeMap())
    .filter(({ name }) => !name.startsWith('__'))
    .flatMap((type) =>
      Object.values(type.getFields?.() ?? type.getValues?.() ?? {}).map((member) => ({
        ...member,
        name: `${type.name}.${member.name}`,
      })),
    );
  expect(members.length).toBeGreaterThan(100);
  expect([...own, ...members].filter(({ description }) => !description).map(({ name }) => name)).toEqual([]);
});
