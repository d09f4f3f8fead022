// Small files that say how to read the others.
import type { CourseSettings } from '../mapping.ts';
import type { Override } from './linking.ts';
import type { RawFile } from './raw-file.ts';
import { LARGEST_MARK } from './load-marks.ts';
import { identityOf } from './working-tables.ts';

export async function loadCourseDates(raw: RawFile): Promise<CourseSettings[]> {
  await raw.refuse(`${raw.cell('course')} IS NULL`, `${raw.input.roles.course?.title} is missing`);
  // Moodle's own table has 0 for no date.
  for (const role of (['start', 'end'] as const).filter((each) => raw.has(each)))
    await raw.stage.run(`UPDATE raw SET "${role}" = NULL WHERE "${role}" = '0'`);
  await raw.readTimes(['start', 'end']);
  const passMark = await raw.number('passMark', -LARGEST_MARK, LARGEST_MARK);
  const rows = await raw.stage.rows<Record<string, unknown>>(`
    SELECT course, ${raw.cell('courseId')} AS id, ${raw.cell('title')} AS name, ${passMark} AS passMark,
      ${raw.moment('start')}::DATE::VARCHAR AS start, ${raw.moment('end')}::DATE::VARCHAR AS "end"
    FROM raw ORDER BY row`);
  return rows.map(
    (row) => Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)) as CourseSettings,
  );
}

export async function loadModules(raw: RawFile): Promise<void> {
  await raw.refuse(`raw.module IS NULL OR ${raw.course} IS NULL`, 'the module or its course is missing');
  await raw.stage.run(`
    INSERT INTO module_courses BY NAME
    SELECT module, ${raw.course} AS course, ${raw.cell('title')} AS name, file, row FROM raw`);
}

/** A row whose `same as` is empty is yet to be decided. */
export async function loadOverrides(raw: RawFile): Promise<Override[]> {
  await raw.requirePeople();
  await raw.stage.leaveOut('raw', 'sameAs IS NULL', `${raw.input.roles.sameAs?.title} is not filled in`);
  const rows = await raw.stage.rows<{ who: string; course: string | null; sameAs: string; row: number }>(
    `SELECT ${raw.who} AS who, ${raw.course} AS course, sameAs, row FROM raw ORDER BY row`,
  );
  return rows.map(({ who, course, sameAs, row }) => ({
    ...identityOf(who),
    course,
    sameAs: /^(-|nobody|ignore|staff)$/i.test(sameAs) ? null : sameAs,
    place: `row ${row} of ${raw.input.name}`,
  }));
}
