// Says what each verb amounts to, and what each object is stored as.
import { UserError } from '../../domain/errors.ts';
import { hashedKey } from '../../domain/learner-key.ts';
import { groupBy } from '../../domain/group-by.ts';
import { countOf, formatCount, listOf, plainName } from '../../domain/wording.ts';
import { IP_ADDRESS } from '../table/free-text.ts';
import type { Mapping } from '../mapping.ts';
import { literal } from '../sql.ts';
import type { Stage } from '../stage.ts';
import type { StatementFormat } from './format.ts';

const MOST_PAIRS = 20_000;
/** An address, someone's own page, or a query with more in it than numbers. */
const MAY_IDENTIFY = String.raw`(@|%40)[\w-]+\.\w|/(users?|u|people|profiles?)/|\?(.*&)?[^=&]*(user[^=&]*=|=\d*[^\d&#])|${IP_ADDRESS}`;

/** Makes `meanings`, and the view `meant`: the statements, each with its meaning. */
export async function readMeanings(
  stage: Stage,
  format: StatementFormat,
  { activities = {} }: Mapping,
): Promise<void> {
  const pairs = await stage.rows<{ verb: string; type: string }>(
    `SELECT DISTINCT verb, coalesce(type, '') AS type FROM statements ORDER BY ALL LIMIT ${MOST_PAIRS + 1}`,
  );
  if (pairs.length > MOST_PAIRS) {
    throw new UserError(
      'BAD_DATA',
      `The files have over ${formatCount(MOST_PAIRS)} different pairs of a verb and a type of object, which is the limit. Check that they are ${format.description}.`,
    );
  }
  const stated = new Map(Object.entries(activities).map(([word, kind]) => [plainName(word), kind]));
  const meanings = pairs.map(({ verb, type }) => {
    const known = format.meaningOf(verb, type);
    const own = stated.get(plainName(verb)) ?? stated.get(plainName(lastWordOf(verb)));
    return { verb, type, ...known, kind: own ?? (known ? known.kind : verb), isUnknown: !known && !own };
  });
  await stage.load(
    'meanings',
    {
      verb: 'VARCHAR',
      type: 'VARCHAR',
      kind: 'VARCHAR',
      resourceKind: 'VARCHAR',
      act: 'VARCHAR',
      isUnknown: 'BOOLEAN',
    },
    meanings,
  );
  await stage.run(`
    CREATE VIEW meant AS SELECT own.*, kind, resourceKind, act, isUnknown FROM statements own
    JOIN meanings ON own.verb = meanings.verb AND coalesce(own.type, '') = meanings.type`);
  await noteUnknownVerbs(stage);
}

/** `played` of `https://w3id.org/xapi/video/verbs/played`. */
export function lastWordOf(iri: string): string {
  return iri.split(/[/#]/).findLast(Boolean) ?? '';
}

async function noteUnknownVerbs(stage: Stage): Promise<void> {
  const unknown = await stage.rows<{ file: number; verb: string; count: number }>(
    'SELECT file, verb, count(*)::INTEGER AS count FROM meant WHERE isUnknown GROUP BY ALL ORDER BY count DESC, verb',
  );
  for (const [file, verbs] of groupBy(unknown, (each) => each.file)) {
    const counted = verbs.map(({ verb, count }) => `${verb} (${formatCount(count)})`);
    (stage.files[file].notes ??= []).push(
      `These verbs are unknown, and keep their own names: ${listOf(counted, 100)}. "activities" in the mapping gives them shared ones.`,
    );
  }
}

/** Makes `object_hashes`, of the objects and assessments whose ids may say who someone is. */
export async function hashIdentifyingObjects(stage: Stage, secret: string): Promise<void> {
  const found = await stage.rows<{ plain: string }>(`
    FROM (SELECT object AS plain FROM statements UNION SELECT assessment FROM statements WHERE score IS NOT NULL)
    WHERE regexp_matches(plain, ${literal(MAY_IDENTIFY)})`);
  // Hashed alone, an e-mail address would give its owner's key.
  const hashes = found.map(({ plain }) => ({ plain, hash: hashedKey(secret, `resource ${plain}`) }));
  await stage.load('object_hashes', { plain: 'VARCHAR', hash: 'VARCHAR' }, hashes);
  if (found.length > 0)
    stage.warnings.push(
      `Hashed the ids of ${countOf(found.length, 'resource')} with an address, a person or a query in them.`,
    );
}
