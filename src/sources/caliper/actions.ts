// The actions of Caliper's profiles.
import { type ActivityType, activityTypeOf } from '../../domain/activity-types.ts';
import { byWord, type Meaning } from '../statements/format.ts';

const PLAYER = byWord<Meaning['act']>([
  ['Started Resumed Restarted', 'play'],
  ['Paused Ended', 'pause'],
  ['JumpedTo ForwardedTo Rewound', 'seek'],
]);

/** `use` takes the kind of its event or its object. */
const DEEDS = byWord<'use' | 'submit' | 'write' | 'teach' | 'visit'>([
  [
    `Viewed NavigatedTo Used Launched Retrieved Downloaded Started Paused Resumed Restarted Reset Skipped Reviewed Ended
    JumpedTo ForwardedTo Rewound ChangedResolution ChangedSize ChangedSpeed ChangedVolume Muted Unmuted OpenedPopout
    ClosedPopout EnteredFullScreen ExitedFullScreen EnabledClosedCaptioning DisabledClosedCaptioning Bookmarked
    Highlighted Shared Tagged Subscribed Unsubscribed MarkedAsRead MarkedAsUnread`,
    'use',
  ],
  ['Submitted Completed', 'submit'],
  ['Posted Commented', 'write'],
  ['Graded Activated Deactivated TimedOut', 'teach'],
  ['LoggedIn LoggedOut Searched', 'visit'],
]);

const KINDS = byWord<ActivityType>([
  ['MediaEvent', 'video'],
  ['AssessmentEvent AssessmentItemEvent', 'quiz'],
  ['AssignableEvent AssignableDigitalResource', 'assignment'],
  ['ForumEvent ThreadEvent MessageEvent', 'forum'],
  ['CourseSection CourseOffering', 'navigation'],
]);

/** `type` is the event's, its object's, and a membership's status, with spaces between. */
export function meaningOf(action: string, type: string): Meaning | null {
  const [event = '', object = '', status] = type.split(' ');
  if (object === 'Membership') {
    if (['Deleted', 'Removed', 'Deactivated'].includes(action) || status === 'Inactive')
      return { act: 'leave' };
    return ['Created', 'Added', 'Activated'].includes(action) ? { act: 'join' } : {};
  }
  const kind = KINDS.get(event) ?? KINDS.get(object) ?? activityTypeOf(object);
  const deed = action === 'Created' && kind === 'forum' ? 'write' : DEEDS.get(action);
  if (!deed) return null;
  if (deed === 'teach') return {};
  if (deed === 'visit') return { kind: 'navigation' };
  if (deed === 'write') return { kind: 'post', resourceKind: 'forum', act: 'post' };
  if (kind === 'video') return { kind, act: PLAYER.get(action) };
  if (deed === 'submit') return { kind: 'submission', resourceKind: kind ?? 'assignment' };
  return { kind: kind ?? (action === 'NavigatedTo' && !object ? 'navigation' : 'content') };
}
