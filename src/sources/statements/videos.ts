// Which parts of a video were played. Each span is dated by the statement that ends it, so no cutoff sees it early.
import { SPAN_UNITS_PER_SECOND } from '../../domain/event-log.ts';
import { hashedKey } from '../../domain/learner-key.ts';
import { Directory } from '../exports/directory.ts';
import type { Memory, Playback } from '../exports/memory.ts';
import type { Stage } from '../stage.ts';
import { hashOf } from './load.ts';

const LONGEST_SECONDS = 86_400;
/** A play and a stop that lie further apart are of two sittings. */
const LONGEST_SITTING_SECONDS = 4 * 3600;
/** A player that got further than this speed allows, give or take the slack, made a seek that was not logged. */
const FASTEST = 4;
const SLACK_SECONDS = 15;

/** For how long after its last statement a viewing with segments may go on: in one sitting, and in later ones. */
const OPEN_DAYS = { sitting: 1, resumable: 180 };

const PLAYBACK = {
  viewing: 'UBIGINT',
  instant: 'TIMESTAMP',
  act: 'VARCHAR',
  position: 'DOUBLE',
  target: 'DOUBLE',
  segments: 'VARCHAR',
  isResumable: 'BOOLEAN',
};

/**
 * Makes `plays`: a statement's `file` and `row`, and the `start`, `end` and `seconds` of a span that it ends. An export
 * may begin in the middle of a viewing, so the end of the last one goes first, as the file -1.
 */
export async function findPlays(stage: Stage, memory: Memory, secret: string): Promise<void> {
  const viewing = hashOf(`concat_ws(' ', '${hashedKey(secret, 'viewing')}', course, who, object, viewing)`);
  await stage.load(
    'earlier_playback',
    { ...PLAYBACK, person: 'VARCHAR', row: 'INTEGER' },
    memory.playback.map((each, row) => ({ ...each, row })),
  );
  await stage.run(`
    CREATE TABLE playback AS
    SELECT ${viewing} AS viewing, instant, act, position, target, segments, isResumable, file, row FROM meant JOIN actors USING (actor)
    WHERE object IS NOT NULL AND (act IN ('play', 'pause', 'seek') OR segments IS NOT NULL);
    INSERT INTO playback BY NAME SELECT * EXCLUDE (person), -1 AS file FROM earlier_playback;
    CREATE TABLE open_playback AS
    WITH latest AS (SELECT max(instant) AS latest FROM playback)
    SELECT playback.* FROM playback, latest WHERE segments IS NULL AND instant >= latest - INTERVAL ${LONGEST_SITTING_SECONDS} SECONDS
    UNION ALL SELECT playback.* FROM playback, latest
    WHERE segments IS NOT NULL AND instant >= latest - to_days(if(isResumable, ${OPEN_DAYS.resumable}, ${OPEN_DAYS.sitting}))
    QUALIFY row_number() OVER (PARTITION BY viewing ORDER BY instant DESC, strlen(segments) DESC, file, row) = 1;
    CREATE TABLE plays AS FROM (${FROM_SEGMENTS} UNION ALL ${FROM_POSITIONS})
    WHERE start >= 0 AND "end" > start AND "end" <= ${LONGEST_SECONDS};
    DROP TABLE playback`);
}

/** Each statement repeats the segments of those before it, so only what a segment has grown by is new. */
const FROM_SEGMENTS = `
  SELECT file, row, greatest(start, reached) AS start, "end", "end" - greatest(start, reached) AS seconds FROM (
    SELECT *, max("end") OVER (PARTITION BY viewing, place, start ORDER BY instant, "end", file, row
      ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS reached
    FROM (
      SELECT * EXCLUDE (segment), try_cast(split_part(segment, '[.]', 1) AS DOUBLE) AS start,
        try_cast(split_part(segment, '[.]', 2) AS DOUBLE) AS "end"
      FROM (
        SELECT viewing, instant, file, row, unnest(list) AS segment, generate_subscripts(list, 1) AS place
        FROM (SELECT *, split(segments, '[,]') AS list FROM playback WHERE segments IS NOT NULL)))
    WHERE start IS NOT NULL AND "end" <= ${LONGEST_SECONDS})`;

/** A span runs from a play, or from a seek while playing, to the next pause or seek. Files may overlap. */
const FROM_POSITIONS = `
  SELECT file, row, start, position AS "end", least(elapsed, position - start) AS seconds FROM (
    SELECT *, lag(if(act = 'seek', target, position)) OVER turns AS start, epoch(instant - lag(instant) OVER turns) AS elapsed,
      lag(CASE act WHEN 'play' THEN true WHEN 'pause' THEN false END IGNORE NULLS) OVER turns AS wasPlaying
    FROM (
      SELECT viewing, instant, act, position, target, min(file) AS file, arg_min(row, file::BIGINT * ${2 ** 32} + row) AS row
      FROM playback WHERE viewing NOT IN (SELECT viewing FROM playback WHERE segments IS NOT NULL) GROUP BY ALL)
    WINDOW turns AS (PARTITION BY viewing ORDER BY instant, position, act))
  WHERE wasPlaying AND act <> 'play' AND elapsed <= ${LONGEST_SITTING_SECONDS}
    AND position - start <= ${FASTEST} * elapsed + ${SLACK_SECONDS}`;

/** A span is a row of its own that counts no event, since another file may hold the same event without its play. */
export async function addPlays(stage: Stage): Promise<void> {
  const tenths = (seconds: string) => `round(${seconds} * ${SPAN_UNITS_PER_SECOND})`;
  await stage.run(`
    CREATE TABLE lengths AS SELECT coalesce(hash, object) AS key, median(duration) AS duration
    FROM (SELECT DISTINCT object, duration FROM statements WHERE duration > 0 AND duration <= ${LONGEST_SECONDS})
    LEFT JOIN object_hashes ON plain = object GROUP BY ALL;
    UPDATE resources SET duration = lengths.duration FROM lengths WHERE resources.key = lengths.key AND isVideo`);
  await stage.insert(
    'events',
    `SELECT course, learner, resource, kind, time, id, file, row, 0 AS count, round(plays.seconds) AS seconds,
      ${tenths('start')} AS spanStart, ${tenths('"end"')} AS spanEnd
    FROM events JOIN plays USING (file, row) WHERE ${tenths('"end"')} > ${tenths('start')}`,
  );
}

/** Keeps for the next import what it needs to carry on the viewings that may not be over. */
export async function rememberPlayback(stage: Stage, memory: Memory, secret: string): Promise<void> {
  const directory = new Directory(secret, [], []);
  const open = await stage.rows<Playback & { learner: string | null; person: string }>(`
    SELECT DISTINCT viewing::VARCHAR AS viewing, instant::VARCHAR AS instant, * EXCLUDE (viewing, instant, file, row) FROM open_playback
    JOIN (SELECT file, row, learner, NULL AS person FROM events UNION ALL SELECT -1, row, NULL, person FROM earlier_playback) USING (file, row)
    ORDER BY ALL`);
  const rows = open.map(({ learner, person, ...playback }) => ({
    ...playback,
    person: learner === null ? person : directory.personOf(learner),
  }));
  memory.playback = [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()];
}
