// What was declared of a learner. An observation holds a protected attribute only if the model was allowed to read it.
import { type AttributeValue, compareKeys } from '../../domain/course.ts';
import { groupBy } from '../../domain/group-by.ts';
import { formatNumber } from '../../domain/wording.ts';
import { mayBeCodes } from '../../features/attributes.ts';
import type { Factors } from './factor.ts';

export const attributeFactors: Factors = (classmates) => {
  const byName = groupBy(
    classmates.flatMap(({ attributes }) => attributes),
    ({ name }) => name,
  );
  const typicals = [...byName.values()].map((values) => ({
    ...typicalOf(values),
    isUsuallyGiven: 2 * values.length > classmates.length,
  }));

  return ({ attributes }) => {
    const declared = new Map(attributes.map((attribute) => [attribute.name, attribute]));
    return typicals.flatMap(({ typical, calledThe, isUsuallyGiven }) => {
      const { name } = typical;
      const own = declared.get(name);
      const [value, courseValue] = [own ? textOf(own) : null, textOf(typical)];
      if (own ? value === courseValue : !isUsuallyGiven) return [];
      const subject = name.replaceAll('_', ' ').replace(/^./u, (letter) => letter.toUpperCase());
      const text = `${subject}: ${value ?? 'not given'}; the ${calledThe} is ${courseValue}`;
      return {
        factor: `attribute:${name}`,
        statements: [{ text, value, courseValue, unit: null, isAdverse: null }],
        changes: () => [{ attributes: [...attributes.filter((other) => other !== own), typical] }],
      };
    });
  };
};

/** A value that someone has, so that a band or a rating stays one. */
function typicalOf(values: AttributeValue[]): { typical: AttributeValue; calledThe: string } {
  const numbers = values.flatMap(({ number }) => number ?? []);
  if (numbers.length === values.length && !mayBeCodes(numbers)) {
    const sorted = values.toSorted((a, b) => Number(a.number) - Number(b.number));
    return { typical: sorted[(sorted.length - 1) >> 1], calledThe: 'course median' };
  }
  const [[typical]] = [...groupBy(values, ({ value }) => value).values()].sort(
    (a, b) => b.length - a.length || compareKeys(a[0].value, b[0].value),
  );
  return { typical, calledThe: "course's commonest" };
}

function textOf({ value, number }: AttributeValue): string {
  return number === Number(value) && !Number.isInteger(number) ? formatNumber(number) : value;
}
