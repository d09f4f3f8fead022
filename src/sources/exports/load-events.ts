import { activityTypeOf } from '../../domain/activity-types.ts';
import { hashedKey } from '../../domain/learner-key.ts';
import { countOf, listOf, plainName } from '../../domain/wording.ts';
import { isDate } from '../date-spellings.ts';
import { literal } from '../sql.ts';
import { IP_ADDRESS, isFreeText } from '../table/free-text.ts';
import { DEFAULT_LAYER, HEAVIEST } from '../table/ties.ts';
import { hasAny, NUMBERED_PERIOD } from './plain-layouts.ts';
import { momentOf, type RawFile } from './raw-file.ts';
import { whoOf } from './working-tables.ts';

/** The type of an event whose file gives none. */
const UNTYPED = 'activity';
const LONGEST_SECONDS = 31 * 86_400;
/** More than this, and the column is some kind of text about each event. */
const MOST_TYPES = 200;
/** An address, or a query, which may hold anything. */
const MAY_IDENTIFY = `[@?]|%40|%3[fF]|${IP_ADDRESS}`;

export async function loadEvents(raw: RawFile, secret: string): Promise<void> {
  const { stage, file, input } = raw;
  const labels = (input.spread ?? []).map(({ label }) => label);
  const isByPeriod = !hasAny(input.roles, ['time', 'day', 'week']);
  await raw.requirePeople();
  await raw.readTimes(['time'], isByPeriod ? labels.filter(isDate) : []);
  if (!isByPeriod) await raw.requirePastTimes();

  const isWide = labels.length > 0;
  const isByType = isWide && !isByPeriod;
  const seconds = isWide ? 'NULL' : await raw.number('seconds', 0, LONGEST_SECONDS);
  const words = isByType
    ? labels
    : (
        await stage.rows<{ word: string }>(
          `SELECT DISTINCT ${raw.cell('activity')} AS word FROM raw WHERE word IS NOT NULL ORDER BY word`,
        )
      ).map(({ word }) => word);
  await loadTypes(raw, words);
  await hashIdentifyingResources(raw, secret);

  const moment = isByPeriod ? (labels.some(isDate) ? momentOf('raw.label') : 'NULL') : raw.moment('time');
  await stage.run(`
    INSERT INTO activity BY NAME
    SELECT ${raw.course} AS course, ${raw.who} AS who, ${moment} AS moment, ${isByPeriod ? dayOfLabel(labels) : raw.day} AS day,
      coalesce((SELECT type FROM types WHERE word = ${isByType ? 'raw.label' : raw.cell('activity')}), '${UNTYPED}') AS kind,
      ${raw.cell('resource')} AS resource, ${isWide ? 'raw.text' : `coalesce(${raw.cell('count')}::DOUBLE, 1)`} AS count,
      ${seconds} AS seconds, false AS isMoodle, file, row
    FROM ${isWide ? raw.longRows : 'raw'} raw;
    INSERT INTO spans BY NAME
    SELECT min(moment) AS earliest, max(moment) AS latest, file FROM activity WHERE file = ${file} GROUP BY file;
    DELETE FROM activity WHERE file = ${file} AND count = 0`);
}

/** A week counts on its last day, so that no cutoff sees its events early. */
function dayOfLabel(labels: string[]): string {
  const cases = labels.flatMap((label) => {
    const [, period = '', number = ''] = NUMBERED_PERIOD.exec(label) ?? [];
    const day = period.toLowerCase() === 'week' ? 7 * Number(number) - 1 : Number(number);
    return period && Math.abs(day) <= 5000 ? `WHEN ${literal(label)} THEN ${day}` : [];
  });
  return cases.length > 0 ? `CASE raw.label ${cases.join(' ')} END` : 'NULL';
}

async function hashIdentifyingResources(raw: RawFile, secret: string): Promise<void> {
  if (!raw.has('resource')) return;
  const found = await raw.stage.rows<{ plain: string }>(
    `SELECT DISTINCT resource AS plain FROM raw WHERE regexp_matches(resource, ${literal(MAY_IDENTIFY)})`,
  );
  if (found.length === 0) return;
  // Hashed alone, an e-mail address would give its owner's key.
  const hashes = found.map(({ plain }) => ({ plain, hash: hashedKey(secret, `resource ${plain}`) }));
  await raw.stage.load('hashes', { plain: 'VARCHAR', hash: 'VARCHAR' }, hashes);
  await raw.stage.run('UPDATE raw SET resource = hash FROM hashes WHERE resource = plain; DROP TABLE hashes');
  raw.note(`Hashed the keys of ${countOf(found.length, 'resource')} with an address or a query in them.`);
}

/** The name of a type is short, so any four words count. */
function isText(word: string): boolean {
  return word.split(/\s+/).length >= 4 || isFreeText(word);
}

/** Makes the table `types`. A word that the vocabulary does not know keeps its own name. Text is never repeated. */
async function loadTypes(raw: RawFile, words: string[]): Promise<void> {
  const stated = new Map(
    Object.entries(raw.mapping.activities ?? {}).map(([word, type]) => [plainName(word), type]),
  );
  const found = words.map((word) => ({ word, type: stated.get(plainName(word)) ?? activityTypeOf(word) }));
  const untyped = found.filter(({ type }) => type === null).map(({ word }) => word);
  const unknown = untyped.filter((word) => !isText(word));
  const areTooMany = untyped.length > MOST_TYPES;
  await raw.stage.load(
    'types',
    { word: 'VARCHAR', type: 'VARCHAR' },
    found.map(({ word, type }) => ({
      word,
      type: type ?? (areTooMany || isText(word) ? UNTYPED : word.toLowerCase()),
    })),
  );
  const renamed = found.filter(
    ({ word, type }) => type !== null && type !== word.toLowerCase() && !isText(word),
  );
  if (renamed.length > 0 && words.length <= MOST_TYPES)
    raw.note(`Activity types: ${listOf(renamed.map(({ word, type }) => `${word} is ${type}`))}.`);
  if (!areTooMany && untyped.length > unknown.length)
    raw.note(
      `Activity types that are sentences or hold an address are stored as "${UNTYPED}". "activities" in the mapping gives them shared ones.`,
    );
  if (areTooMany)
    raw.note(
      `Over ${MOST_TYPES} activity types are unknown, and may be free text, so all of those are stored as "${UNTYPED}".`,
    );
  else if (unknown.length > 0)
    raw.note(
      `These activity types keep their own names: ${listOf(unknown)}. "activities" in the mapping gives them shared ones.`,
    );
}

async function dropTextOfLayers(raw: RawFile): Promise<void> {
  if (!raw.has('layer')) return;
  const layers = await raw.stage.rows<{ layer: string }>(
    'SELECT DISTINCT layer FROM raw WHERE layer IS NOT NULL',
  );
  const texts = layers.filter(({ layer }) => isFreeText(layer));
  if (texts.length === 0) return;
  await raw.stage.load('layer_texts', { layer: 'VARCHAR' }, texts);
  await raw.stage.run(
    'UPDATE raw SET layer = NULL WHERE layer IN (FROM layer_texts); DROP TABLE layer_texts',
  );
  raw.note(`Layers that are sentences or hold an address are stored as "${DEFAULT_LAYER}".`);
}

export async function loadTies(raw: RawFile): Promise<void> {
  for (const end of ['from', 'to'] as const)
    await raw.refuse(`${raw.cell(end)} IS NULL`, `${raw.input.roles[end]?.title} is missing`);
  await raw.readTimes(['time']);
  await dropTextOfLayers(raw);
  const weight = await raw.number('weight', 0, HEAVIEST);
  await raw.stage.run(`
    INSERT INTO contacts BY NAME
    SELECT ${raw.course} AS course, ${whoOf({ id: raw.cell('from') })} AS who, ${whoOf({ id: raw.cell('to') })} AS whom,
      ${raw.moment('time')} AS moment, ${raw.day} AS day, coalesce(${raw.cell('layer')}, '${DEFAULT_LAYER}') AS layer,
      coalesce(${weight}, 1) AS weight, file, row
    FROM raw`);
}
