// MOOCCubeX (2021). docs/importing.md says what each file becomes.
import type { Source } from '../source.ts';
import { assemble } from './assemble.ts';
import { addSchoolsAndConcepts, leaveOutUnknownCourses, readCatalog, readVideoNames } from './catalog.ts';
import { readForum } from './forum.ts';
import { given, keyOf } from './keys.ts';
import { Release, releaseOf } from './release.ts';
import { readListings, readProblems, readSegments } from './resource-use.ts';
import { readUsers } from './users.ts';
import { createWorkingTables } from './working-tables.ts';

export const mooccubex = {
  description: 'MOOCCubeX, as a zip or a folder with entities/user.json',

  takesColumnOptions: false,
  takesMapping: true,

  recognizes: async (files) => (await releaseOf(files)) === 'mooccubex',

  async read(files, stage, progress, { stored, mapping }) {
    const release = new Release(files, stage, progress);
    await createWorkingTables(stage, stored);
    await readUsers(release, mapping);
    await readCatalog(release, {
      field: ['VARCHAR'],
      resource: [{ resource_id: 'VARCHAR', titles: ['VARCHAR'] }],
    });
    await readFields(release);
    await readListings(release, stored);
    await readVideoNames(release, 'ccid');
    await release.loadPairs('course-school.txt', 'offers', { course: 'C_', school: 'S_' });
    await release.loadPairs('concept-course.txt', 'covers', { concept: '', course: 'C_' });
    await addSchoolsAndConcepts(release);
    await readSegments(release);
    await readProblems(release);
    await readForum(release);
    await assemble(stage);
  },
} satisfies Source;

async function readFields(release: Release): Promise<void> {
  const { stage } = release;
  await release.loadJson('course-field.json', 'marked', {
    fields: { course_id: 'VARCHAR', field: ['VARCHAR'] },
    required: ['course_id'],
  });
  await stage.run(
    `CREATE OR REPLACE TABLE marked AS SELECT ${keyOf('C_', 'course_id')} AS course, field, file, row FROM marked`,
  );
  await leaveOutUnknownCourses(stage, 'marked');
  await stage.insert(
    'course_fields',
    `SELECT DISTINCT course, ${given('name')} AS field
    FROM (SELECT id AS course, unnest(field) AS name FROM catalog UNION ALL SELECT course, unnest(field) FROM marked)
    WHERE ${given('name')} IS NOT NULL`,
  );
}
