// Open edX's tracking logs, in their old and new shapes. docs/open-edx.md says what they become.
import { literal } from '../sql.ts';
import { actorOf, numberOf, percentOf } from '../statements/format.ts';
import { sourceOf } from '../statements/source.ts';
import { ECHOES, meaningOf, PAGE } from './events.ts';
import { isTable, loadTable } from './tables.ts';

/** What is read of `event`, which may be an object, JSON inside a string, a form or a list. */
const DETAILS = [
  ...[
    'id',
    'user_id',
    'username',
    'course_id',
    'problem_id',
    'discussion/id',
    'response/id',
    'user_course_roles',
  ],
  ...[
    'user_forums_roles',
    'currentTime',
    'current_time',
    'old_time',
    'new_time',
    'duration',
    'grade',
    'max_grade',
  ],
  ...[
    'weighted_earned',
    'weighted_possible',
    'percent_grade',
    'letter_grade',
    'anonymous',
    'anonymous_to_peers',
  ],
];
const detail = (name: string) => `nullif(details[${DETAILS.indexOf(name) + 1}], '')`;

const COURSE_IN_PATH = String.raw`'/courses/((?:course|ccx)-v1:[^/?#]+|[^/:?#]+/[^/?#]+/[^/?#]+)'`;
const courseIn = (path: string) =>
  `nullif(replace(replace(regexp_extract(${path}, ${COURSE_IN_PATH}, 1), '%2B', '+'), '%3A', ':'), '')`;
/** Requests that a page makes by itself, and those whose deed has an event of its own. */
const BACKGROUND = String.raw`'/handler(_noauth)?/|/modx/|/(api|jsi18n|asset|static|c4x|heartbeat)\b|/inline/?$|/discussion/(threads|comments|upload)|/threads/create|/(xqueue|instructor_task_status)'`;
const userId = (text: string) =>
  `CASE WHEN try_cast(${text} AS BIGINT) > 0 THEN try_cast(${text} AS BIGINT)::VARCHAR END`;

export const openEdx = sourceOf({
  description: "Open edX's tracking logs, profiles and grades",
  signs: [
    /"(event_type|name)"\s*:/,
    /"(event|data)"\s*:/,
    // The other formats may name a course_id among their extensions.
    /"event_source"\s*:|^(?![^]*"(eventTime|verb)"\s*:)(?=[^]*"context"\s*:\s*\{)[^]*"course_id"\s*:/,
  ],
  fields: {
    name: '/name',
    eventType: '/event_type',
    time: '/time',
    timestamp: '/timestamp',
    event: '/event',
    data: '/data',
    page: '/page',
    outerName: '/username',
    innerName: '/context/username',
    outerSource: '/event_source',
    innerSource: '/context/event_source',
    contextUser: '/context/user_id',
    contextCourse: '/context/course_id',
    module: '/context/module/usage_key',
    moduleName: '/context/module/display_name',
  },
  steps: [
    {
      verb: 'coalesce(name, eventType)',
      payload: 'coalesce(event, data)',
      source: 'coalesce(outerSource, innerSource)',
    },
    {
      isPage: `coalesce(starts_with(verb, '/'), false)`,
      details: `CASE WHEN starts_with(payload, '{') AND NOT starts_with(verb, '/')
        THEN try(json_extract_string(payload, [${DETAILS.map((name) => literal(`/${name}`)).join(', ')}])) END`,
      // The person who is logged in may be a teacher, who enrolls or grades someone else.
      isAboutAnother: `CASE WHEN starts_with(verb, 'edx.')
        THEN regexp_matches(verb, '^edx\\.(course\\.(enrollment|grade)|grades|certificate)\\.') END`,
    },
    {
      person: `CASE WHEN isAboutAnother AND coalesce(${detail('user_id')}, ${detail('username')}) IS NOT NULL
        THEN ${actorOf({ id: userId(detail('user_id')), alias: detail('username') })}
        ELSE ${actorOf({ id: userId('contextUser'), alias: `nullif(nullif(trim(coalesce(outerName, innerName)), ''), 'anonymous')` })} END`,
      course: `coalesce(CASE WHEN isAboutAnother THEN ${detail('course_id')} END, contextCourse, ${detail('course_id')},
        ${courseIn('if(isPage, verb, page)')})`,
      isVideo: `contains(verb, 'video') OR contains(verb, 'transcript')`,
      isForum: `starts_with(verb, 'edx.forum.')`,
      isTeaching: `contains(verb, '/instructor/api/') OR starts_with(verb, 'edx.instructor.')`,
    },
  ],
  columns: {
    time: 'coalesce(time, timestamp)',
    course: 'course',
    actor: 'person',
    isStaff: `isTeaching OR regexp_matches(${detail('user_course_roles')}, '"(staff|limited_staff|instructor)"')
      OR regexp_matches(${detail('user_forums_roles')}, '"(Administrator|Moderator)"')`,
    // A path may hold a name or a search, so only the part of the course that it lies in is kept.
    verb: `if(isPage, '${PAGE}', verb)`,
    type: `CASE WHEN isPage THEN if(isTeaching, 'instructor', regexp_extract(verb, '/(courseware|discussion|wiki|course_wiki|pdfbook|book)\\b', 1))
      WHEN verb = 'edx.grades.course.grade_calculated' THEN if(${detail('letter_grade')} IS NULL, 'fail', 'pass') END`,
    object: `CASE WHEN isPage THEN nullif(regexp_extract(verb, '/courseware/[^/]+/([^/?]+)', 1), '')
      WHEN isVideo THEN regexp_replace(${detail('id')}, '^i4x-.*-video-|^block-v1:.*block@', '')
      WHEN isForum THEN if(contains(verb, '.thread.'), ${detail('id')}, ${detail('discussion/id')})
      ELSE coalesce(${detail('problem_id')}, module, CASE WHEN regexp_matches(${detail('id')}, '^(i4x|block-v1):') THEN ${detail('id')} END) END`,
    objectName: 'moduleName',
    duration: numberOf(detail('duration')),
    position: numberOf(`coalesce(${['old_time', 'currentTime', 'current_time'].map(detail).join(', ')})`),
    target: numberOf(detail('new_time')),
    score: `CASE WHEN verb IN ('problem_check', 'save_problem_check') THEN ${percentOf(numberOf(detail('grade')), numberOf(detail('max_grade')))}
      WHEN verb = 'edx.grades.problem.submitted' THEN ${percentOf(numberOf(detail('weighted_earned')), numberOf(detail('weighted_possible')))}
      WHEN verb = 'edx.grades.course.grade_calculated' THEN ${percentOf(numberOf(detail('percent_grade')), '1')} END`,
    assessment: detail('problem_id'),
    // A tie would tell who wrote an anonymous post.
    post: `CASE WHEN isForum AND 'true' NOT IN (concat(${detail('anonymous')}), concat(${detail('anonymous_to_peers')})) THEN ${detail('id')} END`,
    repliesTo: `CASE WHEN isForum THEN coalesce(${detail('response/id')}, ${detail('discussion/id')}) END`,
  },
  leftOut: {
    'nobody was logged in': 'verb IS NOT NULL AND person IS NULL',
    'it happened outside any course': 'verb IS NOT NULL AND course IS NULL',
    'a page requested it in the background': `isPage AND NOT isTeaching AND regexp_matches(verb, ${BACKGROUND})`,
    'the server logs the same act': `verb IN (${ECHOES.map(literal).join(', ')}) OR verb = 'problem_check' AND source IN ('browser', 'mobile')`,
  },
  faults: { 'it has no event_type or name': 'verb IS NULL' },
  meaningOf,
  tables: { includes: isTable, load: loadTable },
});
