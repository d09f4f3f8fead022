import { Field, Float, Int, ObjectType, Root } from 'type-graphql';
import type { Scores } from '../../domain/experiment.ts';
import { type ClassScores, scoresByClass } from '../../learning/metrics.ts';
import { ClassScoresType } from '../model/metrics.ts';

@ObjectType('ExperimentScores', {
  description:
    'What an experiment keeps of `Metrics`. Over several splits, scores are means and counts are sums.',
})
export class ScoresType {
  @Field(() => Int, { description: 'How many predictions were measured.' })
  count!: number;

  @Field(() => Float, {
    nullable: true,
    description: 'The area under the ROC curve. Null with only one class.',
  })
  auc!: number | null;

  @Field(() => Float, { description: 'The share whose label was right.' })
  accuracy!: number;

  @Field(() => Float, { description: "The mean of the classes' F1." })
  macroF1!: number;

  @Field(() => Float, { description: "The mean of the classes' F1, weighted by their sizes." })
  weightedF1!: number;

  @Field(() => Float, {
    description: 'Of the adverse classes taken as one, or without any the mean over the classes.',
  })
  precision!: number;

  @Field(() => Float, { description: 'Of the same classes as `precision`.' })
  recall!: number;

  @Field(() => Float, { description: 'Of the same classes as `precision`.' })
  f1!: number;

  @Field(() => Float, { nullable: true, description: 'The mean squared error of the risk. Lower is better.' })
  brier!: number | null;

  @Field(() => Float, { description: 'The expected calibration error. Lower is better.' })
  ece!: number;

  @Field(() => [[Int]], {
    name: 'confusion',
    description: 'A row for each actual class and a column for each label, as in `byClass`.',
  })
  confusionRows(@Root() { classes, confusion }: Scores): number[][] {
    return classes.map((_, actual) =>
      confusion.slice(actual * classes.length, (actual + 1) * classes.length),
    );
  }

  @Field(() => [ClassScoresType], { description: 'Each class against the rest, from `confusion`.' })
  byClass(@Root() scores: Scores): ClassScores[] {
    return scoresByClass(scores);
  }
}

@ObjectType({ description: "One test, beside what the training set's class shares alone would have scored." })
export class Measured {
  @Field(() => ScoresType, { description: "The variant's scores." })
  metrics!: ScoresType;

  @Field(() => ScoresType, { description: 'Those of the class shares.' })
  majorityBaseline!: ScoresType;
}

@ObjectType({ description: 'Scores at one day, among those still enrolled then.' })
export class DayResult {
  @Field(() => Int, { description: 'The day.' })
  day!: number;

  @Field(() => ScoresType, { description: 'Over all splits.' })
  metrics!: ScoresType;
}

@ObjectType({ description: 'Scores at the end of one stage, among those still enrolled then.' })
export class StageResult {
  @Field(() => Int, { description: 'Counted from 1.' })
  stage!: number;

  @Field(() => ScoresType, { description: 'Over all splits.' })
  metrics!: ScoresType;
}
