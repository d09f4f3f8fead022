// From questions to rows of inputs: signals against the class, signals as they are, then attributes.
import { inBatches } from '../../domain/batches.ts';
import { attributeEncoder } from '../../features/attributes.ts';
import type { Observation, Question } from '../../features/observation.ts';
import type { ClassSignals } from '../../features/signals/class-signals.ts';
import type { ClassDay } from '../../features/signals/row.ts';
import { byCourse, classReader } from './classes.ts';
import type { Preparation } from './preparation.ts';
import type { Settings } from './settings.ts';

/** Beyond this many deviations, a value says nothing more. */
const FARTHEST = 5;
/** How many rows of a class's signals are held at once while scoring. */
const ROWS_AT_ONCE = 100_000;

/** One question at one day. */
export interface Asked {
  question: number;
  observation: Observation;
  signals: ClassSignals;
  classDay: ClassDay;
}

export function inputWidthOf({ inClass, asIs, attributes }: Preparation): number {
  return inClass.length + asIs.length + attributes.length;
}

export function inputReader(preparation: Preparation, settings: Settings) {
  const classOf = classReader(preparation.channels, settings);
  const encodeAttributes = attributeEncoder(preparation.attributes);
  const centers = Float32Array.from(preparation.asIs, ({ scale }) => scale.mean);
  const spreads = Float32Array.from(preparation.asIs, ({ scale }) => scale.deviation);
  const attributes = {
    of: null as Observation | null,
    values: new Float32Array(preparation.attributes.length),
  };
  let columns: { inClass: Int32Array; asIs: Int32Array } | undefined;

  const columnsOf = ({ signals }: ClassSignals) => {
    const find = (name: string) => signals.findIndex((signal) => signal.name === name);
    return {
      inClass: Int32Array.from(preparation.inClass, find),
      asIs: Int32Array.from(preparation.asIs, ({ name }) => find(name)),
    };
  };

  return {
    /** In the order of the questions. Each of their classes is kept, since training asks again and again. */
    *inOrder(questions: Question[]): Iterable<Asked> {
      for (const [question, { observation, days }] of questions.entries()) {
        const signals = classOf(observation);
        for (const classDay of signals.at(observation, days, { keep: true }))
          yield { question, observation, signals, classDay };
      }
    },

    /** Course by course, and a few days at a time. */
    *byCourse(questions: Question[]): Iterable<Asked> {
      for (const { own, latest } of byCourse(questions.keys(), (index) => questions[index].observation)) {
        const signals = classOf(latest);
        const days = [...new Set(own.flatMap((question) => questions[question].days))].sort((a, b) => a - b);
        for (const some of inBatches(days, Math.ceil(ROWS_AT_ONCE / own.length))) {
          // One day is what reasons ask for, learner after learner.
          const classDays = new Map(
            signals.at(latest, some, { keep: days.length === 1 }).map((each) => [each.day, each]),
          );
          for (const question of own) {
            const { observation } = questions[question];
            for (const day of questions[question].days) {
              const classDay = classDays.get(day);
              if (classDay) yield { question, observation, signals, classDay };
            }
          }
        }
      }
    },

    write({ observation, signals, classDay }: Asked, inputs: Float32Array, at: number): void {
      const { inClass, asIs } = (columns ??= columnsOf(signals));
      const { means, deviations } = classDay;
      const seated = observation.isWhatIf ? undefined : classDay.starts.get(observation.learner);
      const values = seated === undefined ? signals.ofOutsider(observation, classDay) : classDay.values;
      const start = seated ?? 0;
      for (const column of inClass)
        inputs[at++] = bounded((values[start + column] - means[column]) / deviations[column]);
      for (let index = 0; index < asIs.length; index++)
        inputs[at++] = bounded((values[start + asIs[index]] - centers[index]) / spreads[index]);
      if (attributes.of !== observation) encodeAttributes(observation.attributes, attributes.values.fill(0));
      attributes.of = observation;
      inputs.set(attributes.values, at);
    },
  };
}

/** What is unknown stands at the mean. */
function bounded(score: number): number {
  return score > FARTHEST ? FARTHEST : score >= -FARTHEST ? score : score < -FARTHEST ? -FARTHEST : 0;
}
