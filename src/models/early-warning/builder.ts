// The early warning network. docs/early-warning.md says what it reads, and what each part adds.
import { readableDaysOf } from '../../features/daily-activity.ts';
import { absentAttributes } from '../../features/profile.ts';
import { dense, dropout } from '../../tensor/layers.ts';
import { Scope, zeros } from '../../tensor/scope.ts';
import type { Network } from '../architecture.ts';
import { signalViewer } from '../views/signals.ts';
import { inputWidthOf } from './inputs.ts';
import { planner } from './plans.ts';
import type { Preparation } from './preparation.ts';
import type { Settings } from './settings.ts';

export { check, prepare } from './preparation.ts';

const INPUT_DROPOUT = 0.1;

export function build(preparation: Preparation, settings: Settings, classCount: number): Network {
  const { kinds, subjects, stride } = preparation;
  const { width, embeddingWidth } = settings;

  const scope = new Scope();
  const [dropInputs, drop] = [dropout(scope, INPUT_DROPOUT), dropout(scope, settings.dropout)];
  const first = dense(scope.child('first'), inputWidthOf(preparation), width);
  const bySubject =
    subjects.length > 0 ? scope.weight('subjects', [1 + subjects.length, width], zeros) : null;
  const second = dense(scope.child('second'), width, embeddingWidth, { activation: 'relu' });
  const classify = dense(scope.child('classifier'), embeddingWidth, classCount);

  const { training, scoring, teachingDays } = planner(preparation, settings, (inputs, subject) => {
    const sums = first(dropInputs(inputs));
    const embeddings = second(drop((bySubject ? sums.add(bySubject().gather(subject)) : sums).relu()));
    return { logits: classify(drop(embeddings)), embeddings };
  });

  return {
    scope,
    viewer: () => signalViewer(preparation),
    supervisedDays({ observation, firstDay }, random) {
      const days = teachingDays.get(observation.course.key) ?? [observation.day];
      const chosen = [];
      for (let index = random.integer(stride); index < days.length; index += stride)
        if (firstDay <= days[index] && days[index] <= observation.day) chosen.push(days[index]);
      return chosen;
    },
    readableDays: ({ observation, days }) =>
      kinds.length === 0 ? days : readableDaysOf(observation, days, kinds),
    whyUnreadable: 'their course or their log has no kind of activity that the model has seen',
    missingInputs: (observations) => absentAttributes(observations, preparation),
    plan: (questions, shardSize, { session, random }) =>
      random ? training(questions, shardSize, session) : scoring(questions),
  };
}
