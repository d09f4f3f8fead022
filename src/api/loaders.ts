import pLimit from 'p-limit';
import { activityOver } from '../analytics/activity.ts';
import { UserError } from '../domain/errors.ts';
import { groupBy } from '../domain/group-by.ts';
import { keysFor } from '../domain/learner-key.ts';
import { courseFactsAt } from '../features/course-facts.ts';
import { keySecret } from '../runtime/home.ts';
import {
  type CourseKey,
  courseSizes,
  listCourses,
  readCourse,
  readLogs,
  readRosters,
  readStandings,
  readTies,
  type StoredCourse,
} from '../store/courses.ts';
import type { Database } from '../store/database.ts';
import { listDatasets } from '../store/datasets.ts';
import { enrollmentDetails, type EnrollmentKey, enrollmentsOfLearners } from '../store/enrollments.ts';
import { followUpsOfCourses, followUpsOfEnrollments } from '../store/follow-ups.ts';
import { listJobs } from '../store/jobs.ts';
import { type LearnerKey, learnersByKey, learnersByNumber, ownAttributes } from '../store/learners.ts';
import { readDocument } from '../store/model-documents.ts';
import { listModels, noSuchModel, readModelStandings, scoringRevisions } from '../store/models.ts';
import { readRules } from '../store/rules.ts';
import {
  type EmbeddingKey,
  type InferenceKey,
  listScorings,
  readEmbeddings,
  readInferredAttributes,
  readPackedEmbeddings,
  readPredictions,
} from '../store/scorings.ts';
import { Barrier } from './barrier.ts';
import { rowLoader, rowsLoader } from './batching.ts';
import { catalogLoaders } from './catalog/loaders.ts';
import { experimentLoaders } from './experiment/loaders.ts';
import { knownFactsOf } from './intervention/editing.ts';
import { requireWithin } from './limits/refusal.ts';
import { type Memory, rememberer } from './memory.ts';

export type Loaders = ReturnType<typeof createLoaders>;

type Ids = readonly string[];

/** One request's view of the store. What cannot change, or is named by its revision, is remembered across requests. */
export function createLoaders(database: Database, memoryNow: () => Promise<Memory>, mostComputed: number) {
  const computed = new Set<string>();
  const remember = rememberer(memoryNow);

  const dataset = rowLoader(
    // Nearly every request starts here, so the check for erasures takes no round trip of its own.
    async (names: Ids) => (await Promise.all([listDatasets(database, names), memoryNow()]))[0],
    ({ name }) => name,
  );
  /** What a dataset holds is fixed by its revision, except during an import. */
  const ofDataset = async <Value extends object>(
    name: string,
    key: unknown[],
    compute: () => Promise<Value>,
    sizeOf: (value: Value) => number,
  ) => {
    const { revision, updating } = required(await dataset(name));
    return remember([name, revision, ...key], compute, updating ? null : sizeOf);
  };

  const courseRows = rowsLoader(
    (names: Ids) => listCourses(database, names),
    (course) => course.dataset,
  );
  const courses = (name: string) =>
    ofDataset(
      name,
      ['courses'],
      async () => new Map((await courseRows(name)).map((course) => [course.key, course])),
      ({ size }) => 10 * size,
    );
  const courseKeyOf = ({ dataset: name, course }: CourseKey) => ({ dataset: name, course });
  const enrollmentKeyOf = (key: EnrollmentKey) => ({ ...courseKeyOf(key), learner: key.learner });
  const followUps = rowsLoader(
    (keys: readonly EnrollmentKey[]) => followUpsOfEnrollments(database, keys),
    enrollmentKeyOf,
  );
  const roster = rowLoader((keys: readonly CourseKey[]) => readRosters(database, keys), courseKeyOf);
  const standings = rowLoader((keys: readonly CourseKey[]) => readStandings(database, keys), courseKeyOf);
  const logs = rowLoader((keys: readonly CourseKey[]) => readLogs(database, keys), courseKeyOf);
  // A page may span hundreds of courses, whose records must not all be in memory at once.
  const fewAtOnce = pLimit(2);
  const model = rowLoader(
    (ids: Ids) => listModels(database, { ids }),
    ({ id }) => id,
  );
  const headers = rowsLoader(
    (models: Ids) => listScorings(database, models),
    (header) => header.model,
  );
  const predictions = rowLoader(
    (ids: Ids) => readPredictions(database, ids),
    ({ id }) => id,
  );
  const learner = rowLoader(
    (keys: readonly LearnerKey[]) => learnersByKey(database, keys),
    ({ dataset: name, key }) => ({ dataset: name, key }),
  );
  const numbered = rowLoader(
    (keys: readonly LearnerKey[]) => learnersByNumber(database, keys),
    ({ dataset: name, studentNumber }) => ({ dataset: name, key: studentNumber ?? '' }),
  );
  let secret: Promise<string> | undefined;
  const predictionReads = new Barrier();
  const inferred = rowsLoader(
    (keys: readonly InferenceKey[]) => readInferredAttributes(database, keys),
    ({ wanted }) => wanted,
  );

  return {
    dataset,
    ofDataset,
    courses,
    course: async (key: CourseKey) => (await courses(key.dataset)).get(key.course) ?? null,
    courseSizes: (name: string) =>
      ofDataset(
        name,
        ['sizes'],
        () => courseSizes(database, name),
        ({ size }) => size,
      ),
    roster: ({ dataset: name, key: course }: StoredCourse) =>
      ofDataset(
        name,
        ['roster', course],
        async () => (await roster({ dataset: name, course }))?.learners ?? [],
        ({ length }) => length,
      ),
    standings: ({ dataset: name, key: course }: StoredCourse) =>
      ofDataset(
        name,
        ['standings', course],
        async () => (await standings({ dataset: name, course }))?.enrollments ?? [],
        ({ length }) => length,
      ),
    ties: rowsLoader((keys: readonly CourseKey[]) => readTies(database, keys), courseKeyOf),
    courseActivity: (course: StoredCourse, step: number) =>
      ofDataset(
        course.dataset,
        ['activity', course.key, step],
        async () =>
          activityOver(
            (await logs({ dataset: course.dataset, course: course.key }))?.logs ?? [],
            course,
            step,
          ),
        ({ length }) => 20 * length,
      ),
    courseFacts: ({ dataset: name, key: course }: StoredCourse, day: number) =>
      ofDataset(
        name,
        ['facts', course, day],
        () =>
          fewAtOnce(async () =>
            courseFactsAt(required(await readCourse(database, { dataset: name, course })), day),
          ),
        ({ rows, measures, attributes }) =>
          rows.size * Math.ceil(1 + measures.size / 12 + attributes.length / 3),
      ),
    knownFacts: (name: string) =>
      ofDataset(
        name,
        ['rule facts'],
        () => knownFactsOf(database, name),
        ({ attributes }) => 50 * attributes.length,
      ),
    storedRules: rowLoader(
      (names: Ids) => readRules(database.read, names),
      (row) => row.dataset,
    ),

    ...catalogLoaders(database),
    ...experimentLoaders(database),

    learner,
    /** Their keys, in order. Null for all. */
    visibleLearners: (_dataset: string) => Promise.resolve<string[] | null>(null),
    /** For what a user typed: a key, a student number, or the e-mail address or name that a key is the hash of. */
    learnerCalled: async (name: string, text: string) => {
      const keys = keysFor(await (secret ??= keySecret()), text);
      const found = (await Promise.all(keys.map((key) => learner({ dataset: name, key })))).find(Boolean);
      return found ?? numbered({ dataset: name, key: text });
    },
    ownAttributes: rowsLoader(
      (keys: readonly LearnerKey[]) => ownAttributes(database, keys),
      ({ dataset: name, key }) => ({ dataset: name, key }),
    ),
    enrollmentsOf: rowsLoader(
      (keys: readonly LearnerKey[]) => enrollmentsOfLearners(database, keys),
      (row) => ({ dataset: row.dataset, key: row.learner }),
    ),
    enrollmentDetails: rowLoader(
      (keys: readonly EnrollmentKey[]) => enrollmentDetails(database, keys),
      enrollmentKeyOf,
    ),
    // No revision names follow-ups, and any process may write one, so they are never kept beyond a request.
    followUps: (key: EnrollmentKey) => followUps(enrollmentKeyOf(key)),
    courseFollowUps: rowsLoader(
      (keys: readonly CourseKey[]) => followUpsOfCourses(database, keys),
      courseKeyOf,
    ),

    model,
    modelsOf: rowsLoader(
      (datasets: Ids) => listModels(database, { datasets }),
      (row) => row.dataset,
    ),
    /** A model that is known to have existed. Its `scoringRevision` may be out of date. */
    knownModel: (id: string) =>
      remember(
        ['model', id],
        async () => (await model(id)) ?? Promise.reject(noSuchModel(id)),
        () => 1000,
      ),
    /** Throws unless the caller may see the model's reasons, embeddings and the like. */
    requireInsight: (_model: string) => Promise.resolve(),
    /** Each takes a second or two, in a worker that all requests share. */
    countComputation(model: string, { dataset: name, course }: CourseKey, day: number) {
      computed.add(JSON.stringify([model, name, course, day]));
      requireWithin(
        mostComputed,
        computed.size,
        'courses and days to compute',
        'Ask for the reasons or embeddings of fewer at once.',
      );
    },
    modelCard: (id: string) =>
      remember(
        ['card', id],
        () => readDocument(database, id, 'card'),
        ({ byDay, byCourse }) => 200 + 10 * (byDay.length + byCourse.length),
      ),
    modelStanding: rowLoader(
      (ids: Ids) => readModelStandings(database, ids),
      ({ id }) => id,
    ),
    scoringRevision: rowLoader(
      (ids: Ids) => scoringRevisions(database, ids),
      ({ id }) => id,
    ),
    /** Each course's scorings, by day, as they stood at one of a model's revisions. */
    scorings: (id: string, revision: number, name: string) =>
      remember(
        ['scorings', id, revision, name],
        async () => {
          // A cursor can name any revision, and one that is yet to come must not be remembered with today's scorings.
          if (revision > ((await scoringRevisions(database, [id])).at(0)?.scoringRevision ?? Infinity))
            throw new UserError(
              'BAD_USER_INPUT',
              '`after` is not a cursor of this list. Start again without it.',
            );
          // Not through the loader, whose answer may be from before this revision.
          const standing = (await listScorings(database, [id])).filter(
            (header) =>
              header.dataset === name &&
              header.revision <= revision &&
              (header.supersededIn ?? Infinity) > revision,
          );
          const view = { model: id, revision };
          return groupBy(
            standing.map((header) => ({ ...header, view })),
            ({ course }) => course,
          );
        },
        (byCourse) => 5 * [...byCourse.values()].flat().length,
      ),
    allScorings: headers,
    predictions: (scoring: string) =>
      remember(
        ['predictions', scoring],
        async () => {
          const packed = required(await predictionReads.holdFor(predictions(scoring)));
          return { ...packed, rows: new Map(packed.learners.map((key, row) => [key, row])) };
        },
        ({ learners }) => learners.length,
      ),
    /** Resolves once no predictions are being read, and so for a whole page at once. */
    predictionsRead: () => predictionReads.passed(),
    /** Null once a later scoring has overtaken it. */
    packedEmbeddings: async (scoring: string) => {
      const read = async () => ({ found: await readPackedEmbeddings(database, scoring) });
      return (
        await remember(['embeddings', scoring], read, ({ found }) =>
          Math.ceil((found?.vectors.values.buffer.byteLength ?? 0) / 100),
        )
      ).found;
    },
    inferredAttributes: ({ dataset: name, key }: LearnerKey, model: string | null = null) =>
      inferred({ dataset: name, key, model }),
    embedding: rowLoader(
      (keys: readonly EmbeddingKey[]) => readEmbeddings(database, keys),
      (key) => ({ dataset: key.dataset, scoring: key.scoring, learner: key.learner }),
    ),

    job: rowLoader(
      (ids: Ids) => listJobs(database, { ids }),
      ({ id }) => id,
    ),
    jobsOf: rowsLoader(
      (datasets: Ids) => listJobs(database, { datasets }),
      (job) => job.dataset,
    ),
  };
}

/** For what a stored node refers to, which the store removes only together with it. */
export function required<Value>(value: Value | null | undefined): Value {
  if (value == null)
    throw new Error('The graph lacks a node that another refers to. Was it just deleted, or edited by hand?');
  return value;
}
