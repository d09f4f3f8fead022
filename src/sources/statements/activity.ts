// Passes statements on to the working tables, and afterwards takes their marks and ties from the shared ones.
import { SECONDS_PER_DAY } from '../../domain/event-log.ts';
import type { Stage } from '../stage.ts';
import { hashOf, shortened, STATEMENT } from './load.ts';

const LONGEST_SECONDS = SECONDS_PER_DAY;
/** The names of other things, such as threads, are what learners wrote. */
const NAMED_KINDS = `('video', 'content', 'quiz', 'assignment')`;
const IS_STANDING = `coalesce(act, '') IN ('join', 'return', 'leave', 'pass', 'fail')`;
const IS_MARK = `score IS NOT NULL AND assessment IS NOT NULL AND NOT ${IS_STANDING}`;

/** Files that follow one another, as daily logs do, cover their whole stretch in each course, however quiet. */
export function addSpans(stage: Stage): Promise<void> {
  return stage.run(`
    INSERT INTO spans BY NAME
    SELECT file, min(earliest) OVER stretches AS earliest, max(latest) OVER stretches AS latest FROM (
      SELECT *, count(*) FILTER (earliest::DATE > reached::DATE + 1) OVER (ORDER BY earliest, file) AS stretch FROM (
        SELECT *, max(latest) OVER (ORDER BY earliest, file ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS reached
        FROM (SELECT file, min(moment) AS earliest, max(moment) AS latest FROM statements WHERE moment IS NOT NULL GROUP BY file)))
    WINDOW stretches AS (PARTITION BY stretch)`);
}

/** A mark that is no activity goes along with a count of 0, to be given its learner and day, or be reported once. */
export async function addActivity(stage: Stage): Promise<void> {
  await stage.leaveOut(
    'statements',
    `(verb, coalesce(type, '')) IN (SELECT verb, type FROM meanings WHERE kind IS NULL AND act IS NULL) AND (score IS NULL OR assessment IS NULL)`,
    "it is the work of a teacher or of the platform, not a learner's activity",
  );
  const post = (id: string) => `${hashOf(`concat(course, ' ', ${id})`)}::VARCHAR`;
  await stage.run(`
    INSERT INTO activity BY NAME
    SELECT course, who, moment, CASE WHEN moment IS NULL THEN 0 END AS day, kind, resourceKind, (kind IS NOT NULL)::INTEGER AS count,
      CASE WHEN kind IS NOT NULL THEN coalesce(hash, object) END AS resource,
      CASE WHEN hash IS NULL AND coalesce(resourceKind, kind) IN ${NAMED_KINDS} THEN objectName END AS resourceName,
      CASE WHEN seconds BETWEEN 0 AND ${LONGEST_SECONDS} AND kind <> 'video' THEN round(seconds) END AS seconds,
      false AS isMoodle, ${shortened('id')} AS statement, file, row
    FROM meant JOIN actors USING (actor) LEFT JOIN object_hashes ON plain = object WHERE NOT ${IS_STANDING};

    -- A course in which people have only enrolled so far begins with the first of them.
    INSERT INTO activity BY NAME SELECT course, who, moment, 0 AS count, false AS isMoodle, file, row
    FROM meant JOIN actors USING (actor) ANTI JOIN (SELECT DISTINCT course FROM activity) USING (course)
    WHERE moment IS NOT NULL AND act IN ('join', 'return', 'leave') QUALIFY row_number() OVER (PARTITION BY course, file ORDER BY moment, row) = 1;

    CREATE TABLE posts AS SELECT course, who, moment, ${post('post')} AS post, repliesTo IS NOT NULL AS isReply,
      ${post('repliesTo')} AS parent, ${STATEMENT} AS statement, file, row
    FROM meant JOIN actors USING (actor) WHERE act = 'post' AND post IS NOT NULL;
    INSERT INTO discussions BY NAME SELECT course, who, moment, post AS discussion, file, row FROM posts;
    INSERT INTO contacts BY NAME SELECT course, who, moment, parent AS discussion, 'forum' AS layer, 1 AS weight, file, row
    FROM posts WHERE isReply`);
}

/** A day's last attempt is its mark. */
export async function addMarksAndTies(stage: Stage): Promise<void> {
  await stage.insert(
    'attempts',
    `SELECT course, learner, assessment, time, statement, score, file, row FROM events JOIN (
      SELECT coalesce(hash, assessment) AS assessment, ${STATEMENT} AS statement, score, file, row
      FROM meant LEFT JOIN object_hashes ON plain = assessment WHERE ${IS_MARK}) USING (file, row)`,
  );
  await stage.insert(
    'submissions',
    `FROM (
      SELECT course, learner, assessment, floor(time / ${SECONDS_PER_DAY})::INTEGER AS day, arg_max(score, time) AS score,
        false AS banked, min(file) AS file, min(row) AS row FROM attempts GROUP BY ALL)
    ANTI JOIN submissions USING (course, learner, assessment, day)`,
  );
  await stage.insert(
    'assessments',
    `FROM (SELECT course, assessment AS key, min(file) AS file, min(row) AS row FROM attempts GROUP BY ALL)
    ANTI JOIN assessments USING (course, key)`,
  );
  await stage.run(`
    DELETE FROM events WHERE count = 0;
    UPDATE ties SET statement = posts.statement FROM posts WHERE ties.file = posts.file AND ties.row = posts.row;
    UPDATE courses SET name = named.name
    FROM (SELECT course, arg_max(courseName, {moment: moment, name: courseName}) AS name FROM statements WHERE courseName IS NOT NULL GROUP BY course) named
    WHERE key = named.course AND courses.name IS NULL`);
}
