// What a request may ask of a model that no scoring stores. One request asks many such things of the same model and
// course, so the worker keeps the last model and the last few courses.
import { LRUCache } from 'lru-cache';
import type { CourseRecord, EnrollmentRecord } from '../../domain/course.ts';
import { EVERYONE } from '../../domain/everyone.ts';
import type {
  EventShap,
  Explanation,
  ExplanationRequest,
  LearnerRequest,
  Neighbor,
  Reason,
  ShapRequest,
} from '../../domain/explanation.ts';
import { groupBy } from '../../domain/group-by.ts';
import type { Fit } from '../../domain/model.ts';
import type { ScoringSubject } from '../../domain/scoring.ts';
import type { CatalogEmbeddings, Embeddings } from '../../domain/similarity.ts';
import { absenceAt, type Observation, type Observe, observer } from '../../features/observation.ts';
import { needsOf } from '../../learning/cohort.ts';
import { explain } from '../../learning/explainer.ts';
import { reasonsOf } from '../../learning/reasons/reasons.ts';
import { scoreCourses } from '../../learning/scorer.ts';
import { shapValues } from '../../learning/shap.ts';
import { TrainedModel } from '../../learning/trained-model.ts';
import type { Network } from '../../models/architecture.ts';
import { Random } from '../../numeric/random.ts';
import { sum } from '../../numeric/statistics.ts';
import { isInstalled } from '../../runtime/engines.ts';
import { tensorFlowEngine } from '../../runtime/tensorflow/engine.ts';
import { readCourseHeads } from '../../store/courses.ts';
import type { Database } from '../../store/database.ts';
import { readFits, requireModel } from '../../store/models.ts';
import { openProcessor, type Processor } from '../../tensor/processor.ts';
import { Session } from '../../tensor/session.ts';
import { CourseReader } from './course-reader.ts';

/** One learner's values are exact to about a hundredth. A course's are a mean over many, and need fewer each. */
const SHAP_PAIRS = { learner: 48, course: 3 };

/** The rows of courses that are held at once, at about 30 bytes each. A larger course is held alone. */
const HELD_ROWS = 5_000_000;
const ROWS_AN_ENROLLMENT = 100;

const ignore = () => undefined;

let processor: Promise<Processor> | undefined;
let lastModel: { id: string; model: TrainedModel } | undefined;
let lastReader: { key: string; reader: CourseReader } | undefined;
const courses = new LRUCache<string, { course: CourseRecord; observe: Observe }>({
  maxSize: HELD_ROWS,
  sizeCalculation: ({ course }) => Math.min(HELD_ROWS, 1 + rowsOf(course)),
});
/** A network remembers its graph. A stage has a few fits. */
const networks = new LRUCache<Fit, Network>({ max: 6 });

export async function embed(database: Database, scoring: ScoringSubject): Promise<Embeddings | null> {
  const { model, course } = await open(database, scoring, null);
  const request = { course, days: [scoring.day], embeddingDay: scoring.day };
  const { scored } = await scoreCourses(model.withoutFolds(), [request], await installedProcessor(), ignore);
  return scored[0].embeddings;
}

export async function embedCatalog(
  database: Database,
  subject: ScoringSubject,
): Promise<CatalogEmbeddings | null> {
  const model = await openModel(database, subject.model);
  const [course] = await readCourseHeads(database, subject.dataset, [subject.course]);
  return withFit(
    model,
    model.fitsAt(course, subject.day).main,
    async (session, network) => (await network.catalogEmbeddingsOf?.(course, session)) ?? null,
  );
}

export async function explainEnrollment(
  database: Database,
  request: ExplanationRequest,
): Promise<Explanation | null> {
  const found = await findLearner(database, request);
  if (!found) return null;
  const { model, fit, observation } = found;
  const explained = { ...model.model, network: networkOf(model, fit), weights: fit.weights };
  return explain(explained, observation, request, await installedProcessor());
}

export async function attention(database: Database, request: LearnerRequest): Promise<Neighbor[] | null> {
  const found = await findLearner(database, request);
  return (
    found &&
    withFit(
      found.model,
      found.fit,
      async (session, network) => (await network.attentionOf?.(found.observation, session)) ?? null,
    )
  );
}

/** Empty where nobody can be scored. */
export async function shap(database: Database, request: ShapRequest): Promise<EventShap[]> {
  const { learner, day } = request;
  const { model, course, observe } = await open(database, request, learner);
  const present = course.enrollments.filter(
    (each) => !absenceAt(each, day) && (learner ?? each.learner) === each.learner,
  );
  const sampled = new Random(course.key)
    .shuffled(present)
    .slice(0, request.sample)
    .map((each) => observe(each, day));
  const { predicting } = model.fitsAt(course, day);
  const results: EventShap[] = [];
  for (const [fit, observations] of groupBy(sampled, (observation) => predicting(observation.learner))) {
    const readable = observations.filter((observation) => isReadable(networkOf(model, fit), observation));
    const pairs = learner === null ? SHAP_PAIRS.course : SHAP_PAIRS.learner;
    results.push(
      ...(await withFit(model, fit, (session, network) =>
        shapValues(session, network, model.model, readable, pairs),
      )),
    );
  }
  return results;
}

/** In the order of the requests, which may be of any models, courses and days. Null for whoever cannot be scored. */
export async function reasons(database: Database, requests: LearnerRequest[]): Promise<(Reason[] | null)[]> {
  const found = new Map<LearnerRequest, Reason[]>();
  // A step takes longer to compile than a page to answer, so as many courses as can be held share one.
  let [waiting, rows]: [Asked[], number] = [[], 0];
  const answerWaiting = async () => {
    for (const [fit, own] of groupBy(waiting, (asked) => asked.fit)) {
      const [{ model }, observations] = [own[0], own.map(({ observation }) => observation)];
      const answers = await withFit(model, fit, (session, network) =>
        reasonsOf(session, network, model.model, observations),
      );
      own.forEach(({ request }, index) => found.set(request, answers[index]));
    }
    [waiting, rows] = [[], 0];
  };

  const byCourse = groupBy(requests, ({ model, dataset, datasetRevision, course }) =>
    JSON.stringify([model, dataset, datasetRevision, course]),
  );
  for (const own of byCourse.values()) {
    const opened = await open(database, own[0], null);
    const enrollments = new Map(opened.course.enrollments.map((each) => [each.learner, each]));
    for (const request of own) {
      const learner = readLearner(opened, enrollments.get(request.learner), request.day);
      if (learner) waiting.push({ ...learner, request });
    }
    if ((rows += rowsOf(opened.course)) >= HELD_ROWS) await answerWaiting();
  }
  await answerWaiting();
  return requests.map((request) => found.get(request) ?? null);
}

type Asked = NonNullable<ReturnType<typeof readLearner>> & { request: LearnerRequest };

async function findLearner(database: Database, request: LearnerRequest) {
  const opened = await open(database, request, request.learner);
  const enrollment = opened.course.enrollments.find(({ learner }) => learner === request.learner);
  return readLearner(opened, enrollment, request.day);
}

function readLearner(
  { model, course, observe }: Awaited<ReturnType<typeof open>>,
  enrollment: EnrollmentRecord | undefined,
  day: number,
) {
  if (!enrollment || absenceAt(enrollment, day)) return null;
  const [fit, observation] = [
    model.fitsAt(course, day).predicting(enrollment.learner),
    observe(enrollment, day),
  ];
  return isReadable(networkOf(model, fit), observation) ? { model, fit, observation } : null;
}

function rowsOf({ enrollments }: CourseRecord): number {
  return sum(enrollments.map(({ log }) => ROWS_AN_ENROLLMENT + log.time.length));
}

function isReadable(network: Network, observation: Observation): boolean {
  return network.readableDays({ observation, days: [observation.day] }).length > 0;
}

function networkOf(model: TrainedModel, fit: Fit): Network {
  const network = networks.get(fit) ?? model.networkOf(fit);
  networks.set(fit, network);
  return network;
}

async function withFit<Result>(
  model: TrainedModel,
  fit: Fit,
  use: (session: Session, network: Network) => Promise<Result>,
): Promise<Result> {
  const network = networkOf(model, fit);
  return Session.with(await installedProcessor(), network.scope, fit.weights, (session) =>
    use(session, network),
  );
}

async function openModel(database: Database, id: string): Promise<TrainedModel> {
  if (lastModel?.id !== id) {
    lastModel = {
      id,
      model: await TrainedModel.open(await requireModel(database, id), await readFits(database, id)),
    };
  }
  return lastModel.model;
}

/** RA-HGN infers an attribute from one learner's own links, so of a whole dataset only `learner` is read for it. */
async function open(database: Database, subject: ScoringSubject, learner: string | null) {
  const { dataset, datasetRevision, course: key } = subject;
  const model = await openModel(database, subject.model);
  const state = JSON.stringify([dataset, datasetRevision]);
  if (lastReader?.key !== state) lastReader = { key: state, reader: new CourseReader(database, dataset) };
  const only = key === EVERYONE && model.architecture.heterogeneous && learner !== null ? [learner] : null;
  const wanted = JSON.stringify([subject.model, state, key, only]);
  let opened = courses.get(wanted);
  if (!opened) {
    const [{ reader }, { attribute }] = [lastReader, model.model];
    const [course] =
      attribute === null
        ? await reader.courses([{ key }], needsOf(model))
        : [await reader.everyone(attribute, only)];
    courses.set(wanted, (opened = { course, observe: observer(course, model.settings) }));
  }
  return { ...opened, model };
}

/** Whichever build is there: a request is no time for a download. */
export function installedProcessor(): Promise<Processor> {
  return (processor ??= openProcessor(isInstalled(tensorFlowEngine('cpu')) ? 'CPU' : 'AUTO', ignore));
}
