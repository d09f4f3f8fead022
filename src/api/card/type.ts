import { Field, Float, Int, ObjectType, Root } from 'type-graphql';
import type { Model, ReliabilityBin } from '../../domain/model.ts';
import type { ModelCard, Skill } from '../../domain/model-card.ts';
import { cardMarkdown } from '../../learning/card/markdown.ts';
import { confusionRows } from '../../learning/metrics.ts';
import { enumType } from '../enums.ts';
import { ReliabilityBinType } from '../model/metrics.ts';
import { FairnessType } from './fairness.ts';
import {
  BaselineComparisonType,
  CourseScores,
  DayScores,
  ScoresType,
  StageScores,
  TopShareType,
} from './scores.ts';

export type ServedCard = ModelCard & { model: Model };

const SkillEnum = enumType<Skill>('Skill', 'What a test shows of a model.', {
  BETTER_THAN_CHANCE: 'Its list AUC is above 0.5, at the 1% level.',
  NO_BETTER_THAN_CHANCE: 'Guessing could have done as well.',
  TOO_FEW_TO_TELL: 'Too few test learners have each outcome.',
});

@ObjectType({ description: "How one course's labelled enrollments were divided." })
class CourseSplit {
  @Field(() => String, {
    nullable: true,
    description: 'Its key. Null for an attribute, which belongs to no course.',
  })
  course!: string | null;

  @Field(() => Int, { description: 'Enrollments in the training set.' })
  training!: number;

  @Field(() => Int, { description: 'Enrollments in the validation set.' })
  validation!: number;

  @Field(() => Int, { description: 'Enrollments in the test set.' })
  test!: number;
}

@ObjectType({
  description: 'How one class was divided. For `INACTIVITY`, an enrollment counts at each day judged.',
})
class ClassSplit {
  @Field(() => String, { description: 'The class.' })
  label!: string;

  @Field(() => Int, { description: 'Its members in the training set.' })
  training!: number;

  @Field(() => Int, { description: 'Its members in the validation set.' })
  validation!: number;

  @Field(() => Int, { description: 'Its members in the test set.' })
  test!: number;
}

@ObjectType('Calibration', {
  description:
    'Probabilities are the softmax of `logits / temperature + biases`. Both were fitted on the validation set.',
})
class CalibrationType {
  @Field(() => Int, { nullable: true, description: 'Set where each stage has weights of its own.' })
  stage!: number | null;

  @Field(() => Float, { description: 'Above 1 where the network was too sure of itself.' })
  temperature!: number;

  @Field(() => [Float], { description: 'In the order of `Model.classes`.' })
  biases!: number[];
}

@ObjectType('ModelCard', {
  description:
    "What a model's test shows. `Model.split`, `refitted`, `leak` and `settings` give its protocol.",
})
export class ModelCardType {
  @Field(() => [CourseSplit], { nullable: true, description: 'The data, by course.' })
  courses!: CourseSplit[];

  @Field(() => [ClassSplit], { nullable: true, description: 'The data, by class.' })
  classes!: ClassSplit[];

  @Field(() => [CalibrationType], { description: 'One, or one a stage.' })
  calibrations!: CalibrationType[];

  @Field(() => ScoresType, { nullable: true, description: 'Over the whole test.' })
  overall!: ScoresType;

  @Field(() => [DayScores], { description: 'Empty with stages, or without time.' })
  byDay!: DayScores[];

  @Field(() => [StageScores], { description: 'Empty without stages.' })
  byStage!: StageScores[];

  @Field(() => [CourseScores], { description: 'In order of key. Empty for an attribute.' })
  byCourse!: CourseScores[];

  @Field(() => BaselineComparisonType, { nullable: true, description: 'The baselines.' })
  comparison!: BaselineComparisonType;

  @Field(() => [TopShareType], { description: 'The top 5%, 10% and 20% of each list. Empty without a risk.' })
  top!: TopShareType[];

  @Field(() => FairnessType, { description: 'Its errors by protected group.' })
  fairness!: FairnessType;

  @Field(() => SkillEnum, { description: 'Whether it does better than chance.' })
  skill(@Root() { model }: ServedCard): Skill {
    return model.verdict.skill;
  }

  @Field(() => String, { description: 'That, and how it stands to the baselines, in plain words.' })
  verdict(@Root() { model }: ServedCard): string {
    return model.verdict.text;
  }

  @Field(() => [ReliabilityBinType], { nullable: true, description: "The whole test's reliability curve." })
  reliability(@Root() { model }: ServedCard): ReliabilityBin[] {
    return model.metrics.reliability;
  }

  @Field(() => [[Int]], {
    nullable: true,
    description: 'A row for each actual class, and a column for each label.',
  })
  confusion(@Root() { model }: ServedCard): number[][] {
    return confusionRows(model.metrics);
  }

  @Field(() => String, { nullable: true, description: 'The whole card as a document.' })
  markdown(@Root() card: ServedCard): string {
    return cardMarkdown(card.model, card);
  }
}
