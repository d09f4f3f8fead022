// Settles what a design leaves to the data: the target, the inputs to omit, the stages, and the splits.
import type { CourseRecord } from '../../domain/course.ts';
import { UserError } from '../../domain/errors.ts';
import { isSearch, type Variant } from '../../domain/experiment.ts';
import { groupBy } from '../../domain/group-by.ts';
import type { Target } from '../../domain/model.ts';
import { countOf } from '../../domain/wording.ts';
import { gatherExamples } from '../examples.ts';
import { taskOf } from '../lesson.ts';
import type { ChosenTest } from '../splits.ts';
import { type Design, fullSettingsOf, questionOf, requireWithinLimits, variantsOf } from './design.ts';
import { omittableInputs } from './inputs.ts';
import { dealTests, describeSplits, describeTest, testSetOf, without } from './resampling.ts';
import { failureOf, lessonOf } from './trial.ts';

export interface Plan {
  target: Target;
  variants: Variant[];
  /** One for each split. */
  tests: ChosenTest[];
  /** Seen by no split. */
  setAside: ChosenTest | null;
  protocol: string;
  warnings: string[];
}

export function planOf(courses: CourseRecord[], design: Design, chosen: ChosenTest | null): Plan {
  const lessonFor = (variant: Variant, test: ChosenTest | null = null) =>
    lessonOf({ ...design, ...variant, test });
  const staged = (variants: Variant[]) =>
    onSameStages(variants, (variant) => taskOf(courses, lessonFor(variant)).stageCount);

  // A curve by week asks several questions, each of other learners, and the data may suit only some of them.
  const known = staged(variantsOf(design));
  const questions = [...groupBy(known, questionOf).values()].map(([variant]) => variant);
  const needsTestSet = chosen !== null || design.splitting === 'TEST_SET' || isSearch(design.kind);
  const testSet = needsTestSet
    ? allThatWork(questions, (variant) => testSetOf(courses, lessonFor(variant, chosen)))[0]
    : null;
  const setAside = design.splitting === 'TEST_SET' ? null : testSet;
  const rest = without(courses, setAside);
  const asked = allThatWork(questions, (variant) => {
    const lesson = lessonFor(variant);
    const task = taskOf(rest, lesson);
    return { lesson, task, ...gatherExamples(rest, task) };
  });

  const [first] = asked;
  const warnings = [...first.leftOut];
  let variants = known;
  if (design.kind === 'OMIT' && design.inputs === null) {
    const inputs = omittableInputs(first.examples, first.lesson);
    if (inputs.length > design.mostInputs)
      warnings.push(
        `Only the first ${design.mostInputs} of ${countOf(inputs.length, 'input')} were omitted.`,
      );
    variants = staged(variantsOf({ ...design, inputs: inputs.slice(0, design.mostInputs) }));
    requireWithinLimits(design, variants.length);
  }

  const isFixed = testSet !== null && setAside === null;
  const aside = setAside ? ` The test set, ${describeTest(setAside)}, was set aside first.` : '';
  return {
    target: first.task.target,
    variants: withComparableReferences(variants),
    tests: isFixed
      ? Array.from({ length: design.repeats }, () => testSet)
      : dealTests(
          asked.flatMap(({ examples }) => examples),
          design,
        ),
    setAside,
    protocol: isFixed
      ? `Tested on ${describeTest(testSet)}, with ${countOf(design.repeats, 'seed')}.`
      : `Tested on ${describeSplits(design)}.${aside}`,
    warnings,
  };
}

/**
 * Without a day, a network that reads snapshots is measured at each stage, and one that reads sequences at each week.
 * Where both take part, all are measured at the stages.
 */
function onSameStages(variants: Variant[], stageCountOf: (variant: Variant) => number | null): Variant[] {
  const open = variants.filter((variant) => fullSettingsOf(variant).stages === 0);
  const networks = [...groupBy(open, ({ architecture }) => architecture).values()].map(
    ([variant]) => variant,
  );
  if (networks.length < 2) return variants;
  const counts = new Set(allThatWork(networks, stageCountOf));
  const stages = [...counts].find((count) => count !== null);
  if (counts.size < 2) return variants;
  return variants.map((variant) =>
    open.includes(variant) ? { ...variant, settings: { ...variant.settings, stages } } : variant,
  );
}

function withComparableReferences(variants: Variant[]): Variant[] {
  const questions = variants.map(questionOf);
  return variants.map((variant, position) =>
    variant.reference !== null && questions[variant.reference] !== questions[position]
      ? { ...variant, reference: null }
      : variant,
  );
}

/** A variant that the data does not suit says so when it is tried. If it suits none, the first says why. */
function allThatWork<Result>(variants: Variant[], attempt: (variant: Variant) => Result): Result[] {
  const failures: UserError[] = [];
  const results = variants.flatMap((variant) => {
    try {
      return [attempt(variant)];
    } catch (error) {
      const { code, problem } = failureOf(error);
      failures.push(new UserError(code, problem));
      return [];
    }
  });
  if (results.length > 0) return results;
  throw failures[0];
}
