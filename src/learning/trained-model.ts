import type { Course } from '../domain/course.ts';
import type { Fit, Model } from '../domain/model.ts';
import { nearestStage } from '../domain/stages.ts';
import type { Architecture, Builder, Network } from '../models/architecture.ts';
import { architectureNamed } from '../models/registry.ts';
import { parseSettings, type Settings } from './settings.ts';

export type Scorable = Pick<
  Model,
  | 'architecture'
  | 'settings'
  | 'classes'
  | 'adverseCount'
  | 'decisionWeights'
  | 'courses'
  | 'stageCount'
  | 'courseLength'
  | 'attribute'
  | 'metricsByCourseCount'
>;

/** A stored model, and which of its fits answers for whom. */
export class TrainedModel {
  readonly settings: Settings;
  private readonly heldOut: Map<Fit, Set<string>>;

  private constructor(
    readonly model: Scorable,
    readonly fits: Fit[],
    readonly architecture: Architecture,
    private readonly builder: Builder,
  ) {
    this.settings = parseSettings(architecture, model.settings);
    this.heldOut = new Map(fits.map((fit) => [fit, new Set(fit.heldOut)]));
  }

  static async open(model: Scorable, fits: Fit[]): Promise<TrainedModel> {
    const architecture = architectureNamed(model.architecture);
    return new TrainedModel(model, fits, architecture, await architecture.load());
  }

  /** For when only embeddings are wanted. */
  withoutFolds(): TrainedModel {
    return new TrainedModel(
      this.model,
      this.fits.filter(({ heldOut }) => heldOut === null),
      this.architecture,
      this.builder,
    );
  }

  networkOf({ preparation, calibration }: Fit): Network {
    return { ...this.builder.build(preparation, this.settings, this.model.classes.length), calibration };
  }

  /**
   * `main` gives everyone's embedding, so that all lie in one space. `predicting` gives one learner's prediction:
   * if they were trained on, it is the fold that never saw them.
   */
  fitsAt(
    course: Pick<Course, 'key' | 'end'>,
    day: number,
  ): { main: Fit; predicting: (learner: string) => Fit } {
    const { stageCount, courseLength, courses } = this.model;
    const stage =
      stageCount === null ? null : nearestStage(day, { end: course.end ?? courseLength }, stageCount);
    const own = this.fits.filter((fit) => fit.stage === null || fit.stage === stage);
    const [main] = own.filter(({ heldOut }) => heldOut === null);
    const folds = courses.includes(course.key) ? own.filter((fit) => fit !== main) : [];
    return {
      main,
      predicting: (learner) => folds.find((fit) => this.heldOut.get(fit)?.has(learner)) ?? main,
    };
  }
}
