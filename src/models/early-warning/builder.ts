// The early warning network. docs/early-warning.md says what it reads, and what each part adds.
import { inBatches } from '../../domain/batches.ts';
import { subjectOf } from '../../domain/subject.ts';
import { readableDaysOf } from '../../features/daily-activity.ts';
import { absentAttributes } from '../../features/profile.ts';
import { sum } from '../../numeric/statistics.ts';
import { emptyFeed, floats, indices, type Inputs } from '../../tensor/inputs.ts';
import { dense, dropout } from '../../tensor/layers.ts';
import { Scope, zeros } from '../../tensor/scope.ts';
import type { Network, Outputs, Plan } from '../architecture.ts';
import { inputReader, inputWidthOf } from './inputs.ts';
import type { Preparation } from './preparation.ts';
import type { Settings } from './settings.ts';

export { check, prepare } from './preparation.ts';

/** How often training hides a learner's subject, so that the network also does without. */
const HIDDEN_SUBJECTS = 0.2;
const INPUT_DROPOUT = 0.1;
const ROWS_TO_SCORE = 1024;

export function build(preparation: Preparation, settings: Settings, classCount: number): Network {
  const { kinds, courses, subjects, stride } = preparation;
  const { width, embeddingWidth } = settings;
  const [inputWidth, reader] = [inputWidthOf(preparation), inputReader(preparation, settings)];
  const daysOf = new Map(courses.map(({ key, days }) => [key, days]));
  const vectors = new Map<string, number>();
  /** 0 for a subject that has none. */
  const vectorOf = (key: string) => {
    if (!vectors.has(key)) vectors.set(key, 1 + subjects.indexOf(subjectOf(key)));
    return vectors.get(key) ?? 0;
  };

  const shapesOf = (rows: number) => ({ inputs: floats(rows, inputWidth), subject: indices(rows) });
  type Shapes = ReturnType<typeof shapesOf>;

  const scope = new Scope();
  const [dropInputs, drop] = [dropout(scope, INPUT_DROPOUT), dropout(scope, settings.dropout)];
  const first = dense(scope.child('first'), inputWidth, width);
  const bySubject =
    subjects.length > 0 ? scope.weight('subjects', [1 + subjects.length, width], zeros) : null;
  const second = dense(scope.child('second'), width, embeddingWidth, { activation: 'relu' });
  const classify = dense(scope.child('classifier'), embeddingWidth, classCount);

  const forward = ({ inputs, subject }: Inputs<Shapes>): Outputs => {
    const sums = first(dropInputs(inputs));
    const embeddings = second(drop((bySubject ? sums.add(bySubject().gather(subject)) : sums).relu()));
    return { logits: classify(drop(embeddings)), embeddings };
  };

  return {
    scope,
    supervisedDays({ observation, firstDay }, random) {
      const shift = random.integer(stride);
      return (daysOf.get(observation.course.key) ?? [observation.day]).filter(
        (day, index) => index % stride === shift && firstDay <= day && day <= observation.day,
      );
    },
    readableDays: ({ observation, days }) =>
      kinds.length === 0 ? days : readableDaysOf(observation, days, kinds),
    whyUnreadable: 'their course or their log has no kind of activity that the model has seen',
    missingInputs: (observations) => absentAttributes(observations, preparation),
    plan(questions, shardSize, { random: isTraining }): Plan<Shapes> {
      const total = sum(questions.map(({ days }) => days.length));
      const rows = isTraining
        ? Math.max(1, Math.ceil((shardSize * total) / questions.length))
        : Math.min(ROWS_TO_SCORE, total);
      return {
        shapes: shapesOf(rows),
        rows,
        *shards(asked, random) {
          for (const batch of inBatches(random ? reader.inOrder(asked) : reader.byCourse(asked), rows)) {
            const feed = emptyFeed(shapesOf(rows));
            batch.forEach((each, row) => {
              reader.write(each, feed.inputs, row * inputWidth);
              feed.subject[row] = random?.chance(HIDDEN_SUBJECTS) ? 0 : vectorOf(each.observation.course.key);
            });
            const [question, day] = [
              batch.map((each) => each.question),
              batch.map((each) => each.classDay.day),
            ];
            yield { feed, answers: { question, day } };
          }
        },
        forward,
      };
    },
  };
}
