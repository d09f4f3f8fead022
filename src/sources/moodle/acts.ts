// What a row of a log says that someone did. The Logs download says it in an English sentence, and the logstore in
// the name of a PHP class.
import { literal } from '../sql.ts';

export type Act =
  /** Anything that a learner may do and that has no act of its own. */
  | 'view'
  | 'submit'
  /** Hands in a quiz, which Moodle then grades itself. */
  | 'attempt'
  | 'begin discussion'
  | 'reply'
  /** Grades the affected user's work in a module. */
  | 'grade work'
  /** Changes the affected user's grade for a grade item. */
  | 'grade item'
  | 'name item'
  /** Only a teacher can. */
  | 'teach'
  /** Moodle logs it by itself, or under the name of whoever happened to set it off. */
  | 'upkeep';

/** The first match wins, and what none matches is a `view`. */
type Rules = [Act, RegExp][];

const DESCRIPTIONS: Rules = [
  ['view', /' viewed the (course with|'\w+' activity)/],
  ['name item', /(created|updated) a grade item/],
  ['grade item', /updated the grade with id/],
  ['grade work', /has graded the submission|manually graded the question/],
  [
    'teach',
    /viewed the grading (table|form)|' (created|updated|deleted) (the '\w+' activity|section number|a backup)|viewed the (log|grader) report|^User viewed the list of submissions|^User with id \d+ (added|updated|deleted|took) /,
  ],
  [
    'upkeep',
    /updated the completion state|enrol(led|ment)|assigned the role|(to|from) the group with|deleted the grade|' (created|updated|deleted) the event|sent to Turnitin|completed the course/,
  ],
  ['attempt', /has submitted the attempt/],
  ['submit', /has submitted the submission|^User added submission/],
  ['begin discussion', /has created the discussion/],
  ['reply', /has created the post/],
];

const EVENT_NAMES: Rules = [
  ['name item', /grade_item_(created|updated)$/],
  ['grade item', /user_graded$/],
  ['grade work', /(submission|question_manually)_graded$/],
  [
    'teach',
    /grading_(table|form)_viewed$|course_(module|section|backup)_(created|updated|deleted)$|^.report_log|^.gradereport_grader|attendance_taken$|session_(added|updated|deleted)$/,
  ],
  [
    'upkeep',
    /completion_updated$|enrol|role_(un)?assigned$|group_member_|grade_deleted$|calendar_event_|course_completed$|badge_(awarded|revoked)$/,
  ],
  ['attempt', /attempt_submitted$/],
  ['submit', /assessable_submitted$|add_submission$/],
  ['begin discussion', /discussion_created$/],
  ['reply', /post_created$/],
];

export const actOfDescription = (text: string) => actOf(DESCRIPTIONS, text);
export const actOfEventName = (text: string) => actOf(EVENT_NAMES, text);

function actOf(rules: Rules, text: string): string {
  const cases = rules.map(
    ([act, { source }]) => `WHEN regexp_matches(${text}, ${literal(source)}) THEN '${act}'`,
  );
  return `CASE ${cases.join(' ')} ELSE 'view' END`;
}

/** SQL for what the first group of `pattern` finds, or NULL. */
export function found(text: string, pattern: RegExp): string {
  return `nullif(regexp_extract(${text}, ${literal(pattern.source)}, 1), '')`;
}
