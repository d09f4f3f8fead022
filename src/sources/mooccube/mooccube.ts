// MOOCCube (2020). docs/importing.md says what each file becomes.
import { unnestLines } from '../lines.ts';
import type { Source } from '../source.ts';
import { assemble } from './assemble.ts';
import { addSchoolsAndConcepts, leaveOutUnknownCourses, readCatalog, readVideoNames } from './catalog.ts';
import { given, keyOf } from './keys.ts';
import {
  leaveOutRepeats,
  leaveOutUnenrolled,
  leaveOutUnknownLearners,
  secondsOf,
  skipIncomplete,
  spanColumns,
} from './records.ts';
import { Release, releaseOf } from './release.ts';
import { momentOf } from './times.ts';
import { readUsers } from './users.ts';
import { createWorkingTables } from './working-tables.ts';

export const mooccube = {
  description: 'MOOCCube, as a zip or a folder with entities/user.json',

  takesColumnOptions: false,
  takesMapping: true,

  recognizes: async (files) => (await releaseOf(files)) === 'mooccube',

  async read(files, stage, progress, { stored, mapping }) {
    const release = new Release(files, stage, progress);
    await createWorkingTables(stage, stored);
    await readUsers(release, mapping);
    await readFurtherRegistrations(release);
    await readCatalog(release, { video_order: ['VARCHAR'], display_name: ['VARCHAR'] });
    await readListings(release);
    await readVideoNames(release, 'id');
    await release.loadPairs('school-course.json', 'offers', { school: 'S_', course: 'C_' });
    await release.loadPairs('course-concept.json', 'covers', { course: 'C_', concept: '' });
    await addSchoolsAndConcepts(release);
    await readViewings(release);
    await assemble(stage);
  },
} satisfies Source;

async function readFurtherRegistrations(release: Release): Promise<void> {
  await release.loadPairs('user-course.json', 'taken', { learner: 'U_', course: 'C_' });
  await leaveOutUnknownLearners(release.stage, 'taken');
  await release.stage.run(`
    INSERT INTO registrations BY NAME SELECT course, learner, file, min(row) AS row
    FROM taken ANTI JOIN registrations USING (course, learner) GROUP BY ALL`);
}

async function readListings(release: Release): Promise<void> {
  await release.loadPairs('course-video.json', 'shown', { course: 'C_', id: 'V_' });
  await leaveOutUnknownCourses(release.stage, 'shown');
  await release.stage.run(`
    INSERT INTO listings BY NAME SELECT course, id, id AS key, ${given('title')} AS name FROM (
      SELECT catalog.id AS course, unnest(video_order) AS id,
        unnest(CASE WHEN len(display_name) = len(video_order) THEN display_name END) AS title FROM catalog
      UNION ALL SELECT course, id, NULL FROM shown)
    WHERE id <> ''`);
}

/**
 * A record sums all of a learner's viewings of a video. It is dated by the end of the last, so that no cutoff sees
 * any of them early. Its two positions are the extremes, so they are a span only if one viewing played just that.
 */
async function readViewings(release: Release): Promise<void> {
  const { stage } = release;
  const record = {
    course_id: 'VARCHAR',
    video_id: 'VARCHAR',
    watching_count: 'DOUBLE',
    video_duration: 'DOUBLE',
    local_watching_time: 'DOUBLE',
    video_progress_time: 'DOUBLE',
    video_start_time: 'DOUBLE',
    video_end_time: 'DOUBLE',
    local_end_time: 'VARCHAR',
  } as const;
  await release.loadJson('user_video_act.json', 'viewings', {
    fields: { id: 'VARCHAR', activity: [record] },
    required: ['id', 'activity'],
  });
  const playedThrough =
    'watching_count = 1 AND abs(video_end_time - video_start_time - video_progress_time) <= 1';
  await unnestLines(
    stage,
    'viewings',
    `SELECT ${keyOf('U_', 'id')} AS learner, ${keyOf('C_', 'course_id')} AS course, ${keyOf('V_', 'video_id')} AS resource,
      ${momentOf('local_end_time')} AS moment, CASE WHEN watching_count BETWEEN 1 AND 1e9 THEN round(watching_count) ELSE 1 END AS count,
      round(${secondsOf('local_watching_time')})::INTEGER AS seconds, nullif(${secondsOf('video_duration')}, 0) AS duration,
      ${spanColumns('video_start_time', 'video_end_time', playedThrough)}, file, row
    FROM (SELECT id, unnest(activity, recursive := true), file, row FROM viewings)`,
  );
  await skipIncomplete(stage, 'viewings', {
    course: 'course_id',
    resource: 'video_id',
    moment: 'local_end_time',
  });
  await leaveOutUnknownLearners(stage, 'viewings');
  await leaveOutUnknownCourses(stage, 'viewings');
  await leaveOutUnenrolled(stage, 'viewings');

  await stage.run(`
    CREATE OR REPLACE TABLE viewings AS SELECT viewings.*, viewings.moment - own.moment AS sinceRegistration
    FROM viewings JOIN registrations own USING (course, learner)`);
  // The run that the learner had joined last by then.
  await leaveOutRepeats(
    stage,
    'viewings',
    'learner, resource, moment, count, seconds',
    'sinceRegistration < 0, abs(sinceRegistration), course',
    'it repeats a record, as under another run of the course',
  );
  await stage.run(`
    INSERT INTO video_facts (key, duration) SELECT resource, median(duration) FROM viewings GROUP BY resource;
    INSERT INTO activity BY NAME SELECT * EXCLUDE (duration, sinceRegistration), 'video' AS kind FROM viewings;
    DROP TABLE viewings`);
}
