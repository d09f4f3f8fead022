// A learner at one day as one row of numbers: their attributes, and their measures as z-scores.
import { compareKeys } from '../domain/course.ts';
import { UserError } from '../domain/errors.ts';
import { type Matrix, rowOf } from '../domain/matrix.ts';
import { listOf, plainName } from '../domain/wording.ts';
import { type Scale, scaleOf, standardize } from '../numeric/statistics.ts';
import { type AttributeColumn, attributeEncoder, fitAttributeColumns } from './attributes.ts';
import { readableDaysOf } from './daily-activity.ts';
import { isMark, kindCountedBy, type Measures, measuresOf } from './measures.ts';
import type { Observation } from './observation.ts';

export interface ProfileSettings {
  omit: string[];
  scaleWithinClass: string[];
}

export interface ProfileColumns {
  attributes: AttributeColumn[];
  measures: { name: string; scale: Scale }[];
  /** Attributes that count as a share of the class's highest. */
  scaledWithinClass: string[];
}

/** A stage's learners are read for each of its folds. */
const known = new WeakMap<Observation, Measures>();

function knownMeasures(observation: Observation): Measures {
  const measures = known.get(observation) ?? measuresOf(observation);
  known.set(observation, measures);
  return measures;
}

/** Counts have long tails, so they enter as logarithms. NaN is unknown. */
function inputOf(measures: Measures, name: string): number {
  return isMark(name) ? (measures.get(name) ?? NaN) : Math.log1p(measures.get(name) ?? 0);
}

function measureNamesOf(observations: Observation[]): string[] {
  const names = new Set<string>();
  for (const observation of observations)
    for (const name of knownMeasures(observation).keys()) names.add(name);
  return [...names].sort(compareKeys);
}

/** A measure in which the learners do not differ gets no column. */
export function fitMeasureColumns(observations: Observation[]): ProfileColumns['measures'] {
  const all = observations.map(knownMeasures);
  return measureNamesOf(observations).flatMap((name) => {
    const values = all.map((own) => inputOf(own, name)).filter((value) => !Number.isNaN(value));
    return values.every((value) => value === values[0]) ? [] : { name, scale: scaleOf(values) };
  });
}

export function fitProfileColumns(observations: Observation[], settings: ProfileSettings): ProfileColumns {
  const measured = settings.omit.length > 0 ? measureNamesOf(observations) : [];
  const declared =
    settings.omit.length + settings.scaleWithinClass.length > 0 ? attributeNamesOf(observations) : [];
  const omitted = namesAmong('omit', settings.omit, [...declared, ...measured]);
  const scaledWithinClass = namesAmong('scaleWithinClass', settings.scaleWithinClass, [...declared]);

  const attributes = fitAttributeColumns(observations.map(withinClassScaler(scaledWithinClass)), true).filter(
    ({ name }) => !omitted.includes(name),
  );
  const measures = fitMeasureColumns(observations).filter(({ name }) => !omitted.includes(name));
  if (attributes.length + measures.length > 0) return { attributes, measures, scaledWithinClass };
  throw new UserError(
    'UNSUITABLE_DATA',
    'Nothing tells the training learners apart: they have no attributes, activity, marks or ties to learn from. Protected attributes are read only with --set protectedAttributes=true.',
  );
}

/** The name of each column. A category's indicators share one. */
export function columnNames({ attributes, measures }: ProfileColumns): string[] {
  return [...attributes, ...measures].map(({ name }) => name);
}

export function encodeProfiles(observations: Observation[], columns: ProfileColumns): Matrix {
  const { attributes, measures, scaledWithinClass } = columns;
  const width = attributes.length + measures.length;
  const profiles = { width, values: new Float32Array(observations.length * width) };
  const [encodeAttributes, scaled] = [attributeEncoder(attributes), withinClassScaler(scaledWithinClass)];
  observations.forEach((observation, index) => {
    const row = rowOf(profiles, index);
    encodeAttributes(scaled(observation).attributes, row);
    if (measures.length === 0) return;
    const own = knownMeasures(observation);
    measures.forEach(({ name, scale }, column) => {
      row[attributes.length + column] = standardize(inputOf(own, name), scale) || 0;
    });
  });
  return profiles;
}

/** Returns whether `measures` can read a learner's activity, or were not made from any. */
export function activityReader(measures: ProfileColumns['measures']): (observation: Observation) => boolean {
  const kinds = measures.flatMap(({ name }) => kindCountedBy(name) ?? []);
  return (observation) =>
    kinds.length === 0 || readableDaysOf(observation, [observation.day], kinds).length > 0;
}

/** Returns whether a profile says something of a learner, or there is nothing to say. If not, it would look empty. */
export function profileReader(columns: ProfileColumns): (observation: Observation) => boolean {
  const encodeAttributes = attributeEncoder(columns.attributes);
  const unread = new Float32Array(columns.attributes.length);
  const canReadActivity = activityReader(columns.measures);
  return (observation) => {
    const { attributes, log, submissions, ties } = observation;
    if (!canReadActivity(observation)) return false;
    if (encodeAttributes(attributes, unread)) return true;
    if (columns.measures.some(({ name }) => knownMeasures(observation).has(name))) return true;
    return attributes.length + log.time.length + submissions.length + ties.length === 0;
  };
}

/** The attributes that the columns read, and that nobody among `observations` has in the same form. */
export function absentAttributes(
  observations: Observation[],
  columns: Pick<ProfileColumns, 'attributes'>,
): string[] {
  const [present, numeric] = [new Set<string>(), new Set<string>()];
  for (const { attributes } of observations) {
    for (const { name, number } of attributes) (number === null ? present : numeric).add(name);
  }
  const [anyForm, asNumber] = [[...present, ...numeric], [...numeric]].map((names) => names.map(plainName));
  const absent = columns.attributes.filter(
    (column) => !('value' in column ? anyForm : asNumber).includes(plainName(column.name)),
  );
  return [...new Set(absent.map(({ name }) => name))];
}

/** A learner's attributes and measures by name, as they are and not as a network reads them. */
export function factsOf(observation: Observation): Map<string, string | number> {
  const facts = new Map<string, string | number>(knownMeasures(observation));
  for (const { name, value, number } of observation.attributes)
    facts.set(name, number === Number(value) ? number : value);
  return facts;
}

export function attributeNamesOf(observations: Observation[]): Set<string> {
  const names = new Set<string>();
  for (const { attributes } of observations) for (const { name } of attributes) names.add(name);
  return names;
}

function namesAmong(setting: string, wanted: string[], names: string[]): string[] {
  return wanted.map((given) => {
    const found = names.find((name) => plainName(name) === plainName(given));
    if (found !== undefined) return found;
    throw new UserError(
      'BAD_USER_INPUT',
      `Setting ${setting}: there is no input "${given}". There are: ${listOf(names, 60) || 'none'}.`,
    );
  });
}

/** A learner in a large class has fewer turns to speak, so such counts are read against the class's highest. */
function withinClassScaler(names: string[]): (observation: Observation) => Observation {
  const plainNames = names.map(plainName);
  const highestByClass = new Map<Observation[], Map<string, number>>();
  const highestIn = (classmates: Observation[]) => {
    let highest = highestByClass.get(classmates);
    if (highest) return highest;
    highestByClass.set(classmates, (highest = new Map<string, number>()));
    for (const { name, number } of classmates.flatMap(({ attributes }) => attributes)) {
      if (number && plainNames.includes(plainName(name)))
        highest.set(name, Math.max(highest.get(name) ?? 0, Math.abs(number)));
    }
    return highest;
  };
  return (observation) => {
    if (names.length === 0) return observation;
    const highest = highestIn(observation.classmates());
    const attributes = observation.attributes.map((attribute) => ({
      ...attribute,
      number: attribute.number && attribute.number / (highest.get(attribute.name) ?? 1),
    }));
    return { ...observation, attributes };
  };
}
