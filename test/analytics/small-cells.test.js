import fc from 'fast-check';
import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { countsToWithhold, isSmall } from '../../src/analytics/small-cells.ts';
import { sharesOf, transitionCells } from '../../src/analytics/transitions.ts';
import { withholdSmallCells } from '../../src/analytics/withheld-stages.ts';
import { fairnessWithheld, ofLongLists, risksWithheld } from '../../src/api/access/withholding.ts';
import { sum } from '../../src/numeric/statistics.ts';

const CLASSES = ['Good', 'Fair', 'Poor'];
const LEFT = CLASSES.length;

/** `groups` are `[size, place at each stage]`. */
function tablesOf(groups) {
  const paths = groups.flatMap(([size, path]) =>
    Array(size).fill(path.map((place, stage) => (path.slice(0, stage).includes(LEFT) ? LEFT : place))),
  );
  const places = groups[0][1].map(
    (_, stage) => new Map(paths.map((path, learner) => [learner, path[stage]])),
  );
  return {
    shares: places.map((own) => sharesOf(own, CLASSES)),
    transitions: places.slice(1).map((own, before) => transitionCells(places[before], own, CLASSES)),
  };
}

/** The withheld cells that follow from the totals, by linear algebra rather than by the cycles that chose them. */
function recoverable({ shares, transitions }) {
  const unknown = [...shares, ...transitions].flat().filter(({ withheld }) => withheld);
  const equation = (plus, minus = []) =>
    unknown.map((cell) => Number(plus.includes(cell)) - Number(minus.includes(cell)));
  const equations = shares.map((cells) => equation(cells));
  for (const [stage, cells] of transitions.entries()) {
    for (const share of shares[stage]) {
      const row = cells.filter(({ from }) => from === share.label);
      equations.push(equation(row, [share]));
      if (row.some((cell) => cell.share > 0)) equations.push(equation(row));
    }
    for (const share of shares[stage + 1])
      equations.push(
        equation(
          cells.filter(({ to }) => to === share.label),
          [share],
        ),
      );
  }
  const rankOf = (rows) =>
    new SingularValueDecomposition(new Matrix(rows), { autoTranspose: true }).diagonal.filter(
      (value) => value > 1e-8,
    ).length;
  const rank = unknown.length > 0 ? rankOf(equations) : 0;
  return unknown.filter((cell) => rankOf([...equations, equation([cell])]) === rank);
}

describe('a distribution', () => {
  it.each([
    [
      [40, 3, 20],
      [1, 2],
    ],
    [
      [40, 3, 2],
      [1, 2],
    ],
    [
      [40, 1, 1],
      [0, 1, 2],
    ],
    [
      [3, 0, 0],
      [0, 1, 2],
    ],
    [[40, 0, 5], []],
  ])('of %j loses the counts at %j', (counts, positions) => {
    expect([...countsToWithhold(counts)].sort()).toEqual(positions);
  });

  it('never leaves a small remainder', () => {
    fc.assert(
      fc.property(fc.array(fc.nat(12), { minLength: 2 }), (counts) => {
        const withheld = countsToWithhold(counts);
        expect(counts.filter((count, position) => isSmall(count) && !withheld.has(position))).toEqual([]);
        expect(withheld.size).not.toBe(1);
        if (withheld.size < counts.length)
          expect(isSmall(sum([...withheld].map((position) => counts[position])))).toBe(false);
      }),
    );
  });
});

describe("a course's stages", () => {
  it('show nothing of a course of three, not even which rows are empty', () => {
    const { shares, transitions } = withholdSmallCells(tablesOf([[3, [0, 1]]]));
    const cells = [...shares, ...transitions].flat();
    expect(cells).toHaveLength(4 + 4 + 16);
    expect(
      cells.filter(({ learners, share, withheld }) => learners !== null || share !== null || !withheld),
    ).toEqual([]);
  });

  it('keep their totals where a group of three can be covered within the matrix', () => {
    const tables = tablesOf([
      [3, [0, 1]],
      [30, [0, 0]],
      [6, [1, 0]],
      [20, [1, 1]],
      [50, [2, 2]],
    ]);
    const { shares, transitions } = withholdSmallCells(tables);
    expect(
      shares
        .flat()
        .filter(({ label }) => label === 'Poor')
        .map(({ learners }) => learners),
    ).toEqual([50, 50]);
    expect(transitions[0].find(({ from, to }) => from === 'Good' && to === 'Fair')).toMatchObject({
      learners: null,
      withheld: true,
    });
  });

  it('hide how many left, where two stages differ by a few, and still show the largest class', () => {
    const { shares } = withholdSmallCells(
      tablesOf([
        [8, [LEFT, LEFT]],
        [2, [1, LEFT]],
        [20, [1, 1]],
        [50, [0, 0]],
      ]),
    );
    expect(shares.map((cells) => cells.map(({ learners }) => learners))).toEqual([
      [50, null, 0, null],
      [50, null, 0, null],
    ]);
  });

  it('would give a lone withheld cell away', () => {
    const tables = tablesOf([
      [3, [0, 1]],
      [30, [0, 0]],
    ]);
    Object.assign(tables.transitions[0][1], { learners: null, share: null, withheld: true });
    expect(recoverable(tables)).toEqual([tables.transitions[0][1]]);
  });

  it('withhold every small cell, change no other, and let none be worked out', () => {
    const group = fc.tuple(
      fc.integer({ min: 1, max: 25 }),
      fc.array(fc.nat(LEFT), { minLength: 3, maxLength: 3 }),
    );
    fc.assert(
      fc.property(fc.array(group, { minLength: 1, maxLength: 25, size: 'max' }), (groups) => {
        const tables = tablesOf(groups);
        const guarded = withholdSmallCells(tables);
        const [exact, shown] = [tables, guarded].map(({ shares, transitions }) =>
          [...shares, ...transitions].flat(),
        );
        if (!shown.every(({ withheld }) => withheld))
          expect(shown.map(({ learners }) => learners)).toEqual(
            exact.map(({ learners }, cell) => (isSmall(learners) || shown[cell].withheld ? null : learners)),
          );
        expect(recoverable(guarded)).toEqual([]);
      }),
      { numRuns: 60 },
    );
  });
});

it('marks a fairness slice of three as withheld, and hides the one that would give its size', () => {
  const slice = (group, learners) => ({ attribute: 'region', group, learners, missed: { value: 0.2 } });
  const { groups } = fairnessWithheld(
    { groups: [slice('North', 70), slice('South', 27)] },
    { root: { overall: { learners: 100 } } },
  );
  expect(groups).toEqual([
    slice('North', 70),
    { attribute: 'region', group: 'South', withheld: true },
    { attribute: 'region', group: '(too few to name)', withheld: true },
  ]);
});

it.each([
  [
    { atRisk: 25, newlyAtRisk: 7, earlierAtRisk: 30 },
    { atRisk: 25, newlyAtRisk: 7 },
  ],
  // Two are no longer at risk.
  [
    { atRisk: 25, newlyAtRisk: 7, earlierAtRisk: 20 },
    { atRisk: 25, withheld: true },
  ],
  [{ atRisk: 98, newlyAtRisk: null, earlierAtRisk: null }, { withheld: true }],
])('shows a viewer, of the risks %j among 100, only %j', async (risks, shown) => {
  const context = { load: { knownModel: () => ({ stageCount: null }) } };
  expect(
    await risksWithheld({ ...risks, noLongerAtRisk: 9 }, { root: { learnerCount: 100 }, context }),
  ).toEqual(shown);
});

it('shows a viewer no top of a list that is a few people', () => {
  expect(ofLongLists([{ share: 0.05 }, { share: 0.2 }], { root: { overall: { learners: 100 } } })).toEqual([
    { share: 0.2 },
  ]);
});
