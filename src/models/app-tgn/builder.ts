// APP-TGN: "Enhancing academic performance prediction with temporal graph networks for massive open
// online courses". docs/app-tgn.md says how its open points are settled.
import * as tf from '@tensorflow/tfjs';
import { namesOf, readableDaysOf } from '../../features/daily-activity.ts';
import type { Question } from '../../features/observation.ts';
import type { Inputs } from '../../tensor/inputs.ts';
import { dense, dropout, mlp } from '../../tensor/layers.ts';
import { Scope } from '../../tensor/scope.ts';
import type { Network, Outputs, Plan } from '../architecture.ts';
import { temporalViewer } from '../views/temporal.ts';
import { globalBranch } from './global-branch.ts';
import { initialize } from './initialize.ts';
import { type Layout, type Shapes, shapesOf } from './layout.ts';
import { localBranch } from './local-branch.ts';
import { Planner } from './planning.ts';
import { grainOf, type Preparation } from './preparation.ts';
import type { Settings } from './settings.ts';

export { prepare } from './preparation.ts';

export function build(preparation: Preparation, settings: Settings, classCount: number): Network {
  const { window, memoryWidth, hiddenWidth: hidden, fusionWidth } = settings;
  const planner = new Planner(preparation, settings);
  const localWidth = memoryWidth + planner.widths.clock;

  const scope = new Scope();
  const pooledMemory = localBranch(scope.child('local'), settings, planner.widths);
  const drop = dropout(scope, settings.dropout);
  const query = globalBranch(scope.child('global'), settings, preparation.dictionary);
  const key = mlp(scope.child('fusion/key'), [localWidth, hidden, hidden, fusionWidth], { initialize });
  const value = dense(scope.child('fusion/value'), localWidth, fusionWidth, { initialize });
  const classify = mlp(scope.child('classifier'), [fusionWidth, hidden, classCount], { initialize });
  // With this added to queries and keys, Eq. 18 starts as the identity. A product of three small numbers barely learns.
  const offset = fusionWidth ** 0.25;

  const forward = (inputs: Inputs<Shapes>, layout: Layout): Outputs => {
    // An idle node's memory stands still, so only the clock can say how long it has been idle.
    const local = tf.concat([drop(pooledMemory(inputs, layout)), inputs.clock], 1);
    const weights = query(inputs.learner).add(offset).mul(key(local).add(offset)).div(Math.sqrt(fusionWidth));
    const embeddings = weights.mul(value(local)); // Eq. 18
    return { logits: classify(embeddings), embeddings };
  };

  return {
    scope,
    viewer: () => temporalViewer(preparation, settings),
    // A new offset in each epoch, so that the model learns every day and not only every sixth.
    supervisedDays({ observation: { day: lastDay }, firstDay }, random) {
      const offsetDay = firstDay + random.integer(Math.min(window, lastDay - firstDay + 1));
      return Array.from(
        { length: Math.floor((lastDay - offsetDay) / window) + 1 },
        (_, n) => offsetDay + n * window,
      );
    },
    readableDays: (question) => readableDays(question, preparation, settings),
    whyUnreadable: `the model has never seen their ${settings.nodes === 'sites' ? 'sites' : 'kinds of activity'}`,
    plan(questions, shardSize): Plan<Shapes> {
      const layout = planner.layout(questions, shardSize);
      return {
        shapes: shapesOf(layout, planner.widths),
        rows: layout.rows,
        shards: (asked) => planner.shards(asked, layout),
        forward: (inputs) => forward(inputs, layout),
      };
    },
  };
}

/** Everyone in a course that has none of the nodes would look idle, though they are not. */
function readableDays(
  { observation, days }: Question,
  { kinds, nodes }: Preparation,
  settings: Settings,
): number[] {
  const hasNodes = namesOf(observation.course, grainOf(settings)).some((name) => nodes.includes(name));
  return hasNodes ? readableDaysOf(observation, days, kinds) : [];
}
