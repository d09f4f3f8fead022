// Where embeddings come from: stored with a model's latest scoring of a course, and computed for any other day.
import pLimit from 'p-limit';
import { UserError } from '../../domain/errors.ts';
import { EVERYONE, EVERYONE_HEAD } from '../../domain/everyone.ts';
import { firstWhere } from '../../domain/first-where.ts';
import { rowOf } from '../../domain/matrix.ts';
import type { ScoringHeader, ScoringSubject } from '../../domain/scoring.ts';
import type { Embeddings } from '../../domain/similarity.ts';
import { nearestStage, stageDays } from '../../domain/stages.ts';
import { formatCount } from '../../domain/wording.ts';
import { absenceAt } from '../../features/observation.ts';
import { sum } from '../../numeric/statistics.ts';
import type { CourseKey, StoredCourse } from '../../store/courses.ts';
import type { Context } from '../context.ts';
import { type Loaders, required } from '../loaders.ts';
import type { ModelDayArgs } from './args.ts';
import { locate, locateDay, scoringsOf, type Subject, type View } from './lookup.ts';

const MOST_COMPUTED_COURSES = 50;
const MOST_COMPARED = 1_000_000;

export type CourseEmbeddings = Embeddings & ScoringSubject;

export async function embeddingOf(
  context: Context,
  subject: Subject,
  args: ModelDayArgs,
): Promise<number[] | null> {
  const { load } = context;
  const { dataset, learner } = subject;
  const { scoring, scorings } = await locate(load, subject, args);
  // One learner's is far less to read than the whole course's.
  if (scoring && scoring === scorings.at(-1)) {
    await load.requireInsight(scoring.model);
    const stored = await load.embedding({ dataset, scoring: scoring.id, learner });
    if (stored) return stored.embedding;
    if (!(await load.predictions(scoring.id)).rows.has(learner)) return null;
  }
  const found = await findEmbedded(context, subject, args);
  return found && [...rowOf(found.embeddings.vectors, found.row)];
}

/** The enrollment's row among the embeddings of its course. Null if it has none. */
export async function findEmbedded(context: Context, subject: Subject, args: ModelDayArgs) {
  const { view, day } = await locateDay(context.load, subject, args);
  if (!view || day === null) return null;
  if (args.day != null) await subjectAt(context.load, view, subject, day);
  const embeddings = absenceAt(subject, day) ? null : await embeddingsAt(context, view, subject, day);
  const row = embeddings ? firstWhere(embeddings.learners, (learner) => learner >= subject.learner) : 0;
  return embeddings?.learners[row] === subject.learner ? { view, embeddings, row } : null;
}

async function embeddingsAt(
  { load, services }: Context,
  view: View,
  key: CourseKey,
  day: number,
): Promise<CourseEmbeddings | null> {
  await load.requireInsight(view.model);
  const latest = (await scoringsOf(load, view, key)).at(-1);
  const stored = latest?.day === day ? await load.packedEmbeddings(latest.id) : null;
  if (latest && stored) return { ...latest, ...stored };
  const subject = await subjectAt(load, view, key, day);
  const computed = await services.onRequest.embeddings(subject);
  return computed && { ...subject, ...computed };
}

/**
 * The embeddings of those of `courses` that the model has scored, each at the point that matches the anchor's:
 * the same stage, else the same day, or the latest if the anchor is at the end of its course, or of the data of one with no end.
 */
export async function comparableEmbeddings(
  context: Context,
  view: View,
  anchor: Pick<ScoringSubject, 'dataset' | 'course' | 'day'>,
  courses: StoredCourse[],
): Promise<CourseEmbeddings[]> {
  const { load } = context;
  if (anchor.course === EVERYONE)
    return [await embeddingsAt(context, view, anchor, anchor.day)].filter((all) => all !== null);
  const { stageCount, courseLength } = await load.knownModel(view.model);
  const own = required(await load.course({ dataset: anchor.dataset, course: anchor.course }));
  const spanOf = ({ end }: StoredCourse) => ({ end: end ?? courseLength });
  const isAtEnd = anchor.day >= (own.end ?? own.observedUntil);

  const matchingDay = (course: StoredCourse, latest: ScoringHeader | undefined) => {
    if (course.key === own.key) return anchor.day;
    if (!latest) return null;
    if (stageCount === null) return isAtEnd ? latest.day : Math.min(anchor.day, latest.day);
    // Each stage may have weights of its own, whose embeddings mean nothing beside another's.
    const stage = nearestStage(anchor.day, spanOf(own), stageCount);
    const day = Math.min(stageDays(spanOf(course), stageCount)[stage - 1], course.observedUntil);
    return nearestStage(day, spanOf(course), stageCount) === stage ? day : null;
  };
  const scorings = await load.scorings(view.model, view.revision, anchor.dataset);
  const wanted = courses.flatMap((course) => {
    const latest = scorings.get(course.key)?.at(-1);
    const day = matchingDay(course, latest);
    return day === null
      ? []
      : { course: course.key, day, isStored: latest?.day === day, size: latest?.learnerCount ?? 0 };
  });
  requireWithinReach(wanted);
  const all = await pLimit(4).map(wanted, ({ course, day }) =>
    embeddingsAt(context, view, { dataset: anchor.dataset, course }, day),
  );
  return all.filter((embeddings) => embeddings !== null);
}

function requireWithinReach(wanted: { isStored: boolean; size: number }[]): void {
  const [computed, rows] = [
    wanted.filter(({ isStored }) => !isStored).length,
    sum(wanted.map(({ size }) => size)),
  ];
  const excess =
    computed > MOST_COMPUTED_COURSES
      ? `${formatCount(computed)} courses would have to be scored at another day than their latest, and the limit is ${MOST_COMPUTED_COURSES}`
      : rows > MOST_COMPARED && wanted.length > 1
        ? `${formatCount(rows)} enrollments would be compared, and the limit is ${formatCount(MOST_COMPARED)}`
        : null;
  if (excess)
    throw new UserError('LIMIT_EXCEEDED', `${excess}. Ask within one course, or project fewer courses.`);
}

/** What to compute for a day of a course as the data now stands. */
export async function subjectAt(
  load: Loaders,
  { model }: Pick<View, 'model'>,
  { dataset, course }: CourseKey,
  day: number,
): Promise<ScoringSubject> {
  await load.requireInsight(model);
  load.countComputation(model, { dataset, course }, day);
  const { observedUntil } =
    course === EVERYONE ? EVERYONE_HEAD : required(await load.course({ dataset, course }));
  if (day > observedUntil) {
    throw new UserError(
      'BAD_USER_INPUT',
      `The data of ${course} ends at day ${observedUntil}, so nothing is known at day ${day}.`,
    );
  }
  return {
    model,
    dataset,
    datasetRevision: required(await load.dataset(dataset)).revision,
    course,
    day,
  };
}
