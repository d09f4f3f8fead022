import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { rival, varied } from '../../src/cli/experiment-options.ts';
import { draftExperiment } from '../../src/jobs/experiment-request.ts';
import { PAPERS } from '../../src/jobs/papers/registry.ts';
import { stepsOf } from '../../src/jobs/papers/reproduction.ts';
import { conduct } from '../../src/learning/experiments/conduct.ts';
import { variantsOf } from '../../src/learning/experiments/design.ts';
import { planOf } from '../../src/learning/experiments/plan.ts';
import { rowsOf } from '../../src/learning/experiments/summary.ts';
import { runTrial } from '../../src/learning/experiments/trial.ts';
import { Random } from '../../src/numeric/random.ts';
import { tableOf, teach } from '../support/learning.js';
import { simulatedCourses } from '../support/records.js';
import { cpu } from '../support/reference.js';
import { ignore } from '../support/scratch.js';

const SMALL = { epochs: 4, width: 8, layers: 1, dropout: 0, learningRate: 0.05 };

const random = new Random(1);
const rows = Array.from({ length: 150 }, (_, row) => {
  const effort = random.normal();
  const outcome = effort + 0.3 * random.normal() > -0.4 ? 'Pass' : 'Fail';
  return { learner: `s${row}`, outcome, effort, noise: random.normal() };
});
const table = [tableOf(rows)];
const terms = await simulatedCourses({ learners: 200, subjects: 1, terms: 3, days: 70 });

const designOf = (input) => draftExperiment({ dataset: 'd', architecture: 'MLP', ...input });
const throughJson = (value) => JSON.parse(JSON.stringify(value));

/** Trials and outcomes travel as JSON, and run in reverse, as they might among workers. */
async function carryOut(courses, input, test = null) {
  const trials = [];
  const design = designOf({ settings: SMALL, ...input });
  const findings = await conduct(courses, design, test, () => async (batch) => {
    trials.push(...batch);
    const outcomes = [];
    for (const trial of throughJson(batch).reverse())
      outcomes.unshift(throughJson(await runTrial(courses, trial, cpu, ignore)));
    return outcomes;
  });
  return { ...findings, trials, rows: rowsOf(design, findings.variants, design.metric) };
}

describe('the splits', () => {
  it('test each person once a repeat, with the classes spread evenly', () => {
    const failing = new Set(rows.flatMap(({ learner, outcome }) => (outcome === 'Fail' ? learner : [])));
    const counts = [fc.integer({ min: 2, max: 20 }), fc.integer({ min: 2, max: 3 }), fc.integer()];
    fc.assert(
      fc.property(...counts, (folds, repeats, seed) => {
        const { tests } = planOf(table, designOf({ kind: 'COMPARE', folds, repeats, seed }), null);
        expect(tests).toHaveLength(folds * repeats);
        expect(tests[0]).not.toEqual(tests[folds]);
        const last = tests.slice(-folds).map(({ learners }) => learners);
        expect(last.flat().sort()).toEqual(rows.map(({ learner }) => learner).sort());
        const failures = last.map((fold) => fold.filter((learner) => failing.has(learner)).length);
        expect(Math.max(...failures) - Math.min(...failures)).toBeLessThanOrEqual(1);
      }),
      { numRuns: 15 },
    );
  });

  it('of a search leave out the latest finished run', () => {
    const { setAside } = planOf(terms, designOf({ kind: 'GRID_SEARCH', day: 28 }), null);
    expect(setAside).toEqual({ courses: [terms[1].key] });
  });
});

describe('the variants', () => {
  const planned = (input) => planOf(terms, designOf(input), null).variants;

  it('are all measured at the stages if one of them must be', () => {
    const variants = planned({ kind: 'COMPARE', variants: [{ architecture: 'APP_TGN' }] });
    expect(variants).toMatchObject([{ settings: { stages: 5 } }, { settings: { stages: 5 }, reference: 0 }]);
  });

  it('are held only against those that are asked the same', () => {
    const variants = planned({ kind: 'BY_WEEK', weeks: [2, 4], variants: [{ architecture: 'APP_TGN' }] });
    expect(variants.map(({ series, at, day, reference }) => [series, at, day, reference])).toEqual([
      ['mlp', 2, 14, null],
      ['mlp', 4, 28, null],
      ['app-tgn', 2, 14, 0],
      ['app-tgn', 4, 28, 1],
    ]);
    expect(planned({ kind: 'BY_SIZE', sizes: [0.5, 1] }).map(({ reference }) => reference)).toEqual([
      1,
      null,
    ]);
  });

  it('omit the activity types of a network that reads sequences', () => {
    const [, ...others] = planned({ kind: 'OMIT', architecture: 'APP_TGN' });
    expect(others.flatMap(({ settings }) => settings.omit).sort()).toEqual(terms[0].kinds.toSorted());
  });

  it('ablate each part once', () => {
    expect(
      variantsOf(designOf({ kind: 'ABLATE', architecture: 'LIE_DROPOUT' })).map(({ name }) => name),
    ).toEqual(['lie-dropout', ...['no-lie', 'no-pdc', 'local', 'context'].map((name) => `ablation=${name}`)]);
  });

  it('are read as they are typed', () => {
    expect(rival('a-mtgcn omit=mean mark layers=1')).toEqual({
      architecture: 'A_MTGCN',
      settings: { omit: 'mean mark', layers: 1 },
    });
    expect(['a=1, gru', 'a=1e-3..0.1', 'a=["x,y"]'].map(varied)).toEqual([
      { setting: 'a', values: [1, 'gru'] },
      { setting: 'a', min: 0.001, max: 0.1 },
      { setting: 'a', values: ['x,y'] },
    ]);
  });
});

describe('an experiment', () => {
  it('finds the input that matters, and goes on past a variant that the data does not suit', async () => {
    const variants = [{ architecture: 'APP_TGN' }];
    const { rows: found, trainings } = await carryOut(table, { kind: 'OMIT', variants });
    const [whole, effort, noise, unsuited] = found;
    expect(whole.score.mean).toBeGreaterThan(0.9);
    expect(whole.majorityBaseline).toBe(0.5);
    expect([effort.variant.name, noise.variant.name]).toEqual(['without effort', 'without noise']);
    expect(effort.difference.high).toBeLessThan(0);
    expect(effort.difference.adjustedP).toBe(2 * effort.difference.p);
    expect(effort.difference.adjustedP).toBeLessThan(0.05);
    expect(noise.difference.adjustedP).toBeGreaterThan(0.05);
    expect(unsuited).toMatchObject({ score: null, variant: { problem: expect.stringMatching(/activity/) } });
    expect(trainings).toBe(3 * 5 + 1);
  });

  it('fails if the data suits no variant', async () => {
    await expect(carryOut(table, { kind: 'ABLATE', architecture: 'APP_TGN', settings: {} })).rejects.toThrow(
      /activity/,
    );
  });

  it('never lets the test set sway a search, and measures the winner as a training does', async () => {
    const test = { learners: rows.slice(0, 40).map(({ learner }) => learner) };
    const flipped = rows.map((row, index) =>
      index < 40 ? { ...row, outcome: row.outcome === 'Pass' ? 'Fail' : 'Pass', noise: 9 } : row,
    );
    const input = {
      kind: 'GRID_SEARCH',
      folds: 2,
      metric: 'BRIER',
      vary: [{ setting: 'learningRate', values: [1e-6] }],
    };
    const [plain, poisoned] = [
      await carryOut(table, input, test),
      await carryOut([tableOf(flipped)], input, test),
    ];
    const scores = ({ variants }) => variants.map(({ splits }) => splits);
    expect(scores(poisoned)).toEqual(scores(plain));
    expect(plain.trials.filter(({ setAside }) => setAside === null)).toHaveLength(1);
    expect(plain.variants[1].test).toBeNull();
    expect(poisoned.variants[0].test.metrics.auc).toBeLessThan(0.5);
    expect((await teach(table, 'MLP', SMALL, { test })).model.metrics).toMatchObject(
      plain.variants[0].test.metrics,
    );
  });

  const vary = (setting, rest) => ({ vary: [{ setting, ...rest }] });
  it.each([
    [{ kind: 'ABLATE' }, /mlp has no setting ablation/],
    [{ kind: 'COMPARE', variants: [{ settings: { depth: 1 } }] }, /Variant "depth=1": There is no setting/],
    [{ kind: 'COMPARE', weeks: [1] }, /weeks goes with by-week/],
    [{ kind: 'COMPARE', folds: 1 }, /from 2 to 20/],
    [{ kind: 'SWEEP' }, /varies one setting/],
    [{ kind: 'SWEEP', ...vary('layers', { values: [1, 9] }) }, /Setting layers/],
    [{ kind: 'GRID_SEARCH', ...vary('layers', { min: 1, max: 3 }) }, /Only a Bayesian search/],
    [{ kind: 'GRID_SEARCH', ...vary('horizon', { values: [1, 9] }) }, /easiest question/],
    [{ kind: 'GRID_SEARCH', splitting: 'TEST_SET' }, /never chooses on the test set/],
    [{ kind: 'GRID_SEARCH', repeats: 20 }, /1,801 trainings, and an experiment may take 1,000/],
    [{ kind: 'BAYESIAN_SEARCH', ...vary('dropout', { min: 0.5, max: 0.5 }) }, /lower value to a higher/],
  ])('is refused for %j', (input, message) => {
    expect(() => designOf(input)).toThrow(message);
  });
});

describe.each(PAPERS)('the recipes for $architecture', (paper) => {
  it('are sound, and have a variant for each figure of the paper', () => {
    const steps = stepsOf(paper, paper.usualData, { dataset: 'd' });
    const names = steps.flatMap(({ input }) => variantsOf(draftExperiment(input)).map(({ name }) => name));
    const published = steps.flatMap((step) => Object.keys(step.published ?? {}));
    expect(published.filter((name) => !names.includes(name))).toEqual([]);

    const quick = stepsOf(paper, paper.usualData, { dataset: 'd', quick: true });
    expect(quick.every(({ trainings }, index) => trainings < steps[index].trainings)).toBe(true);
  });
});
