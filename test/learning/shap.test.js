import { describe, expect, it } from 'vitest';
import { eventImportance } from '../../src/analytics/event-importance.ts';
import { observer } from '../../src/features/observation.ts';
import { shapValues } from '../../src/learning/shap.ts';
import { Random } from '../../src/numeric/random.ts';
import { sum } from '../../src/numeric/statistics.ts';
import { byLearner, teach } from '../support/learning.js';
import { courseOf, enrollmentOf, logOf } from '../support/records.js';
import { expectClose, withSession } from '../support/reference.js';
import { READERS, smallSettings } from '../support/registry.js';

const DAY = 12;
const random = new Random(1);
/** Only the forum tells who passes. Everyone is active every day, so that nothing else can stand in for it. */
const course = courseOf({
  enrollments: Array.from({ length: 300 }, (_, row) => {
    const passes = row % 2 === 0;
    const countOf = (kind) => (kind === 1 ? (passes ? 4 : 1) : 20) + random.integer(kind === 1 ? 2 : 20);
    const events = Array.from({ length: 3 * DAY }, (_, cell) => ({
      day: cell % DAY,
      kind: Math.floor(cell / DAY),
    }));
    return enrollmentOf({
      learner: `r${String(row).padStart(3, '0')}`,
      result: passes ? 'passed' : 'failed',
      log: logOf(events.map((event) => ({ ...event, resource: event.kind, count: countOf(event.kind) }))),
      ties: [{ to: `r${String(random.integer(300)).padStart(3, '0')}`, layer: 'talk', day: 1, weight: 1 }],
    });
  }),
});

describe.each(READERS)('%s', (name) => {
  it('has values that add up to the served risk less the base, and that find the one type that matters', async () => {
    const { model, fits, trained, score } = await teach(
      [course],
      name,
      { ...smallSettings(name), epochs: name === 'EARLY_WARNING' ? 24 : 6 },
      { day: DAY },
    );
    const observations = observer(course, {})(course.enrollments[0], DAY).classmates().slice(0, 10);
    const network = trained.networkOf(fits[0]);
    const explained = await withSession(
      network.scope,
      (session) => shapValues(session, network, model, observations, 3),
      fits[0].weights,
    );

    const risks = [...byLearner((await score(course, [DAY]))[0]).values()]
      .slice(0, 10)
      .map(([, risk]) => risk);
    expectClose(
      explained.map(({ base, values }) => base + sum(values.map(({ value }) => value))),
      risks,
    );
    const [first, second] = eventImportance(explained);
    expect(first.kind).toBe('forum');
    expect(first.importance).toBeGreaterThan(2 * second.importance);
    expect(first.correlation).toBeLessThan(-0.5);
  });
});
