// Which parts of a video were played. Each span is dated by the statement that ends it, so no cutoff sees it early.
import { SPAN_UNITS_PER_SECOND } from '../../domain/event-log.ts';
import type { Stage } from '../stage.ts';

const LONGEST_SECONDS = 86_400;
/** A play and a stop that lie further apart are of two sittings. */
const LONGEST_SITTING_SECONDS = 4 * 3600;
/** A player that got further than this speed allows, give or take the slack, made a seek that was not logged. */
const FASTEST = 4;
const SLACK_SECONDS = 15;

const VIEWING = `hash(course, who, object, viewing)`;

/** Makes `plays`: a statement's `file` and `row`, and the `start`, `end` and `seconds` of a span that it ends. */
export async function findPlays(stage: Stage): Promise<void> {
  await stage.run(`
    CREATE TABLE playback AS
    SELECT ${VIEWING} AS viewing, instant, act, position, target, segments, file, row FROM meant JOIN actors USING (actor)
    WHERE object IS NOT NULL AND (act IN ('play', 'pause', 'seek') OR segments IS NOT NULL);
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
      SELECT viewing, instant, act, position, target, min(file) AS file, arg_min(row, file::BIGINT << 32 | row) AS row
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
