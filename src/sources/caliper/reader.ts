// Caliper 1.1 events, alone or in envelopes. docs/caliper.md says what they become.
import { actorOf, numberOf, percentOf, secondsOf } from '../statements/format.ts';
import { sourceOf } from '../statements/source.ts';
import { meaningOf } from './actions.ts';

/** Each may be described in place, or be given by its IRI alone. */
const ENTITIES = {
  actor: '/actor',
  object: '/object',
  group: '/group',
  organization: '/membership/organization',
  parentGroup: '/group/subOrganizationOf',
  assignee: '/object/assignee',
  assignable: '/object/assignable',
  member: '/object/member',
  joined: '/object/organization',
  whole: '/object/isPartOf',
  replyTo: '/object/replyTo',
};

export const caliper = sourceOf({
  description: 'Caliper events',
  container: 'data',
  signs: [/"eventTime"\s*:|imsglobal\.org\\?\/ctx\\?\/caliper/],
  fields: {
    ...Object.fromEntries(
      Object.entries(ENTITIES).flatMap(([name, pointer]) => [
        [`${name}Text`, pointer],
        [`${name}Iri`, `${pointer}/id`],
      ]),
    ),
    id: '/id',
    eventType: '/type',
    time: '/eventTime',
    actionIri: '/action',
    actorType: '/actor/type',
    actorName: '/actor/name',
    objectType: '/object/type',
    objectName: '/object/name',
    length: '/object/duration',
    currentTime: '/target/currentTime',
    groupType: '/group/type',
    groupName: '/group/name',
    courseNumber: '/group/courseNumber',
    ownRoles: '/membership/roles',
    memberRoles: '/object/roles',
    memberStatus: '/object/status',
    spent: '/generated/duration',
    scoreGiven: '/generated/scoreGiven',
    maxScore: '/generated/maxScore',
  },
  steps: [
    {
      ...Object.fromEntries(
        Object.keys(ENTITIES).map((name) => [
          `${name}Id`,
          `coalesce(${name}Iri, CASE WHEN NOT starts_with(${name}Text, '{') THEN ${name}Text END)`,
        ]),
      ),
      action: `if(starts_with(actionIri, 'http'), regexp_replace(actionIri, '^https?://purl\\.imsglobal\\.org/.*[/#]', ''), actionIri)`,
    },
    { isGrading: `action = 'Graded'`, isMembership: `coalesce(objectType = 'Membership', false)` },
    {
      subject: 'CASE WHEN isGrading THEN assigneeId WHEN isMembership THEN memberId ELSE actorId END',
      roles: 'CASE WHEN isMembership THEN memberRoles WHEN NOT isGrading THEN ownRoles END',
      // An attempt or a message is one learner's own, and what it belongs to is everyone's.
      shared: `CASE WHEN objectType = 'Attempt' THEN assignableId WHEN objectType = 'Message' THEN wholeId
        WHEN eventType = 'SessionEvent' OR objectType IN ('Person', 'Session', 'Membership', 'CourseSection', 'CourseOffering') THEN NULL
        ELSE objectId END`,
    },
  ],
  columns: {
    id: 'id',
    time: 'time',
    course: `coalesce(joinedId, if(groupType = 'Group', parentGroupId, groupId), organizationId)`,
    courseName: `CASE WHEN groupType <> 'Group' THEN coalesce(groupName, courseNumber) END`,
    actor: actorOf({ id: 'subject' }),
    actorName: 'CASE WHEN subject = actorId THEN actorName END',
    isStaff: `regexp_matches(roles, 'Instructor|Administrator|TeachingAssistant|ContentDeveloper|Manager|Mentor') AND NOT contains(roles, 'Learner"')`,
    verb: 'action',
    type: `concat_ws(' ', eventType, objectType, CASE WHEN isMembership THEN memberStatus END)`,
    object: 'shared',
    objectName: `CASE WHEN shared = objectId AND action NOT IN ('Created', 'Modified', 'Uploaded') THEN objectName END`,
    seconds: `CASE WHEN eventType = 'AssessmentEvent' AND action = 'Submitted' THEN ${secondsOf('spent')} END`,
    duration: `CASE WHEN eventType = 'MediaEvent' THEN ${secondsOf('length')} END`,
    // A jump says where it went, and not where it came from.
    position: `CASE WHEN action NOT IN ('JumpedTo', 'ForwardedTo', 'Rewound') THEN ${secondsOf('currentTime')} END`,
    target: `CASE WHEN action IN ('JumpedTo', 'ForwardedTo', 'Rewound') THEN ${secondsOf('currentTime')} END`,
    score: `CASE WHEN isGrading THEN coalesce(${percentOf(numberOf('scoreGiven'), numberOf('maxScore'))}, ${numberOf('scoreGiven')}) END`,
    assessment: 'CASE WHEN isGrading THEN assignableId END',
    post: `CASE WHEN action IN ('Posted', 'Created') THEN objectId END`,
    repliesTo: `CASE WHEN action = 'Posted' THEN coalesce(replyToId, wholeId) END`,
  },
  leftOut: {
    'it describes an entity, and is no event': `action IS NULL AND time IS NULL AND eventType NOT LIKE '%Event'`,
    'its actor is not a person': `actorType <> 'Person' AND NOT isGrading AND NOT isMembership`,
    'it does not say whose work was graded': 'isGrading AND assigneeId IS NULL',
  },
  faults: {
    'it has no action': 'action IS NULL',
    'it has no actor': 'subject IS NULL',
    'it has no object': 'objectText IS NULL',
  },
  meaningOf,
});
