// From the working tables to the shared ones: runs, then people, then time, and then what happened.
import { UserError } from '../../domain/errors.ts';
import type { StoredDataset } from '../../domain/stored-dataset.ts';
import type { CourseSettings } from '../mapping.ts';
import type { ReadContext } from '../source.ts';
import type { Stage } from '../stage.ts';
import { addAttributes, addEvents, addTies, leaveOutUntimely } from './activity.ts';
import { type Calendar, endDayOf, type Run } from './calendar.ts';
import { Directory } from './directory.ts';
import { draftCourses, draftOverrides } from './drafts.ts';
import type { Override } from './linking.ts';
import { addMarks } from './marks.ts';
import type { Memory } from './memory.ts';
import { warnOfMissingResults, whatMoodleLacks, whyNoActivity } from './missing.ts';
import { observe } from './observation.ts';
import {
  leaveOutOtherRuns,
  noteWhoTookPart,
  refuseLaterGradebooks,
  refuseOtherRosters,
} from './other-runs.ts';
import { addEnrollments } from './outcomes.ts';
import { identifyPeople } from './people.ts';
import { placeByEnrollment, placeInRuns } from './placing.ts';
import { chooseRosters, touchedRuns } from './rosters.ts';
import { markStaff } from './staff.ts';

interface Assembly {
  calendar: Calendar;
  /** It is brought up to date. */
  memory: Memory;
  overrides: Override[];
  /** Is told the courses of a draft of the mapping, if one is wanted. */
  onCourses(courses: CourseSettings[]): void;
}

export async function assemble(stage: Stage, context: ReadContext, assembly: Assembly): Promise<void> {
  const { stored, mapping, secret, drafts } = context;
  const { calendar, memory } = assembly;
  await stage.run('CREATE TABLE gradebooks AS SELECT DISTINCT file FROM standings WHERE isTotal');
  const unclear = await placeInRuns(stage, calendar);
  if (drafts) assembly.onCourses(await draftCourses(stage, calendar));
  refuseIfLacking([...unclear, ...(await whatMoodleLacks(stage, calendar, mapping))]);
  await leaveOutOtherRuns(stage, calendar.runs);
  await markStaff(stage, memory, secret);
  await chooseRosters(stage, calendar);

  const rosters = await stored.rosters();
  const enrolled = rosters.flatMap(({ course, learners }) =>
    learners.map((learner) => ({ course, learner })),
  );
  await stage.load('enrolled', { course: 'VARCHAR', learner: 'VARCHAR' }, enrolled);
  await stage.run('CREATE TABLE stored_learners AS FROM enrolled');
  const directory = new Directory(secret, new Set(enrolled.map(({ learner }) => learner)), memory.clues);
  const overrides = assembly.overrides.flatMap((override) => {
    const keys = override.course === null ? [null] : calendar.runsOf(override.course).map(({ key }) => key);
    return keys.map((course) => ({ ...override, course }));
  });
  await noteWhoTookPart(stage);
  const unlinked = await identifyPeople(stage, directory, overrides, mapping);
  if (drafts && unlinked.length > 0) drafts.overrides = draftOverrides(unlinked);
  await refuseLaterGradebooks(stage);
  await refuseOtherRosters(stage);
  await loadRuns(
    stage,
    calendar.runs.map((run) => ({ ...run, endDay: endDayOf(run) })),
  );
  await placeByEnrollment(stage);

  const touched = await touchedRuns(stage);
  const hasNewDates = (run: Run) =>
    ![undefined, endDayOf(run)].includes(calendar.storedCourse(run)?.end) && endDayOf(run) !== null;
  const runs = await observe(
    stage,
    calendar,
    calendar.runs.filter((run) => touched.has(run.key) || hasNewDates(run)),
  );
  await loadRuns(
    stage,
    runs.map((run) => ({ ...run, passMark: run.passMark ?? mapping.passMark })),
  );
  // By now every row has its course, and every run its start.
  await leaveOutOtherRuns(stage, runs);
  await leaveOutUntimely(stage);
  refuseIfLacking(await whyNoActivity(stage));
  if (runs.length === 0 && stored.courses.length === 0)
    refuseIfLacking(['The files name no learner in a course. Add a roster, a gradebook or a log.']);

  await stage.insert(
    'courses',
    'SELECT key, name, start::VARCHAR AS start, endDay AS "end", observedUntil, 0 AS file, 0 AS row FROM runs',
  );
  await loadStored(
    stage,
    stored,
    runs.filter((run) => calendar.storedCourse(run)),
  );
  await addEnrollments(stage, mapping);
  await addMarks(stage, runs, memory, directory);
  await addEvents(stage);
  await addTies(stage, memory, directory);
  await addAttributes(stage);
  await warnOfMissingResults(stage, runs, stored.courses.length === 0);

  const learners = await stage.rows<{ learner: string }>('SELECT DISTINCT learner FROM enrolled');
  memory.clues = directory.clues(learners.map(({ learner }) => learner));
  memory.runs = calendar.runs.filter((run) => touched.has(run.key) || calendar.storedCourse(run));
}

function refuseIfLacking(sentences: string[]): void {
  if (sentences.length === 0) return;
  const help = sentences.some((sentence) => sentence.includes('mapping'))
    ? ' `learnergraph import PATH --dry-run` writes a draft of the mapping to complete.'
    : '';
  throw new UserError('BAD_DATA', `${sentences.join(' ')}${help}`);
}

async function loadRuns(stage: Stage, runs: object[]): Promise<void> {
  await stage.load(
    'runs',
    {
      key: 'VARCHAR',
      name: 'VARCHAR',
      start: 'DATE',
      endDay: 'INTEGER',
      observedUntil: 'INTEGER',
      hasEnded: 'BOOLEAN',
      passMark: 'DOUBLE',
    },
    runs,
  );
}

/** The withdrawals and the days of marks that earlier imports brought, and this one's files need not repeat. */
async function loadStored(stage: Stage, stored: StoredDataset, runs: Run[]): Promise<void> {
  const withdrawals = [];
  const marks = [];
  for (const { key: course } of runs) {
    for (const { learner, outcome, result, withdrawnDay, submissions } of (await stored.read(course))
      ?.enrollments ?? []) {
      const storedWithdrawal = result === 'withdrawn' ? outcome : null;
      if (withdrawnDay !== null || storedWithdrawal)
        withdrawals.push({ course, learner, storedDay: withdrawnDay, storedWithdrawal });
      for (const { assessment, day } of submissions) marks.push({ course, learner, assessment, day });
    }
  }
  const enrollment = { course: 'VARCHAR', learner: 'VARCHAR' };
  await stage.load(
    'stored_withdrawals',
    { ...enrollment, storedDay: 'INTEGER', storedWithdrawal: 'VARCHAR' },
    withdrawals,
  );
  await stage.load('stored_marks', { ...enrollment, assessment: 'VARCHAR', day: 'INTEGER' }, marks);
}
