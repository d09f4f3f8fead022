// xAPI 1.0.3 statements, with the video profile. docs/xapi.md says what they become.
import { actorOf, endsIn, numberOf, percentOf, secondsOf } from '../statements/format.ts';
import { sourceOf } from '../statements/source.ts';
import { meaningOf, OF_ENROLLMENT } from './verbs.ts';

const VOIDED = 'http://adlnet.gov/expapi/verbs/voided';
const VIDEO = 'https:~1~1w3id.org~1xapi~1video~1extensions~1';
const MOODLE = 'https:~1~1xapi.edlm~1profiles~1edlm-lms~1concepts~1context-extensions~1';
const VIDEO_FIELDS = {
  at: 'time',
  from: 'time-from',
  to: 'time-to',
  played: 'played-segments',
  length: 'length',
  session: 'session-id',
};
const ACTIVITIES = `'[{"id": "VARCHAR", "definition": {"type": "VARCHAR", "name": "JSON"}}]'`;

const COURSES = '/course #course';
const THREADS = 'discussion thread topic';
/** What a course's authors name. A learner may have named anything else, such as a file or a date in a calendar. */
const MATERIALS = `video audio media assessment quiz assignment lesson module book chapter /page content-page resource
  slide slide-deck content-object`;

const agentFields = (name: string, pointer: string) => ({
  [`${name}Account`]: `${pointer}/account/name`,
  [`${name}Site`]: `${pointer}/account/homePage`,
  [`${name}Mbox`]: `${pointer}/mbox`,
  [`${name}Sum`]: `${pointer}/mbox_sha1sum`,
  [`${name}Openid`]: `${pointer}/openid`,
});

const agent = (name: string) =>
  actorOf({
    id: `CASE WHEN regexp_matches(${name}Account, '\\S') THEN ${name}Account END`,
    site: `${name}Site`,
    email: `nullif(trim(regexp_replace(${name}Mbox, '(?i)^mailto:', '')), '')`,
    alias: `coalesce(lower(${name}Sum), ${name}Openid)`,
  });

/** A player may put an extension in the result or in the context. */
const video = (name: keyof typeof VIDEO_FIELDS) => `coalesce(${name}InResult, ${name}InContext)`;
/** Before version 1.0 a single activity stood in place of a list. */
const listed = (json: string) =>
  `from_json(if(starts_with(${json}, '{'), '[' || ${json} || ']', if(starts_with(${json}, '['), ${json}, NULL)), ${ACTIVITIES})`;
const inAnyLanguage = (names: string) =>
  `CASE WHEN starts_with(${names}, '{') THEN json_extract_string(${names}, '$.*')[1] END`;
const parentOfType = (types: string) =>
  `[each FOR each IN parents IF ${endsIn('each.definition.type', types)}][1]`;

export const xapi = sourceOf({
  description: 'xAPI statements',
  container: 'statements',
  signs: [/"actor"\s*:\s*\{/, /"verb"\s*:\s*\{/],
  fields: {
    id: '/id',
    timestamp: '/timestamp',
    stored: '/stored',
    ...agentFields('actor', '/actor'),
    ...agentFields('instructor', '/context/instructor'),
    actorType: '/actor/objectType',
    actorName: '/actor/name',
    verb: '/verb/id',
    object: '/object/id',
    objectType: '/object/objectType',
    type: '/object/definition/type',
    names: '/object/definition/name',
    parent: '/context/contextActivities/parent',
    grouping: '/context/contextActivities/grouping',
    registration: '/context/registration',
    enrollment: `/context/extensions/${MOODLE}enrolment-type`,
    spent: '/result/duration',
    ...Object.fromEntries(
      ['raw', 'min', 'max', 'scaled'].map((part) => [`${part}Score`, `/result/score/${part}`]),
    ),
    ...Object.fromEntries(
      Object.entries(VIDEO_FIELDS).flatMap(([name, extension]) => [
        [`${name}InResult`, `/result/extensions/${VIDEO}${extension}`],
        [`${name}InContext`, `/context/extensions/${VIDEO}${extension}`],
      ]),
    ),
  },
  steps: [
    {
      parents: `if("grouping" IS NULL, ${listed('parent')}, list_concat(${listed('parent')}, ${listed('"grouping"')}))`,
      isActivity: `coalesce(objectType, 'Activity') = 'Activity'`,
      hasCourseType: `coalesce(${endsIn('type', COURSES)}, false)`,
      isReply: endsIn('verb', 'posted replied commented'),
      // Its object is then what is answered, and not the answer.
      isOnThread: `${endsIn('verb', 'replied commented')} AND ${endsIn('type', THREADS)}`,
      person: agent('actor'),
      lowest: `coalesce(${numberOf('minScore')}, 0)`,
    },
    { ofCourse: parentOfType(COURSES) },
    // A package inside a course calls itself a course too.
    { isCourse: 'hasCourseType AND coalesce(ofCourse.id = object, true)' },
    {
      // An attempt or a post is one learner's own, and what it belongs to is everyone's.
      shared: `CASE WHEN ${endsIn('type', 'attempt submission session reply comment note message #slot')} THEN
        [each.id FOR each IN parents IF NOT ${endsIn('concat(each.definition.type)', `attempt review ${COURSES}`)}][1]
        WHEN isActivity AND NOT isCourse AND NOT ends_with(concat(type), 'profile') THEN object END`,
    },
  ],
  columns: {
    id: 'id',
    voids: `CASE WHEN verb = '${VOIDED}' THEN object END`,
    time: 'coalesce(timestamp, stored)',
    course: `CASE WHEN isCourse THEN object ELSE coalesce(ofCourse.id,
      [each.id FOR each IN parents IF each.definition.type IS NULL AND regexp_matches(each.id, '(?i)course')][-1]) END`,
    courseName: inAnyLanguage('if(isCourse, names, ofCourse.definition.name::VARCHAR)'),
    actor: 'person',
    actorName: 'actorName',
    instructor: agent('instructor'),
    verb: 'verb',
    type: `CASE WHEN NOT hasCourseType THEN type WHEN NOT isCourse THEN 'module'
      WHEN enrollment IS NOT NULL THEN '${OF_ENROLLMENT}' ELSE type END`,
    object: 'shared',
    objectName: `CASE WHEN names IS NOT NULL AND shared = object AND ${endsIn('type', `${MATERIALS} ${COURSES}`)}
      THEN ${inAnyLanguage('names')} END`,
    seconds: `CASE WHEN NOT isCourse THEN ${secondsOf('spent')} END`,
    duration: numberOf(video('length')),
    position: numberOf(`coalesce(${video('from')}, ${video('at')})`),
    target: numberOf(video('to')),
    segments: video('played'),
    viewing: `coalesce(registration, ${video('session')})`,
    isResumable: `registration IS NOT NULL OR ${video('session')} IS NULL`,
    // Some platforms scale from -1 to 1, so the raw score comes first.
    score: `CASE WHEN coalesce(rawScore, scaledScore) IS NOT NULL THEN coalesce(${percentOf(`${numberOf('rawScore')} - lowest`, `${numberOf('maxScore')} - lowest`)},
      round(100 * ${numberOf('scaledScore')}, 6), ${numberOf('rawScore')}) END`,
    assessment: `CASE WHEN ends_with(type, '#slot') THEN NULL WHEN coalesce(rawScore, scaledScore) IS NOT NULL THEN shared END`,
    post: `CASE WHEN isOnThread THEN 'reply to ' || object WHEN isReply OR ${endsIn('verb', 'create created')} THEN object END`,
    repliesTo: `CASE WHEN isReply THEN coalesce(
      ${parentOfType(`reply comment post message ${THREADS}`)}.id,
      CASE WHEN isOnThread THEN object END) END`,
  },
  leftOut: {
    'its actor is a group': `actorType = 'Group' AND verb <> '${VOIDED}'`,
    // Moodle's plugin files everyone's anonymous answers under this one name.
    'its actor is anonymous': `actorAccount = 'anonymous' AND verb <> '${VOIDED}'`,
  },
  faults: {
    'it has no verb': 'verb IS NULL',
    'it voids no statement': `verb = '${VOIDED}' AND object IS NULL`,
    'its actor has no account, mbox, mbox_sha1sum or openid': `person IS NULL AND verb <> '${VOIDED}'`,
    'it has no object': 'object IS NULL AND isActivity',
  },
  meaningOf,
});
