// One training and its test. A trial and its outcome are plain JSON, so any process that has the courses can run it.
import type { CourseRecord } from '../../domain/course.ts';
import { type ErrorCode, UserError } from '../../domain/errors.ts';
import {
  type Measured,
  METRICS,
  type Scores,
  type Variant,
  type VariantResult,
} from '../../domain/experiment.ts';
import type { Metrics, Model, Target } from '../../domain/model.ts';
import type { Progress } from '../../domain/progress.ts';
import { architectureNamed } from '../../models/registry.ts';
import { mean } from '../../numeric/statistics.ts';
import type { Processor } from '../../tensor/processor.ts';
import { learn } from '../learn.ts';
import type { Lesson } from '../lesson.ts';
import type { ChosenTest } from '../splits.ts';
import { fullSettingsOf } from './design.ts';
import { without } from './resampling.ts';

export interface Trial extends Pick<Variant, 'architecture' | 'day' | 'settings'> {
  /** Names it in progress reports. */
  title: string;
  target: Target | null;
  attribute: string | null;
  seed: number;
  /** Null for the test set that a training takes by default. */
  test: ChosenTest | null;
  /** Those who are taken out of the data before anything else is done. */
  setAside: ChosenTest | null;
}

export interface Success
  extends
    Measured,
    Pick<VariantResult, 'metricsByDay' | 'metricsByStage'>,
    Pick<Model, 'parameterCount' | 'leak' | 'warnings'> {
  seconds: number;
  epochSeconds: number;
}

export interface Failure {
  code: ErrorCode;
  problem: string;
}

export type Outcome = Success | Failure;

/** Runs trials in any order, or side by side, and gives their outcomes in the order that they were asked for. */
export type RunTrials = (trials: Trial[]) => Promise<Outcome[]>;

export function lessonOf(trial: Omit<Trial, 'title' | 'setAside'>): Lesson {
  const { target, attribute, day, seed, test } = trial;
  const settings = fullSettingsOf(trial);
  const architecture = architectureNamed(trial.architecture);
  return { architecture, target, attribute, day, seed, test, settings, measuredOnly: true };
}

export async function runTrial(
  courses: CourseRecord[],
  trial: Trial,
  processor: Processor,
  progress: Progress,
): Promise<Outcome> {
  const start = performance.now();
  try {
    const { model } = await learn(without(courses, trial.setAside), lessonOf(trial), processor, progress);
    return {
      metrics: scoresOf(model.metrics),
      majorityBaseline: scoresOf(model.majorityBaseline),
      metricsByDay: model.metricsByDay.map(({ day, metrics }) => ({ day, metrics: scoresOf(metrics) })),
      metricsByStage: model.metricsByStage.map(({ stage, metrics }) => ({
        stage,
        metrics: scoresOf(metrics),
      })),
      parameterCount: model.parameterCount,
      leak: model.leak,
      warnings: model.warnings,
      seconds: (performance.now() - start) / 1000,
      epochSeconds: mean(model.history.map(({ seconds }) => seconds)) || 0,
    };
  } catch (error) {
    return failureOf(error);
  }
}

function scoresOf(metrics: Metrics): Scores {
  const fields = [
    'count',
    'classes',
    'confusion',
    ...Object.values(METRICS).map(({ field }) => field),
  ] as const;
  return Object.fromEntries(fields.map((field) => [field, metrics[field]])) as Scores;
}

/** A fault of the machine or the code would strike every variant, so it is thrown again. */
export function failureOf(error: unknown): Failure {
  if (error instanceof UserError && (error.code === 'UNSUITABLE_DATA' || error.code === 'BAD_USER_INPUT'))
    return { code: error.code, problem: error.message };
  throw error;
}
