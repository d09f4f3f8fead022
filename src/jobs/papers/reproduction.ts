// Fits a paper's recipes to a dataset, and to what the user asks of them.
import { hasTime } from '../../domain/course.ts';
import { UserError } from '../../domain/errors.ts';
import { commandLineName, listOf } from '../../domain/wording.ts';
import { trainingsOf, variantsOf } from '../../learning/experiments/design.ts';
import { listCourses } from '../../store/courses.ts';
import type { Database } from '../../store/database.ts';
import { requireDataset } from '../../store/datasets.ts';
import { tieLayers } from '../../store/experiments.ts';
import { attributeNames } from '../../store/people.ts';
import { selectCourses } from '../course-selection.ts';
import { draftExperiment, type ExperimentInput, usualLength } from '../experiment-request.ts';
import type { DataFacts, Paper, Recipe } from './paper.ts';

/** Whatever is given takes the place of the recipes' own. */
export interface Wishes extends Pick<
  ExperimentInput,
  'dataset' | 'courses' | 'day' | 'seed' | 'device' | 'repeats'
> {
  only?: string[];
  quick?: boolean;
  settings?: Record<string, unknown>;
}

export interface Step extends Omit<Recipe, 'input'> {
  input: ExperimentInput & { architecture: string };
  /** At most, since inputs to omit are counted from the data. */
  trainings: number;
  leaks: boolean;
}

const QUICK = { epochs: 2, points: 8 };

export async function factsOf(database: Database, dataset: string, glob: string | null): Promise<DataFacts> {
  const { lastImport } = await requireDataset(database, dataset);
  const courses = selectCourses(await listCourses(database, [dataset]), glob);
  return {
    files: lastImport.files.map(({ name }) => name),
    courses: courses.map(({ key }) => key),
    attributes: await attributeNames(database, dataset),
    tieLayers: await tieLayers(database, dataset),
    days: courses.some(hasTime) ? usualLength(courses) : null,
  };
}

/** Every step is checked here, so that a wrong setting is refused before the first one runs. */
export function stepsOf(paper: Paper, facts: DataFacts, wishes: Wishes): Step[] {
  const recipes = paper.recipes(facts);
  const name = commandLineName(paper.architecture);
  if (recipes.length === 0)
    throw new UserError('UNSUITABLE_DATA', `This data does not suit ${name}, which needs ${paper.needs}.`);
  const names = recipes.map((recipe) => recipe.name);
  const unknown = wishes.only?.filter((wanted) => !names.includes(wanted)) ?? [];
  if (unknown.length > 0) {
    throw new UserError(
      'BAD_USER_INPUT',
      `On this data, ${name} has no experiment ${listOf(unknown)}. There are: ${listOf(names, 30)}.`,
    );
  }
  return recipes
    .filter((recipe) => wishes.only?.includes(recipe.name) ?? true)
    .map((recipe) => stepOf(paper, recipe, wishes));
}

function stepOf({ architecture }: Paper, { input: own, ...recipe }: Recipe, wishes: Wishes): Step {
  const { dataset, seed, device, quick } = wishes;
  const input = {
    ...{ ...own, ...(quick ? quickened(own) : {}) },
    ...{ dataset, architecture, seed, device },
    title: `${commandLineName(architecture)}${quick ? ', quick' : ''}: ${recipe.title}`,
    courses: wishes.courses ?? own.courses,
    day: own.day === null ? null : (wishes.day ?? own.day),
    repeats: wishes.repeats ?? (quick ? 1 : own.repeats),
    settings: { ...own.settings, ...(quick ? { epochs: QUICK.epochs } : {}), ...wishes.settings },
  };
  const request = draftExperiment(input);
  const variantCount = variantsOf(request).length + (request.kind === 'OMIT' ? request.mostInputs : 0);
  return {
    ...recipe,
    input,
    trainings: trainingsOf(request, variantCount),
    leaks: request.settings.protocol === 'paper',
  };
}

function quickened({ kind, splitting }: Recipe['input']): Partial<Recipe['input']> {
  return {
    splitting: splitting === 'TEST_SET' ? splitting : 'RANDOM',
    folds: null,
    points: kind === 'BAYESIAN_SEARCH' ? QUICK.points : null,
  };
}
