// What a request may ask of a model that no scoring stores. One request asks many such things of the same model and
// course, so the worker keeps the last of each.
import { LRUCache } from 'lru-cache';
import type { CourseRecord } from '../../domain/course.ts';
import { EVERYONE } from '../../domain/everyone.ts';
import type {
  EventShap,
  Explanation,
  ExplanationRequest,
  LearnerRequest,
  Neighbor,
  ShapRequest,
} from '../../domain/explanation.ts';
import { groupBy } from '../../domain/group-by.ts';
import type { Fit } from '../../domain/model.ts';
import type { ScoringSubject } from '../../domain/scoring.ts';
import type { CatalogEmbeddings, Embeddings } from '../../domain/similarity.ts';
import { absenceAt, type Observation, type Observe, observer } from '../../features/observation.ts';
import { needsStays } from '../../learning/cohort.ts';
import { explain } from '../../learning/explainer.ts';
import { scoreCourses } from '../../learning/scorer.ts';
import { shapValues } from '../../learning/shap.ts';
import { TrainedModel } from '../../learning/trained-model.ts';
import type { Network } from '../../models/architecture.ts';
import { Random } from '../../numeric/random.ts';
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

const ignore = () => undefined;

let processor: Promise<Processor> | undefined;
let lastModel: { id: string; model: TrainedModel } | undefined;
let lastReader: { key: string; reader: CourseReader } | undefined;
let lastCourse: { key: string; course: CourseRecord; observe: Observe } | undefined;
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

async function findLearner(database: Database, request: LearnerRequest) {
  const { learner, day } = request;
  const { model, course, observe } = await open(database, request, learner);
  const enrollment = course.enrollments.find((each) => each.learner === learner);
  if (!enrollment || absenceAt(enrollment, day)) return null;
  const [fit, observation] = [model.fitsAt(course, day).predicting(learner), observe(enrollment, day)];
  return isReadable(networkOf(model, fit), observation) ? { model, fit, observation } : null;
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
  if (lastCourse?.key !== wanted) {
    const [{ reader }, { attribute }] = [lastReader, model.model];
    const [course] =
      attribute === null
        ? await reader.courses([{ key }], needsStays(model.architecture, model.settings))
        : [await reader.everyone(attribute, only)];
    lastCourse = { key: wanted, course, observe: observer(course, model.settings) };
  }
  return { ...lastCourse, model };
}

/** Whichever build is there: a request is no time for a download. */
function installedProcessor(): Promise<Processor> {
  return (processor ??= openProcessor(isInstalled(tensorFlowEngine('cpu')) ? 'CPU' : 'AUTO', ignore));
}
