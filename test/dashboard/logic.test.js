import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { buildSchema, NoUnusedFragmentsRule, parse, specifiedRules, validate } from 'graphql';
import { expect, it } from 'vitest';
import { classColors } from '../../src/dashboard/charts/colors.ts';
import { coverageText } from '../../src/dashboard/map/coverage.ts';
import { groupsOf } from '../../src/dashboard/map/groups.ts';
import { chance, percent } from '../../src/dashboard/parts/wording.ts';

it('sends only operations that the schema takes, those behind a rare click included', () => {
  const texts = readdirSync('src/dashboard', { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .flatMap((name) => [...readFileSync(`src/dashboard/${name}`, 'utf8').matchAll(/graphql\(\s*`([^`]+)`/g)])
    .map(([, text]) => text);
  const rules = specifiedRules.filter((rule) => rule !== NoUnusedFragmentsRule);
  const schema = buildSchema(readFileSync('schema/schema.graphql', 'utf8'));
  expect(texts.length).toBeGreaterThan(40);
  expect(validate(schema, parse(texts.join('\n')), rules).map(({ message }) => message)).toEqual([]);
});

it('never rounds to certainty', () => {
  expect([0, 0.004, 0.5, 0.996, 1].map(percent)).toEqual(['0%', '<1%', '50%', '>99%', '100%']);
  expect([0, 1].map(chance)).toEqual(['<1%', '>99%']);
});

it('gives each class a color of its own, and another to having left', () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 7 }), fc.nat(6), (length, adverse) => {
      const classes = Array.from({ length }, (_, position) => `class ${position}`);
      const colorOf = classColors({ classes, adverseClasses: classes.slice(Math.max(1, length - adverse)) });
      expect(new Set([...classes, 'Left'].map(colorOf)).size).toBe(length + 1);
    }),
  );
});

it('says when the map is drawn, and what it leaves out', () => {
  const whole = { totalCount: 9, days: [], stage: null, laggingCourseCount: 0, unscoredCourseCount: 0 };
  expect(coverageText(whole, 9)).toBe('9 enrollments.');
  expect(coverageText({ ...whole, days: [28] }, 4)).toMatch(/^A random 4 of 9 enrollments at week 4\./);
  expect(
    coverageText(
      { ...whole, days: [50, 52, 54], stage: 2, laggingCourseCount: 3, unscoredCourseCount: 1 },
      9,
    ),
  ).toMatch(/at stage 2 \(days 50 to 54, by course\).*that stage: 3 courses.*scored: 1 course\.$/);
});

it('puts each point of the map in exactly one group', () => {
  const label = fc.option(fc.constantFrom('Left', ...'ABCDEFGHIJ'));
  const point = fc.record({
    risk: fc.option(fc.double({ min: 0, max: 1, noNaN: true })),
    tier: label,
    outcome: label,
  });
  const model = fc.constantFrom(null, { classes: ['A', 'B'], adverseClasses: ['B'] });
  fc.assert(
    fc.property(
      fc.array(point, { size: 'medium' }),
      fc.constantFrom('risk', 'tier', 'outcome'),
      model,
      (points, coloring, staged) => {
        const [risks, tiers, outcomes] = ['risk', 'tier', 'outcome'].map((name) =>
          points.map((each) => each[name]),
        );
        const members = groupsOf({ risks, tiers, outcomes }, coloring, staged).flatMap(
          (group) => group.members,
        );
        expect(members.sort((a, b) => a - b)).toEqual([...points.keys()]);
      },
    ),
  );
});
