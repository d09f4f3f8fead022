import type { CourseRecord } from '../../domain/course.ts';
import { UserError } from '../../domain/errors.ts';
import { isSearch, METRICS, type Variant, type VariantResult } from '../../domain/experiment.ts';
import { formatCount, listOf } from '../../domain/wording.ts';
import { Random } from '../../numeric/random.ts';
import { maximum, sum } from '../../numeric/statistics.ts';
import type { ChosenTest } from '../splits.ts';
import { nextPoint, type Tried } from './bayesian-search.ts';
import { type Design, trainingsOf, variantAt } from './design.ts';
import { type Plan, planOf } from './plan.ts';
import { resultOf } from './pooling.ts';
import { meritOf } from './summary.ts';
import type { Failure, Outcome, RunTrials, Trial } from './trial.ts';

export interface Findings extends Pick<Plan, 'target' | 'protocol' | 'warnings'> {
  variants: VariantResult[];
  trainings: number;
}

/** Carries out a design. `runnerFor` is told how many trials there will be at most. */
export async function conduct(
  courses: CourseRecord[],
  design: Design,
  chosen: ChosenTest | null,
  runnerFor: (trainings: number) => RunTrials,
): Promise<Findings> {
  const plan = planOf(courses, design, chosen);
  const { target, tests, setAside, protocol } = plan;
  const runTrials = runnerFor(trainingsOf(design, plan.variants.length));
  const outcomes: Outcome[] = [];
  const run: RunTrials = async (trials) => {
    const latest = await runTrials(trials);
    outcomes.push(...latest);
    return latest;
  };
  const trialOf = ({ name, architecture, day, settings }: Variant, split: number): Trial => ({
    ...{ architecture, day, settings, target, setAside },
    title: tests.length > 1 ? `${name}, split ${split + 1} of ${tests.length}` : name,
    attribute: design.attribute,
    seed: design.seed + split,
    test: tests[split],
  });

  /** The first split shows which variants the data suits, and only those go on to the others. */
  const measure = async (variants: Variant[]) => {
    const firsts = await run(variants.map((variant) => trialOf(variant, 0)));
    const further = variants.map((variant, position) =>
      'problem' in firsts[position] ? [] : tests.slice(1).map((_, split) => trialOf(variant, split + 1)),
    );
    const others = await run(further.flat());
    return variants.map((variant, position) =>
      resultOf(variant, [firsts[position], ...others.splice(0, further[position].length)]),
    );
  };

  const variants = isSearch(design.kind) ? await search(plan, design, measure) : await measure(plan.variants);
  if (variants.every(({ problem }) => problem !== null))
    refuse(outcomes.filter((each) => 'problem' in each)[0]);
  const warnings = [...plan.warnings, ...unevenTests(variants)];

  if (isSearch(design.kind)) {
    const merits = variants.map((variant) => meritOf(variant, design.metric) ?? -Infinity);
    const winner = variants[merits.indexOf(maximum(merits))];
    // The same call as `train` makes, so that it gives the same figures.
    const title = `${winner.name}, on the test set`;
    const [last] = await run([{ ...trialOf(winner, 0), title, test: chosen, setAside: null }]);
    if ('problem' in last) refuse(last);
    winner.test = { metrics: last.metrics, majorityBaseline: last.majorityBaseline };
    warnings.push(...last.warnings);
  }
  return { target, protocol, variants, trainings: outcomes.length, warnings: [...new Set(warnings)] };
}

async function search(
  plan: Plan,
  design: Design,
  measure: (variants: Variant[]) => Promise<VariantResult[]>,
): Promise<VariantResult[]> {
  const measureAndCheck = async (variants: Variant[]) => {
    const results = await measure(variants);
    if (results.every((each) => each.problem !== null || meritOf(each, design.metric) !== null))
      return results;
    throw new UserError(
      'UNSUITABLE_DATA',
      `These predictions have no ${METRICS[design.metric].title} to choose by. Choose another metric, such as accuracy.`,
    );
  };
  // The network as it is goes first, so that a metric which does not apply is found out at once.
  const results = await measureAndCheck(plan.variants.slice(0, 1));
  results.push(...(await measureAndCheck(plan.variants.slice(1))));
  if (design.kind === 'GRID_SEARCH') return results;

  const random = new Random(design.seed).fork('search');
  const tried: Tried[] = [];
  while (tried.length < design.points) {
    const point = nextPoint(design.space, tried, random);
    const [result] = await measureAndCheck([variantAt(design, point)]);
    tried.push({ point, score: meritOf(result, design.metric) });
    results.push(result);
  }
  return results;
}

function refuse({ code, problem }: Failure): never {
  throw new UserError(code, problem);
}

/** A network leaves out those whom it cannot read, so two may be measured on different learners. */
function unevenTests(variants: VariantResult[]): string[] {
  const counts = variants.map(({ splits }) => sum(splits.map(({ metrics }) => metrics.count)));
  const uneven = variants.flatMap(({ name, reference }, position) => {
    const [own, other] = [counts[position], reference === null ? 0 : counts[reference]];
    return own > 0 && other > 0 && own !== other
      ? `${name} (${formatCount(own)} against ${formatCount(other)})`
      : [];
  });
  return uneven.length > 0
    ? [
        `Some variants made more or fewer predictions than those that they are held against: ${listOf(uneven)}.`,
      ]
    : [];
}
