import { compareKeys, type CourseRecord } from '../domain/course.ts';
import type { Fit, Model } from '../domain/model.ts';
import { riskAt, type ScoredDay } from '../domain/scoring.ts';
import { absenceAt, observer, type Question } from '../features/observation.ts';
import type { Network } from '../models/architecture.ts';
import { architectureNamed } from '../models/registry.ts';
import { sum } from '../numeric/statistics.ts';
import type { Processor } from '../tensor/processor.ts';
import { Session } from '../tensor/session.ts';
import { compileInference } from './inference.ts';
import { parseSettings } from './settings.ts';

export interface CourseToScore {
  course: CourseRecord;
  /** Ascending. */
  days: number[];
  /** The day for which embeddings are kept, if any. */
  embeddingDay: number | null;
}

type Scorable = Pick<Model, 'architecture' | 'settings' | 'classes'>;

/** Scores everyone who is enrolled at each day, with the vocabularies and scaling that the model stored. */
export async function scoreCourses(
  model: Scorable,
  fit: Fit,
  courses: CourseToScore[],
  processor: Processor,
  onProgress: (fraction: number) => void,
): Promise<ScoredDay[]> {
  const architecture = architectureNamed(model.architecture);
  const settings = parseSettings(architecture, model.settings);
  const network = (await architecture.load()).build(fit.preparation, settings, model.classes.length);

  const tallies = courses.map(({ course, days, embeddingDay }) => {
    return new Map(
      days.map((day) => [day, new Tally(course.key, day, day === embeddingDay, model.classes.length)]),
    );
  });
  const questions = courses.flatMap((course, index) =>
    questionsOf(course, settings, network, tallies[index]),
  );
  const total = sum(questions.map(({ days }) => days.length));
  let done = 0;
  await Session.with(processor, network.scope, fit.weights, (session) =>
    compileInference(
      session,
      network,
      questions,
    )((question, day, probabilities, embedding) => {
      const { observation, byDay } = questions[question];
      byDay.get(day)?.add(observation.learner, probabilities, embedding);
      if (++done % 4096 === 0) onProgress(done / total);
    }),
  );
  return tallies.flatMap((byDay) => [...byDay.values()].map((tally) => tally.ranked()));
}

function questionsOf(
  { course, days: allDays }: CourseToScore,
  settings: { protectedAttributes: boolean },
  network: Network,
  byDay: Map<number, Tally>,
): (Question & { byDay: Map<number, Tally> })[] {
  const observe = observer(course, settings);
  return course.enrollments.flatMap((enrollment) => {
    const enrolledDays = allDays.filter((day) => !absenceAt(enrollment, day));
    if (enrolledDays.length === 0) return [];
    const observation = observe(enrollment, enrolledDays[enrolledDays.length - 1]);
    const days = network.readableDays({ observation, days: enrolledDays });
    for (const day of enrolledDays)
      if (!days.includes(day)) byDay.get(day)?.unreadable.push(enrollment.learner);
    return [{ observation, days, byDay }];
  });
}

/** Collects one course's answers for one day. */
class Tally {
  readonly unreadable: string[] = [];
  private readonly learners: string[] = [];
  private readonly probabilities: number[] = [];
  private readonly embeddings: Float32Array[] = [];

  constructor(
    private readonly course: string,
    private readonly day: number,
    private readonly keepsEmbeddings: boolean,
    private readonly classCount: number,
  ) {}

  add(learner: string, probabilities: Float32Array, embedding: Float32Array): void {
    this.learners.push(learner);
    for (const probability of probabilities) this.probabilities.push(probability);
    if (this.keepsEmbeddings) this.embeddings.push(embedding.slice());
  }

  ranked(): ScoredDay {
    const { course, day, learners, unreadable, classCount } = this;
    const unordered = Float32Array.from(this.probabilities);
    if (!unordered.every(Number.isFinite))
      throw new Error(`A prediction for ${course} at day ${day} is not a number.`);
    const order = [...learners.keys()].sort(
      (a, b) =>
        riskAt(unordered, b, classCount) - riskAt(unordered, a, classCount) ||
        compareKeys(learners[a], learners[b]),
    );
    return {
      course,
      day,
      unreadable,
      learners: order.map((row) => learners[row]),
      probabilities: unordered.map(
        (_, at) => unordered[order[Math.floor(at / classCount)] * classCount + (at % classCount)],
      ),
      embeddings: this.keepsEmbeddings ? order.map((row) => this.embeddings[row]) : null,
    };
  }
}
