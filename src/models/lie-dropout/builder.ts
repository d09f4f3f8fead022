// The Lie-group dropout network. docs/lie-dropout.md says how its open points are settled.
import { DAYS_A_WEEK } from '../../domain/days.ts';
import { floats, type InputShape, type Inputs } from '../../tensor/inputs.ts';
import { batchNorm, dense } from '../../tensor/layers.ts';
import { normal, Scope } from '../../tensor/scope.ts';
import type { Network, Outputs, Plan } from '../architecture.ts';
import { windowViewer } from '../views/windows.ts';
import { windowHead } from '../windowed/head.ts';
import type { Preparation } from '../windowed/preparation.ts';
import { readingWindows, windowPlanner, type WindowShapes } from '../windowed/reading.ts';
import { channelCountOf } from '../windowed/windows.ts';
import { crossAttention, dilatedBlock } from './layers.ts';
import { logCovariance, triangleSize } from './lie-maps.ts';
import type { Settings } from './settings.ts';

export { prepare } from '../windowed/preparation.ts';

type Shapes = WindowShapes & { weeks: InputShape<'float32'> };

const DILATIONS = [2, 3, 5];
/** Logarithms of counts, and of covariances, span about this much. */
const USUAL_LOGARITHM = 4;

export function build(preparation: Preparation, settings: Settings, classCount: number): Network {
  const { window, heads, headWidth, ablation } = settings;
  const [width, channels] = [heads * headWidth, channelCountOf(preparation)];
  const weeks = settings.covariance ? Math.ceil(window / DAYS_A_WEEK) : 0;
  const planWindows = windowPlanner(preparation, { ...settings, isRaw: ablation === 'no-lie' }); // Eq. 1 to 3

  const scope = new Scope();
  const normalizeDays = batchNorm(scope.child('days'), channels);
  const lift = dense(scope.child('shallow'), channels, width);
  const weekly =
    weeks > 0 ? scope.weight('covariance', [triangleSize(channels), width], normal(0.3 / channels)) : null;
  const blocks = Array.from({ length: ablation === 'local' ? 0 : settings.blocks }, (_, block) =>
    dilatedBlock(scope.child(`block ${block}`), width, ablation === 'no-pdc' ? [1] : DILATIONS),
  );
  const attend = crossAttention(scope.child('attention'), heads, headWidth);
  const head = windowHead(
    scope,
    preparation,
    { ...settings, steps: window, width, context: true },
    classCount,
  );

  /** Weeks are counted back from the last day. */
  const weekOfDay = Array.from({ length: window }, (_, day) => Math.floor((window - 1 - day) / DAYS_A_WEEK));

  const forward = (inputs: Inputs<Shapes>, rows: number): Outputs => {
    let shallow = lift(normalizeDays(inputs.days, inputs.mask.tile([window, 1])));
    if (weekly) {
      const byWeek = inputs.weeks
        .reshape([weeks * rows, -1])
        .div(USUAL_LOGARITHM)
        .matMul(weekly());
      shallow = shallow.add(byWeek.reshape([weeks, -1]).gather(weekOfDay).reshape([-1, width]));
    }
    const deep = blocks.reduce((x, block) => block(x, rows), shallow);
    return head(attend(ablation === 'context' ? deep : shallow, deep, rows).add(deep), inputs);
  };

  /** From a shard's days, of whose `rows` the first `count` are not padding. */
  const covariancesOf = (days: Float32Array, rows: number, count: number) => {
    const covariances = new Float32Array(weeks * rows * triangleSize(channels));
    for (let week = 0; week < weeks; week++) {
      const first = weekOfDay.indexOf(week);
      const own = new Float32Array((weekOfDay.lastIndexOf(week) + 1 - first) * channels);
      for (let row = 0; row < count; row++) {
        for (let cell = 0; cell < own.length; cell++)
          own[cell] =
            days[((first + Math.floor(cell / channels)) * rows + row) * channels + (cell % channels)];
        covariances.set(logCovariance(own, channels), (week * rows + row) * triangleSize(channels));
      }
    }
    return covariances;
  };

  return {
    scope,
    ...readingWindows(preparation),
    viewer: () => windowViewer(preparation, { window, context: true }, [weeks, triangleSize(channels)]),
    plan(questions, shardSize): Plan<Shapes> {
      const windows = planWindows(questions, shardSize);
      const { rows } = windows;
      return {
        shapes: { ...windows.shapes, weeks: floats(weeks, rows * triangleSize(channels)) },
        rows,
        *shards(asked, random) {
          for (const { feed, answers } of windows.shards(asked, random))
            yield { feed: { ...feed, weeks: covariancesOf(feed.days, rows, answers.day.length) }, answers };
        },
        forward: (inputs) => forward(inputs, rows),
      };
    },
  };
}
