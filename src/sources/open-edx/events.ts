// What Open edX's events amount to.
import { byWord, type Meaning } from '../statements/format.ts';

/** The verb of a request for a page, whose `event_type` is its path. */
export const PAGE = '/';

/** What a browser says of an act that the server logs too. So does its `problem_check`. */
export const ECHOES = ['problem_graded', 'problem_save', 'problem_reset', 'problem_show'];

const NO_ACTIVITY: Meaning = {};

const EVENTS = byWord<Meaning>([
  ['play_video edx.video.played', { kind: 'video', act: 'play' }],
  ['pause_video stop_video edx.video.paused edx.video.stopped', { kind: 'video', act: 'pause' }],
  ['seek_video edx.video.position.changed', { kind: 'video', act: 'seek' }],
  [
    'load_video complete_video speed_change_video show_transcript hide_transcript video_show_cc_menu video_hide_cc_menu',
    { kind: 'video' },
  ],
  ['problem_check save_problem_check', { kind: 'submission', resourceKind: 'quiz' }],
  [
    'showanswer show_answer reset_problem reset_problem_fail save_problem_success save_problem_fail problem_check_fail',
    { kind: 'quiz' },
  ],
  ['openassessmentblock.create_submission', { kind: 'submission', resourceKind: 'assignment' }],
  [
    'edx.forum.thread.created edx.forum.response.created edx.forum.comment.created',
    { kind: 'post', resourceKind: 'forum', act: 'post' },
  ],
  ['seq_goto seq_next seq_prev page_close', { kind: 'navigation' }],
  ['book', { kind: 'content' }],
  ['edx.course.enrollment.activated', { act: 'join' }],
  ['edx.course.enrollment.deactivated', { act: 'leave' }],
  ['edx.course.grade.now_passed edx.course.grade.passed.first_time', { act: 'pass' }],
  ['edx.course.grade.now_failed', { act: 'fail' }],
  ['edx.course.enrollment.mode_changed edx.problem.completed problem_rescore', NO_ACTIVITY],
]);

const FAMILIES: [RegExp, Meaning][] = [
  [/^edx\.video\./, { kind: 'video' }],
  [/^edx\.forum\./, { kind: 'forum' }],
  [/^edx\.(problem\.hint|special_exam|drag_and_drop_v2)\./, { kind: 'quiz' }],
  [/^openassessment(block)?\./, { kind: 'assignment' }],
  [/^edx\.(ui\.lms|bookmark)\./, { kind: 'navigation' }],
  [/^textbook\.pdf\./, { kind: 'content' }],
  [/^edx\.(grades|completion|certificate|cohort|instructor)\./, NO_ACTIVITY],
];

const PAGES = byWord<Meaning>([
  ['courseware book pdfbook', { kind: 'content' }],
  ['discussion', { kind: 'forum' }],
  ['wiki course_wiki', { kind: 'wiki' }],
  ['instructor', NO_ACTIVITY],
]);

/** `type` is the part of the course that a page lies in, or whether a grade passes. */
export function meaningOf(verb: string, type: string): Meaning | null {
  if (verb === PAGE) return PAGES.get(type) ?? { kind: 'navigation' };
  if (type === 'pass' || type === 'fail') return { act: type };
  return EVENTS.get(verb) ?? FAMILIES.find(([family]) => family.test(verb))?.[1] ?? null;
}
