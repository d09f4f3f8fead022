import { dayOrNull } from '../../domain/days.ts';
import { UserError } from '../../domain/errors.ts';
import { courseOrNull } from '../../domain/everyone.ts';
import { matrixOf, pickRows } from '../../domain/matrix.ts';
import { commandLineName } from '../../domain/wording.ts';
import { architectureNamed } from '../../models/registry.ts';
import { readCourseHeads } from '../../store/courses.ts';
import { embeddingSlices } from '../../store/embedding-slices.ts';
import { coursesAtDay, notScored, standingScorings, type Subject, withheld } from './subject.ts';
import type { Block, Table } from './table.ts';

type Embedded = Required<Block>;

/** It loads TensorFlow, which stored embeddings do without. */
const inspection = () => import('../handlers/inspect.ts');

/** Those stored with each course's latest scoring or, for another day, computed. */
export async function learnerEmbeddingsTable(subject: Subject): Promise<Table> {
  const { database, request, model, showsLearner } = subject;
  // Logistic regression's are its inputs themselves, and any network's can give them away.
  if (!request.withProtected && model.settings.protectedAttributes === true)
    throw withheld(`The embeddings of ${model.id} come from protected attributes`);
  const stored = (await standingScorings(subject)).filter(({ latest }) => latest);
  const storedOf = new Map(stored.map((scoring) => [scoring.course, scoring]));
  const wanted =
    request.days || request.stage !== null
      ? coursesAtDay(subject).map(({ course, day }) => ({ course: course.key, day }))
      : stored;
  if (wanted.length === 0) throw notScored(subject);

  async function* slicesOf(course: string, day: number) {
    const scoring = storedOf.get(course);
    if (scoring?.day === day) {
      yield* embeddingSlices(database, scoring);
      return;
    }
    const computed = await (await inspection()).embed(database, { ...request, course, day });
    if (computed) yield computed;
  }
  async function* blocks(): AsyncGenerator<Embedded, undefined> {
    for (const { course, day } of wanted) {
      for await (const { learners, vectors } of slicesOf(course, day)) {
        const shown = [...learners.keys()].filter((row) => showsLearner(learners[row]));
        yield {
          rows: shown.map((row) => [learners[row], courseOrNull(course), dayOrNull(day)]),
          numbers: shown.length === learners.length ? vectors : pickRows(vectors, shown),
        };
      }
    }
  }
  return tableOfEmbedded(
    { learner: 'text', course: 'text', day: 'integer' },
    blocks(),
    'The model can read none of these learners',
  );
}

export function courseEmbeddingsTable(subject: Subject): Promise<Table> {
  async function* blocks(): AsyncGenerator<Embedded, undefined> {
    for await (const { key, course } of catalogs(subject, subject.courses))
      if (course) yield { rows: [[key]], numbers: matrixOf([course]) };
  }
  return tableOfEmbedded({ course: 'text' }, blocks(), 'The model was trained on no courses');
}

/** A resource hears from its course, so one that is in several has a row for each. */
export function resourceEmbeddingsTable(subject: Subject, only: 'video' | 'resource'): Promise<Table> {
  const { database, request } = subject;
  async function* blocks(): AsyncGenerator<Embedded, undefined> {
    for (const course of subject.courses) {
      const [head] = await readCourseHeads(database, request.dataset, [course.key]);
      const wanted = head.resources.filter(({ isVideo }) => isVideo || only === 'resource');
      for await (const { resources } of catalogs(subject, wanted.length > 0 ? [course] : [])) {
        const known = wanted.filter(({ key }) => resources.has(key));
        if (known.length === 0) continue;
        yield {
          rows: known.map(({ key, kind }) => [key, course.key, kind]),
          numbers: matrixOf(known.map(({ key }) => resources.get(key) ?? [])),
        };
      }
    }
  }
  requireCatalog(subject);
  const cause = `These courses have no ${only}s, or the model was trained on no use of any`;
  return tableOfEmbedded({ [only]: 'text', course: 'text', kind: 'text' }, blocks(), cause);
}

async function* catalogs(subject: Subject, courses: Subject['courses']) {
  requireCatalog(subject);
  const { embedCatalog } = await inspection();
  for (const { key, observedUntil } of courses) {
    const found = await embedCatalog(subject.database, {
      ...subject.request,
      course: key,
      day: observedUntil,
    });
    if (found) yield { key, ...found };
  }
}

function requireCatalog({ model }: Subject): void {
  if (architectureNamed(model.architecture).heterogeneous) return;
  throw new UserError(
    'BAD_USER_INPUT',
    `${model.id} is ${commandLineName(model.architecture)}, which embeds only learners. Train a model with --architecture ra-hgn.`,
  );
}

/** The first block says how wide they are. Logistic regression's differ from stage to stage. */
async function tableOfEmbedded(
  columns: Table['columns'],
  found: AsyncGenerator<Embedded, undefined>,
  whyNone: string,
): Promise<Table> {
  const { value: first } = await found.next();
  if (!first)
    throw new UserError(
      'UNSUITABLE_DATA',
      `${whyNone}, so there are no embeddings. Choose other courses, or another model.`,
    );
  const { width } = first.numbers;
  async function* blocks(block: Embedded | undefined) {
    for (; block; block = (await found.next()).value) {
      if (block.numbers.width !== width)
        throw new UserError(
          'UNSUITABLE_DATA',
          'These courses are at different stages, whose embeddings differ in width. Give a stage.',
        );
      yield block;
    }
  }
  return {
    columns,
    numbers: Array.from({ length: width }, (_, column) => `e${column}`),
    blocks: blocks(first),
  };
}
