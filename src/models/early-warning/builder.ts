// The early warning network. docs/early-warning.md says what it reads, and what each part adds.
import * as tf from '@tensorflow/tfjs';
import { inBatches } from '../../domain/batches.ts';
import { subjectOf } from '../../domain/subject.ts';
import { readableDaysOf } from '../../features/daily-activity.ts';
import { sum } from '../../numeric/statistics.ts';
import { emptyFeed, floats, indices, type Inputs } from '../../tensor/inputs.ts';
import { dense, dropout } from '../../tensor/layers.ts';
import { addAll } from '../../tensor/ops.ts';
import { Scope, zeros } from '../../tensor/scope.ts';
import type { Network, Outputs, Plan } from '../architecture.ts';
import { inputReader, inputWidthOf } from './inputs.ts';
import type { Preparation } from './preparation.ts';
import type { Settings } from './settings.ts';

export { check, prepare } from './preparation.ts';

const ROWS_TO_SCORE = 1024;

export function build(preparation: Preparation, settings: Settings, classCount: number): Network {
  const { kinds, courses, subjects, stride } = preparation;
  const [inputWidth, reader] = [inputWidthOf(preparation), inputReader(preparation, settings)];
  const daysOf = new Map(courses.map(({ key, days }) => [key, days]));
  const vectors = new Map<string, number>();
  /** 0 for a subject that has none. */
  const vectorOf = (key: string) => {
    if (!vectors.has(key)) vectors.set(key, 1 + subjects.indexOf(subjectOf(key)));
    return vectors.get(key) ?? 0;
  };

  const shapesOf = (rows: number) => ({ inputs: floats(rows, inputWidth), course: indices(rows) });
  type Shapes = ReturnType<typeof shapesOf>;

  const scope = new Scope();
  const [dropInputs, drop] = [dropout(scope, settings.xIdrop), dropout(scope, settings.dropout)];
  const member = (own: Scope) => {
    const { width, embeddingWidth } = settings;
    const first = dense(own.child('first'), inputWidth, width);
    const bySubject = subjects.length > 0 ? own.weight('subjects', [1 + subjects.length, width], zeros) : null;
    const second = dense(own.child('second'), width, embeddingWidth, { activation: 'relu' });
    const classify = dense(own.child('classifier'), embeddingWidth, classCount);
    const direct = settings.xLin ? own.weight('direct', [inputWidth, classCount], zeros) : null;
    return (inputs: tf.Tensor, course: tf.Tensor): Outputs => {
      const sums = bySubject ? first(inputs).add(bySubject().mul(settings.xEmb).gather(course)) : first(inputs);
      const embeddings = second(drop(sums.relu()));
      const logits = classify(drop(embeddings));
      return { logits: direct ? logits.add(inputs.matMul(direct())) : logits, embeddings };
    };
  };
  const members = Array.from({ length: settings.members }, (_, index) => member(scope.child(`member ${index}`)));

  /** In training each member answers on rows of its own, so that none leans on another. */
  const forward = ({ inputs, course }: Inputs<Shapes>): Outputs => {
    const seen = dropInputs(inputs);
    const outputs = members.map((each) => each(seen, course));
    const logits = outputs.map((each) => each.logits);
    return {
      logits: scope.training ? tf.concat(logits, 1).reshape([-1, classCount]) : addAll(logits).div(members.length),
      embeddings: outputs[0].embeddings,
    };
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
    plan(questions, shardSize, { random: isTraining }): Plan<Shapes> {
      const total = sum(questions.map(({ days }) => days.length));
      const rows = isTraining
        ? Math.max(1, Math.ceil((shardSize * total) / questions.length))
        : Math.min(ROWS_TO_SCORE, total);
      const copies = isTraining ? members.length : 1;
      return {
        shapes: shapesOf(rows),
        rows: rows * copies,
        *shards(asked, random) {
          for (const batch of inBatches(random ? reader.shuffled(asked) : reader.inTurn(asked), rows)) {
            const feed = emptyFeed(shapesOf(rows));
            batch.forEach((each, row) => {
              reader.write(each, feed.inputs, row * inputWidth);
              feed.course[row] = random?.chance(settings.xHide) ? 0 : vectorOf(each.observation.course.key);
            });
            const all = batch.flatMap((each) => new Array<typeof each>(copies).fill(each));
            yield {
              feed,
              answers: { question: all.map(({ question }) => question), day: all.map(({ classDay }) => classDay.day) },
            };
          }
        },
        forward,
      };
    },
  };
}
