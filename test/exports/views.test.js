import { describe, expect, it } from 'vitest';
import { dayOf } from '../../src/domain/event-log.ts';
import { rowOf } from '../../src/domain/matrix.ts';
import { observer } from '../../src/features/observation.ts';
import { encodeProfiles } from '../../src/features/profile.ts';
import { ViewCanvas } from '../../src/jobs/exports/canvas.ts';
import { parseSettings } from '../../src/learning/settings.ts';
import { ARCHITECTURES } from '../../src/models/registry.ts';
import { windowReader } from '../../src/models/windowed/windows.ts';
import { Random } from '../../src/numeric/random.ts';
import { Session } from '../../src/tensor/session.ts';
import { attributesOf } from '../support/learning.js';
import { courseOf, enrollmentOf, eventsOf, logOf, simulatedCourses } from '../support/records.js';
import { cpu } from '../support/reference.js';
import { smallSettings } from '../support/registry.js';

const DAY = 21;

const [taught, unseen] = (await simulatedCourses({ learners: 70, subjects: 2, terms: 1, days: 42 })).map(
  (course) => ({
    ...course,
    enrollments: course.enrollments.map((each, row) => ({
      ...each,
      attributes: attributesOf({ gender: 'fm'[row % 2], credits: row }),
    })),
  }),
);

const classAt = (course, day, settings) =>
  observer(course, settings)(course.enrollments[0], day).classmates();

/** A view needs no training: it is of the inputs. */
async function networkOf(name, given = {}, course = taught, day = DAY) {
  const architecture = ARCHITECTURES[name];
  const settings = parseSettings(architecture, {
    ...smallSettings(name),
    protectedAttributes: true,
    ...given,
  });
  const builder = await architecture.load();
  const spans = classAt(course, day, settings).map((observation) => ({ observation, firstDay: day }));
  const preparation = builder.prepare(spans, settings, new Random(1));
  return { settings, preparation, network: builder.build(preparation, settings, 2) };
}

async function viewOf({ network, settings }, courses, { day = DAY, ...shows } = {}) {
  const all = () => true;
  const tables = {};
  await Session.with(cpu, network.scope, network.scope.initialValues(new Random(1)), async (session) => {
    for (const kind of ['nodes', 'features', 'edges']) {
      const viewer = network.viewer();
      const subject = { request: { kind, days: [day] }, model: { id: 'm', stageCount: null } };
      const canvas = new ViewCanvas(
        { ...subject, showsCourse: all, showsLearner: all, showsAttribute: all, ...shows },
        viewer.features,
      );
      for (const course of courses)
        await viewer.draw(classAt(course, day, settings), canvas, network, session);
      tables[kind] =
        kind === 'nodes' ? canvas.takeNodes() : { ...canvas.takeBlock(), names: canvas.featureNames };
    }
  });
  const { rows, numbers, names } = tables.features;
  const features = new Map(rows.map(([node], row) => [node, [...rowOf(numbers, row)]]));
  return { nodes: tables.nodes, edges: tables.edges.rows, features, names };
}

function changed(course, change) {
  return { ...course, enrollments: course.enrollments.map((each) => ({ ...each, ...change(each) })) };
}

describe.each(Object.keys(ARCHITECTURES))('%s', (name) => {
  it('shows each learner once, and nothing from the cutoff on or that the caller may not see', async () => {
    const model = await networkOf(name);
    const view = await viewOf(model, [taught, unseen]);
    const learners = view.nodes.filter(({ type }) => type === 'learner');
    expect(learners.map(({ course, learner }) => [course, learner]).sort()).toEqual(
      [taught, unseen]
        .flatMap((course) => classAt(course, DAY, {}).map(({ learner }) => [course.key, learner]))
        .sort(),
    );
    expect(learners.every(({ number }) => view.features.get(number).some(Number.isFinite))).toBe(true);
    expect(
      view.edges.every(
        ([source, target, , weight]) => view.nodes[source] && view.nodes[target] && weight > 0,
      ),
    ).toBe(true);

    const cutAt = (day) =>
      [taught, unseen].map((course) =>
        changed(course, ({ log, submissions, ties }) => ({
          ...{ outcome: null, result: null, grade: null },
          log: logOf(eventsOf(log).filter(({ time }) => dayOf(time) < day)),
          submissions: submissions.filter((each) => each.day < day),
          ties: ties.filter((each) => each.day < day),
        })),
      );
    expect(JSON.stringify(await flat(viewOf(model, cutAt(DAY))))).toBe(JSON.stringify(await flat(view)));
    expect(JSON.stringify(await flat(viewOf(model, cutAt(DAY - 1))))).not.toBe(
      JSON.stringify(await flat(view)),
    );

    const guarded = await viewOf(model, [unseen], {
      showsCourse: (key) => key === unseen.key,
      showsAttribute: (attribute) => attribute !== 'gender',
    });
    expect(JSON.stringify([guarded.nodes, guarded.names])).not.toMatch(new RegExp(`gender|${taught.key}`));
    expect(guarded.nodes.filter(({ type }) => type === 'learner')).toHaveLength(
      classAt(unseen, DAY, {}).length,
    );
  });
});

async function flat(view) {
  const { features, ...rest } = await view;
  return { ...rest, features: [...features] };
}

it('gives the profiles that the social GCN reads, and its ties', async () => {
  const course = changed(taught, ({ learner }) => ({
    registeredDay: null,
    withdrawnDay: null,
    ties:
      learner === taught.enrollments[0].learner
        ? [1, 2].map((to) => ({ to: taught.enrollments[to].learner, layer: 'talk', day: 20 * to, weight: 3 }))
        : [],
  }));
  const model = await networkOf('SOCIAL_GCN', {}, course);
  const { features, edges, names } = await viewOf(model, [course]);
  expect([...features.values()].flat()).toEqual([
    ...encodeProfiles(classAt(course, DAY, model.settings), model.preparation).values,
  ]);
  expect(names).toEqual(expect.arrayContaining(['credits', 'gender=f']));
  expect(edges).toEqual([
    [1, 0, 'INTERACTED_WITH', 1],
    [0, 1, 'INTERACTED_WITH', 1],
  ]);
});

const events = [
  { day: 0, count: 2 },
  { day: 0, kind: 1, resource: 1 },
  { day: 11, count: 4 },
  { day: 12, count: 9 },
];
const tiny = courseOf({
  enrollments: ['a', 'b', 'c'].map((learner) => enrollmentOf({ learner, log: logOf(events) })),
});

it('names each number of a window for what it is', async () => {
  const model = await networkOf('GRU', { window: 7, stepDays: 1 }, tiny, 12);
  const { features, names } = await viewOf(model, [tiny], { day: 12 });
  const { days, context } = windowReader(model.preparation, model.settings)(classAt(tiny, 12, {})[0], 12);
  expect(features.get(0)).toEqual([...days, ...context]);
  const count = (name) => Math.round(Math.expm1(features.get(0)[names.indexOf(name)]));
  expect(
    [
      'quiz [step -1]',
      'quiz [so far]',
      'days with quiz [so far]',
      'all events [so far]',
      'day',
      'resources used',
    ].map(count),
  ).toEqual([4, 6, 2, 7, 12, 2]);
});

it("gives APP-TGN's graph of each window", async () => {
  const { nodes, edges, features } = await viewOf(
    await networkOf('APP_TGN', { window: 3 }, tiny, 12),
    [tiny],
    { day: 12 },
  );
  const nameOf = (node) => `${nodes[node].key ?? 'learner'} ${nodes[node].day}`;
  const own = edges.filter(([source]) => nodes[source].learner === 'b');
  expect(
    own.map(([source, target, relation]) => `${nameOf(source)} ${relation} ${nameOf(target)}`).sort(),
  ).toEqual([
    'forum 3 LATEST_OF learner 12',
    'forum 3 SAME_DAY forum 3',
    'forum 3 SAME_DAY quiz 3',
    'quiz 12 LATEST_OF learner 12',
    'quiz 12 SAME_DAY quiz 12',
    'quiz 3 REMEMBERED_BY quiz 12',
    'quiz 3 SAME_DAY forum 3',
    'quiz 3 SAME_DAY quiz 3',
  ]);
  const latest = nodes.find(({ key, day }) => key === 'quiz' && day === 12);
  expect(features.get(latest.number).slice(-4, -1)).toEqual([0, 0, Math.fround(Math.log1p(4))]);
});

it('refuses a day before that of the learners whom a model keeps', async () => {
  await expect(viewOf(await networkOf('A_MTGCN'), [taught], { day: 14 })).rejects.toThrow(
    'would reach past day 14',
  );
});
