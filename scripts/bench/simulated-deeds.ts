// What made-up learners do, and the same in the words of each event format.
import { MILLISECONDS_A_DAY } from '../../src/domain/calendar.ts';
import { Random } from '../../src/numeric/random.ts';

export interface Deed {
  /** Unique. A post is known by that of its deed. */
  id: number;
  act: 'read' | 'play' | 'pause' | 'answer' | 'begin' | 'reply';
  learner: number;
  course: number;
  /** Milliseconds since 1970. */
  time: number;
  /** The page, video or quiz, or the thread of a reply. */
  item: number;
  /** Seconds into the video, or a score out of 10. */
  value: number;
}

export interface Population {
  deeds: number;
  learners: number;
  courses: number;
  days: number;
  seed: number;
}

const START = Date.parse('2025-09-15');
const SITE = 'https://learn.example.edu';

export function* simulatedDeeds({ deeds, learners, courses, days, seed }: Population): Iterable<Deed> {
  const random = new Random(seed);
  const threads = new Map<number, number>();
  for (let id = 1; id <= deeds; id++) {
    const learner = 1000 + random.integer(learners);
    const course = learner % courses;
    const time = START + 1000 * Math.floor((id / (deeds + 1)) * ((days * MILLISECONDS_A_DAY) / 1000 - 300));
    const deed = { id, learner, course, time, item: 100 * course + random.integer(40), value: 0 };
    const [draw, thread] = [random.integer(100), threads.get(course)];
    if (draw < 25 && id < deeds) {
      const [from, length] = [random.integer(300), 5 + random.integer(120)];
      yield { ...deed, act: 'play', value: from };
      yield { ...deed, id: ++id, act: 'pause', time: time + 1000 * length, value: from + length };
    } else if (draw < 35) yield { ...deed, act: 'answer', value: random.integer(11) };
    else if (draw < 39 && thread !== undefined) yield { ...deed, act: 'reply', item: thread };
    else if (draw < 41) {
      threads.set(course, id);
      yield { ...deed, act: 'begin', item: id };
    } else yield { ...deed, act: 'read' };
  }
}

export function courseKeyOf(course: number): string {
  return `course-v1:Sim+C${course}+2025`;
}

export function uuidOf(id: number): string {
  return `00000000-0000-4000-8000-${id.toString(16).padStart(12, '0')}`;
}

export function asOpenEdx({ id, act, learner, course, time, item, value }: Deed): object[] {
  const line = (source: string, type: string, event: unknown) => ({
    username: `user${learner}`,
    event_source: source,
    event_type: type,
    time: new Date(time).toISOString().replace('Z', '000+00:00'),
    context: { course_id: courseKeyOf(course), org_id: 'Sim', user_id: learner },
    event,
    ip: '192.0.2.7',
    agent: 'Mozilla/5.0 (X11; Linux x86_64)',
    host: 'learn.example.edu',
  });
  switch (act) {
    case 'read':
      return [
        line(
          'server',
          `/courses/${courseKeyOf(course)}/courseware/week/page${item}/`,
          '{"POST": {}, "GET": {}}',
        ),
      ];
    case 'play':
    case 'pause':
      return [
        line(
          'browser',
          `${act}_video`,
          JSON.stringify({ id: `video${item}`, currentTime: value, duration: 600 }),
        ),
      ];
    case 'answer':
      return [line('server', 'problem_check', { problem_id: `quiz${item}`, grade: value, max_grade: 10 })];
    case 'begin':
      return [line('server', 'edx.forum.thread.created', { id: `post${id}`, body: 'Some words.' })];
    case 'reply':
      return [
        line('server', 'edx.forum.response.created', {
          id: `post${id}`,
          discussion: { id: `post${item}` },
          body: 'More words.',
        }),
      ];
  }
}

export function asXapi({ id, act, learner, course, time, item, value }: Deed): object[] {
  const activity = (name: string, type: string) => ({ id: `${SITE}/${name}`, definition: { type } });
  const [adl, tincan, video] = [
    'http://adlnet.gov/expapi',
    'http://id.tincanapi.com',
    'https://w3id.org/xapi/video',
  ];
  const statement = (verb: string, object: object, result?: object, ...parents: object[]) => [
    {
      id: uuidOf(id),
      timestamp: new Date(time).toISOString(),
      actor: { account: { homePage: SITE, name: String(learner) } },
      verb: { id: verb },
      object,
      result,
      context: {
        contextActivities: {
          parent: [...parents, { id: courseKeyOf(course), definition: { type: `${adl}/activities/course` } }],
        },
      },
    },
  ];
  const thread = activity(`post${item}`, `${tincan}/activitytype/discussion`);
  switch (act) {
    case 'read':
      return statement(`${tincan}/verb/viewed`, activity(`page${item}`, 'http://activitystrea.ms/page'));
    case 'play':
    case 'pause':
      return statement(
        `${video}/verbs/${act === 'play' ? 'played' : 'paused'}`,
        activity(`video${item}`, `${video}/activity-type/video`),
        {
          extensions: { [`${video}/extensions/time`]: value, [`${video}/extensions/length`]: 600 },
        },
      );
    case 'answer':
      return statement(`${adl}/verbs/completed`, activity(`quiz${item}`, `${adl}/activities/assessment`), {
        score: { raw: value, max: 10 },
      });
    case 'begin':
      return statement('http://activitystrea.ms/create', thread);
    case 'reply':
      return statement(
        `${tincan}/verb/replied`,
        activity(`post${id}`, `${tincan}/activitytype/forum-reply`),
        { response: 'More words.' },
        thread,
      );
  }
}

export function asCaliper({ id, act, learner, course, time, item, value }: Deed): object[] {
  const person = { id: String(learner), type: 'Person' };
  const entity = (name: string, type: string, more = {}) => ({ id: `${SITE}/${name}`, type, ...more });
  const event = (type: string, action: string, object: object, more = {}) => ({
    '@context': 'http://purl.imsglobal.org/ctx/caliper/v1p1',
    id: `urn:uuid:${uuidOf(id)}`,
    type,
    actor: person,
    action,
    object,
    eventTime: new Date(time).toISOString(),
    group: { id: courseKeyOf(course), type: 'CourseSection' },
    ...more,
  });
  const [quiz, thread] = [entity(`quiz${item}`, 'Assessment'), entity(`post${item}`, 'Thread')];
  switch (act) {
    case 'read':
      return [event('ViewEvent', 'Viewed', entity(`page${item}`, 'WebPage'))];
    case 'play':
    case 'pause':
      return [
        event(
          'MediaEvent',
          act === 'play' ? 'Started' : 'Paused',
          entity(`video${item}`, 'VideoObject', { duration: 'PT10M' }),
          {
            target: { type: 'MediaLocation', currentTime: `PT${Math.floor(value / 60)}M${value % 60}S` },
          },
        ),
      ];
    case 'answer':
      return [
        event('AssessmentEvent', 'Submitted', quiz),
        event(
          'GradeEvent',
          'Graded',
          entity(`attempt${id}`, 'Attempt', { assignee: person, assignable: quiz }),
          {
            id: `urn:uuid:${uuidOf(2 ** 40 + id)}`,
            actor: entity('grader', 'SoftwareApplication'),
            generated: { type: 'Score', scoreGiven: value, maxScore: 10 },
          },
        ),
      ];
    case 'begin':
      return [event('ThreadEvent', 'Created', thread)];
    case 'reply':
      return [
        event(
          'MessageEvent',
          'Posted',
          entity(`post${id}`, 'Message', { isPartOf: thread, body: 'More words.' }),
        ),
      ];
  }
}
