// A row of inputs: signals against the class, signals as they are, then attributes.
import { attributeEncoder } from '../../features/attributes.ts';
import type { Observation } from '../../features/observation.ts';
import type { ClassSignals } from '../../features/signals/class-signals.ts';
import type { ClassDay } from '../../features/signals/row.ts';
import type { Preparation } from './preparation.ts';

/** Beyond this many deviations, a value says nothing more. */
const FARTHEST = 5;

export type WriteInputs = (
  observation: Observation,
  classDay: ClassDay,
  inputs: Float32Array,
  row: number,
) => void;

export function inputWidthOf({ inClass, asIs, attributes }: Preparation): number {
  return inClass.length + asIs.length + attributes.length;
}

/** Returns what writes the inputs of one course's learners. */
export function inputWriter(preparation: Preparation, reader: ClassSignals): WriteInputs {
  const width = inputWidthOf(preparation);
  const columnOf = new Map(reader.signals.map(({ name }, column) => [name, column]));
  const names = [...preparation.inClass, ...preparation.asIs.map(({ name }) => name)];
  const columns = Int32Array.from(names, (name) => columnOf.get(name) as number);
  const inClass = [...columns.subarray(0, preparation.inClass.length)];

  const scalings = new WeakMap<ClassDay, Float32Array[]>();
  const scalingOf = (classDay: ClassDay) => {
    const scales = [
      ...inClass.map((column) => ({ mean: classDay.means[column], deviation: classDay.deviations[column] })),
      ...preparation.asIs.map(({ scale }) => scale),
    ];
    const scaling = [
      Float32Array.from(scales, ({ mean }) => mean),
      Float32Array.from(scales, ({ deviation }) => 1 / deviation),
    ];
    scalings.set(classDay, scaling);
    return scaling;
  };

  const encodeAttributes = attributeEncoder(preparation.attributes);
  const attributes = new Float32Array(preparation.attributes.length);
  let encoded: Observation | undefined;

  return (observation, classDay, inputs, row) => {
    const seated = observation.isWhatIf ? undefined : classDay.starts.get(observation.learner);
    const values = seated === undefined ? reader.ofOutsider(observation, classDay) : classDay.values;
    const scaling = scalings.get(classDay) ?? scalingOf(classDay);
    standardize(values, seated ?? 0, columns, scaling[0], scaling[1], inputs, row * width);
    if (encoded !== observation) encodeAttributes(observation.attributes, attributes.fill(0));
    encoded = observation;
    inputs.set(attributes, row * width + columns.length);
  };
}

/** What is unknown stands at the mean. */
function standardize(
  values: Float32Array,
  start: number,
  columns: Int32Array,
  means: Float32Array,
  factors: Float32Array,
  scores: Float32Array,
  at: number,
): void {
  for (let index = 0; index < columns.length; index++) {
    const score = (values[start + columns[index]] - means[index]) * factors[index];
    scores[at + index] = Math.abs(score) <= FARTHEST ? score : FARTHEST * Math.sign(score) || 0;
  }
}
