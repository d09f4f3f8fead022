// A course runs until its end date. After it a withdrawal is the outcome, whatever the grade.
import { UserError } from '../../domain/errors.ts';
import { countOf } from '../../domain/wording.ts';
import type { Mapping } from '../mapping.ts';
import type { Stage } from '../stage.ts';

/** Of the rows that give a value, the one from the newest download, else from the last file. */
const newest = (value: string, when = 'true') =>
  `arg_max(${value}, {downloaded: coalesce(downloaded, 'infinity'), file: file, row: row}) FILTER (${value} IS NOT NULL AND ${when})`;

/** A total that was downloaded while the course ran stays an interim one, however late it is imported. */
const IS_FINAL = 'hasEnded AND (NOT isTotal OR coalesce(downloaded >= start + endDay, endDay IS NULL))';

/** Fills `enrollments` for every learner of `runs`, the stored ones too: a course's end makes outcomes of their withdrawals. */
export async function addEnrollments(stage: Stage, { noGrade }: Mapping): Promise<void> {
  await refuseDisagreement(stage);
  await stage.run(`
    CREATE TABLE said AS
    SELECT course, learner, ${newest('outcome')} AS outcome, ${newest(`coalesce(result, '')`, 'outcome IS NOT NULL')} AS result,
      ${newest('grade', IS_FINAL)} AS grade, bool_or(lacksTotal AND ${IS_FINAL}) AS lacksTotal,
      min(enrolled::DATE - start) AS registeredDay, ${newest('withdrawn')}::DATE - any_value(start) AS withdrawnDay,
      bool_or(withdrawn IS NOT NULL OR isUndatedWithdrawal) AS hasWithdrawal, min(file) AS file, min(row) AS row
    FROM standings JOIN runs ON key = course GROUP BY course, learner`);
  const failsWithout =
    noGrade === 'fail'
      ? 'lacksTotal AND course IN (SELECT course FROM said WHERE grade IS NOT NULL)'
      : 'false';
  await stage.insert(
    'enrollments',
    `SELECT course, learner, registeredDay, coalesce(file, 0) AS file, coalesce(row, 0) AS row,
      CASE WHEN hasLeft THEN coalesce(withdrawnDay, storedDay, if(hasEnded, NULL, greatest(observedUntil - 1, 0))) END AS withdrawnDay,
      CASE WHEN hasEnded AND NOT hasLeft THEN grade END AS grade,
      CASE WHEN NOT hasEnded THEN NULL WHEN hasLeft THEN if(result = 'withdrawn', outcome, coalesce(storedWithdrawal, 'Withdrawn'))
        ELSE coalesce(outcome, CASE passes WHEN true THEN 'Pass' WHEN false THEN 'Fail' END) END AS outcome,
      CASE WHEN NOT hasEnded THEN NULL WHEN hasLeft THEN 'withdrawn' WHEN outcome IS NOT NULL THEN nullif(result, '')
        ELSE CASE passes WHEN true THEN 'passed' WHEN false THEN 'failed' END END AS result
    FROM (
      SELECT *, CASE WHEN grade IS NOT NULL THEN grade >= passMark WHEN ${failsWithout} THEN false END AS passes,
        -- Only a result in words takes back a stored withdrawal. A grade does not, since leavers keep theirs.
        coalesce(hasWithdrawal OR result = 'withdrawn', false)
          OR (storedDay IS NOT NULL OR storedWithdrawal IS NOT NULL) AND outcome IS NULL AS hasLeft
      FROM enrolled JOIN runs ON key = course LEFT JOIN said USING (course, learner) LEFT JOIN stored_withdrawals USING (course, learner))`,
  );
  await addNotes(stage, noGrade);
}

async function addNotes(stage: Stage, noGrade: Mapping['noGrade']): Promise<void> {
  await stage.note(
    `standings JOIN runs ON key = course WHERE NOT hasEnded AND (result = 'withdrawn' OR isUndatedWithdrawal) AND withdrawn IS NULL`,
    (count) =>
      `${countOf(count, 'withdrawal')} in running courses had no date, and so count from the last day of the log.`,
  );
  await stage.note(
    `standings JOIN runs ON key = course WHERE NOT hasEnded AND NOT isTotal AND (grade IS NOT NULL OR result <> 'withdrawn')`,
    (count) => `Left out ${countOf(count, 'result')} of courses that have not ended.`,
  );
  const ungraded = await stage.count(
    `enrollments JOIN said USING (course, learner) WHERE lacksTotal AND enrollments.outcome IS NULL`,
  );
  if (ungraded > 0 && noGrade === undefined) {
    stage.warnings.push(
      `In finished courses, no final grade and so no outcome is known for ${countOf(ungraded, 'enrollment')}. If that means failing, add "noGrade: fail" to the mapping.`,
    );
  }
}

async function refuseDisagreement(stage: Stage): Promise<void> {
  const conflict = (
    await stage.rows<{ file: number; rows: number[] }>(`
      SELECT file, min(row, 2) AS rows FROM standings GROUP BY file, course, learner
      HAVING count(DISTINCT outcome) > 1 OR count(DISTINCT grade) > 1 ORDER BY ALL LIMIT 1`)
  ).at(0);
  if (!conflict) return;
  throw new UserError(
    'BAD_DATA',
    `Rows ${conflict.rows.join(' and ')} of ${stage.files[conflict.file].name} give one learner different results in one course. Keep the one that is right.`,
  );
}
