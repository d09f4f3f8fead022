// The verbs of the public vocabularies, which spell many of them alike.
import { type ActivityType, activityTypeOf } from '../../domain/activity-types.ts';
import { byWord, type Meaning } from '../statements/format.ts';
import { lastWordOf } from '../statements/meanings.ts';

/** The type of a course in a statement that Moodle's plugin marks as being about an enrollment. */
export const OF_ENROLLMENT = 'enrollment';

const VOCABULARIES =
  /^https?:\/\/(adlnet\.gov|w3id\.org\/xapi|activitystrea\.ms|id\.tincanapi\.com|xapi\.edlm)\//;

const OF_COURSES = byWord<Meaning>([
  ['registered enrolled join joined', { act: 'join' }],
  ['unregistered unenrolled leave left', { act: 'leave' }],
  ['passed mastered', { act: 'pass' }],
  ['failed', { act: 'fail' }],
]);

/** Of anything else, they are a break in a sitting. */
const OF_ENROLLMENTS = byWord<Meaning>([
  ['suspended', { act: 'leave' }],
  ['resumed', { act: 'return' }],
]);

const OF_VIDEOS = byWord<Meaning['act']>([
  ['played play resumed', 'play'],
  ['paused terminated', 'pause'],
  ['seeked', 'seek'],
]);

/** What is done to an object of any kind. `use` takes the object's kind. */
const DEEDS = byWord<'use' | 'submit' | 'write' | 'mark' | 'visit'>([
  [
    `viewed view experienced accessed access read watched watch listened opened open launched initialized interacted
    progressed played play paused seeked resumed suspended terminated exited attempted start started attended join joined
    leave downloaded download previewed bookmarked subscribed unsubscribed liked voted-up voted-down create created`,
    'use',
  ],
  ['answered responded submit submitted completed complete', 'submit'],
  ['posted replied commented', 'write'],
  ['scored passed failed mastered graded evaluated earned', 'mark'],
  ['login logout logged-in logged-out loggedin loggedout searched search navigated', 'visit'],
]);

const KINDS_OF_TYPES = byWord<ActivityType>([
  ['course lms section', 'navigation'],
  ['cmi.interaction interaction attempt objective', 'quiz'],
  ['submission', 'assignment'],
  ['forum-reply comment post', 'forum'],
]);

export function meaningOf(verb: string, type: string): Meaning | null {
  if (!VOCABULARIES.test(verb)) return null;
  const word = lastWordOf(verb).toLowerCase();
  const standing =
    type === OF_ENROLLMENT
      ? (OF_ENROLLMENTS.get(word) ?? OF_COURSES.get(word))
      : /[/#]course$/.test(type) && OF_COURSES.get(word);
  if (standing) return standing;

  const typeWord = lastWordOf(type).toLowerCase();
  const kind = verb.includes('/xapi/video/')
    ? 'video'
    : (KINDS_OF_TYPES.get(typeWord) ?? activityTypeOf(typeWord));
  const deed = DEEDS.get(word);
  if (!deed) return null;
  if (deed === 'mark') return {};
  if (deed === 'visit') return { kind: 'navigation' };
  if (deed === 'write' || (kind === 'forum' && word.startsWith('create')))
    return { kind: 'post', resourceKind: 'forum', act: 'post' };
  if (kind === 'video') return { kind, act: OF_VIDEOS.get(word) };
  const isWork = kind === 'quiz' || kind === 'assignment' || !word.startsWith('complete');
  if (deed === 'submit' && isWork) return { kind: 'submission', resourceKind: kind ?? 'quiz' };
  return { kind: kind ?? 'content' };
}
