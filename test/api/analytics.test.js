import { beforeAll, describe, expect, it } from 'vitest';
import { groupBy } from '../../src/domain/group-by.ts';
import { predictionJob, trainingJob } from '../../src/jobs/requests.ts';
import { sum } from '../../src/numeric/statistics.ts';
import { simulatedCourses } from '../support/records.js';
import { useServer } from '../support/server.js';
import { useServices } from '../support/services.js';

// Study groups are of five, so the last learner is alone, and is in the first course.
const SIMULATION = { learners: 301, subjects: 1, terms: 2, days: 60 };
const [finished, running] = await simulatedCourses(SIMULATION);
const app = useServices();
const server = useServer(app);
let dataset, model;

const inCourse = async (fields, { key } = finished) =>
  (await server.data(`{ dataset(name: "${dataset}") { course(key: "${key}") { ${fields} } } }`)).dataset
    .course;
const everyone = async (fields, filter = '', course = finished) =>
  (await inCourse(`enrollments(first: 999, ${filter}) { nodes { learner { key } ${fields} } }`, course))
    .enrollments.nodes;
const one = async (learner, fields, course) =>
  (await inCourse(`enrollment(learner: "${learner}") { ${fields} }`, course)).enrollment;
const errorOf = async (fields) =>
  (await server.send(`{ dataset(name: "${dataset}") { course(key: "${finished.key}") { ${fields} } } }`))
    .errors[0].message;
const keysOf = (nodes) => nodes.map(({ learner }) => learner.key);
const stayer = finished.enrollments.find(
  ({ withdrawnDay, ties }) => withdrawnDay === null && ties.length > 2,
).learner;

beforeAll(async () => {
  dataset = await app.simulate(SIMULATION);
  const settings = { epochs: 4, width: 16, folds: 2 };
  ({ model } = await app.succeed(
    trainingJob(app.database, { dataset, architecture: 'A_MTGCN', target: 'TIER', settings, device: 'CPU' }),
  ));
  await app.predict({ model });
});

describe('stages', () => {
  const TRAJECTORY = 'withdrawnDay trajectory { number day left prediction { label } }';
  const placeOf = ({ left, prediction }) => (left ? 'Left' : prediction.label);
  const ORDER = ['Excellent', 'Good', 'Average', 'Passive', 'Left'];

  it('are scored as far as a course has come, and show who had left', async () => {
    const nodes = await everyone(TRAJECTORY);
    for (const { withdrawnDay, trajectory } of nodes) {
      expect(trajectory).toMatchObject(
        [12, 24, 36, 48, 60].map((day, index) => {
          const left = (withdrawnDay ?? day) < day;
          return { number: index + 1, day, left, prediction: left ? null : { label: expect.any(String) } };
        }),
      );
    }
    expect(nodes.some(({ trajectory }) => trajectory[4].left)).toBe(true);
    expect(
      await inCourse('stages { day metrics { count } } stageTransitions { fromStage toStage }', running),
    ).toEqual({
      stages: [
        { day: 12, metrics: null },
        { day: 24, metrics: null },
      ],
      stageTransitions: [{ fromStage: 1, toStage: 2 }],
    });
  });

  it("give transitions, shares and scores that are the sums of learners' trajectories", async () => {
    const nodes = await everyone(`grade ${TRAJECTORY}`);
    const { stageTransitions, stages } = await inCourse(`stageTransitions { cells { from to learners share } }
      stages { model { cuts } shares { label learners } metrics { byClass { label actual recall } } }`);
    expect(stageTransitions).toHaveLength(4);
    stageTransitions.forEach(({ cells }, stage) => {
      const moves = groupBy(
        nodes,
        ({ trajectory }) => `${placeOf(trajectory[stage])} ${placeOf(trajectory[stage + 1])}`,
      );
      for (const { from, to, learners } of cells)
        expect(learners).toBe(moves.get(`${from} ${to}`)?.length ?? 0);
      for (const row of groupBy(cells, ({ from }) => from).values())
        expect(sum(row.map(({ share }) => share))).toBeCloseTo(1, 9);
      expect(sum(cells.map(({ learners }) => learners))).toBe(nodes.length);
    });

    const labelled = (label, among) =>
      among.filter(({ trajectory }) => placeOf(trajectory[4]) === label).length;
    expect(stages[4].shares).toEqual(ORDER.map((label) => ({ label, learners: labelled(label, nodes) })));
    const best = nodes.filter(({ grade }) => grade >= stages[4].model.cuts[0]);
    expect(stages[4].metrics.byClass[0]).toEqual({
      label: 'Excellent',
      actual: best.length,
      recall: labelled('Excellent', best) / best.length,
    });
  });

  it.each([
    ['FELL', 1],
    ['ROSE', -1],
    ['STAYED', 0],
  ])('can be filtered by who %s', async (direction, sign) => {
    const rank = (stage) => ORDER.indexOf(placeOf(stage));
    const expected = (await everyone(TRAJECTORY)).filter(
      ({ trajectory: [, from, , to] }) => !from.left && Math.sign(rank(to) - rank(from)) === sign,
    );
    expect(expected.length).toBeGreaterThan(0);
    expect(keysOf(await everyone('', `moved: {direction: ${direction}, fromStage: 2, toStage: 4}`))).toEqual(
      keysOf(expected),
    );
  });

  it.each([
    [1, 9, 'Stages 1 and 9 are not both scored. These are: 1, 2, 3, 4, 5.'],
    [3, 2, '`toStage` must come after `fromStage`'],
  ])('refuse a move from %i to %i', async (from, to, message) => {
    expect(
      await errorOf(
        `enrollments(moved: {direction: FELL, fromStage: ${from}, toStage: ${to}}) { totalCount }`,
      ),
    ).toContain(message);
  });
});

describe('similar learners', () => {
  const MATCH = 'learner { key } enrollment { course { key } } score cosine euclidean manhattan';
  const stored = () =>
    app.cypher(
      `MATCH (:Learner {dataset: $dataset, key: $stayer})-[s:SIMILAR_TO]->(other)
       RETURN other.key AS key, s {.model, .course, .score, .cosine, .euclidean, .manhattan} AS link, s.scoring AS scoring ORDER BY s.score DESC`,
      { dataset, stayer },
    );

  it('are those that scoring wrote as SIMILAR_TO, once each after scoring again', async () => {
    const before = await stored();
    await app.predict({ model, courses: finished.key });
    const after = await stored();
    const { similar } = await one(stayer, `similar { ${MATCH} shared { name description } }`);
    expect(after.map(({ key, link }) => ({ key, ...link }))).toEqual(
      similar.map(({ learner, score, cosine, euclidean, manhattan }) => ({
        ...learner,
        model,
        course: finished.key,
        score,
        cosine,
        euclidean,
        manhattan,
      })),
    );
    expect([after.length, after[0].scoring === before[0].scoring]).toEqual([10, false]);
    expect(similar.flatMap(({ shared }) => shared.map(({ description }) => description)).join()).toMatch(
      /Both are in the (top|bottom) \d+% of the course for/,
    );
    expect(
      await app.cypher('MATCH (e:Embeddings {dataset: $dataset}) RETURN count(e) AS count', { dataset }),
    ).toEqual([{ count: 2 }]);
  });

  it('are of this course when asked for within it, though closer ones are in another', async () => {
    const nodes = await everyone(
      `course: similar(first: 5) { ${MATCH} } dataset: similar(first: 5, within: DATASET) { ${MATCH} }`,
      '',
      running,
    );
    const scored = nodes.filter(({ course }) => course.length > 0);
    const coursesOf = (matches) => [...new Set(matches.map(({ enrollment }) => enrollment.course.key))];
    expect(scored.some((node) => coursesOf(node.dataset).join() === finished.key)).toBe(true);
    for (const { learner, course, dataset: anywhere } of scored) {
      expect([course.length, anywhere.length, coursesOf(course)]).toEqual([5, 5, [running.key]]);
      expect(keysOf([...course, ...anywhere])).not.toContain(learner.key);
      expect(anywhere[4].score).toBeGreaterThanOrEqual(course[4].score);
    }
  });

  it('leave out courses that have not reached the stage, and are none for one who has left', async () => {
    const {
      dataset: { learner },
    } = await server.data(
      `{ dataset(name: "${dataset}") { learner(key: "${stayer}") { similar(first: 500) { ${MATCH} } } } }`,
    );
    const stayers = finished.enrollments.filter(({ withdrawnDay }) => withdrawnDay === null);
    expect(learner.similar).toHaveLength(stayers.length - 1);
    const leaver = finished.enrollments.find(({ withdrawnDay }) => withdrawnDay > 12).learner;
    const { last, first } = await one(
      leaver,
      'last: similar { score } first: similar(day: 12, first: 3) { score }',
    );
    expect([last.length, first.length]).toEqual([0, 3]);
  });

  it('come from the embeddings of a network that has no similarity of its own', async () => {
    const other = await app.train({ dataset, day: 21, settings: { epochs: 1 } });
    await app.succeed(predictionJob(app.database, { model: other, device: 'CPU' }));
    const { embedding, similar } = await one(
      stayer,
      `embedding(model: "${other}") similar(model: "${other}", first: 2) { score cosine euclidean manhattan enrollment { embedding(model: "${other}") } }`,
    );
    const [{ score, cosine, euclidean, manhattan, enrollment }] = similar;
    const dot = sum(embedding.map((value, at) => value * enrollment.embedding[at]));
    expect(cosine).toBeCloseTo(dot / Math.hypot(...embedding) / Math.hypot(...enrollment.embedding), 5);
    expect(score).toBeCloseTo((cosine + euclidean + manhattan) / 3, 9);
    expect(
      await errorOf(`enrollment(learner: "${stayer}") { explanation(model: "${other}") { label } }`),
    ).toContain('Name a model of: a-mtgcn, social-gcn, gcn, gat, rgcn, multi-view.');
  });
});

it('explains the prediction that is served, from the fold that made it', async () => {
  const { prediction, explanation } = await one(
    stayer,
    `prediction(day: 24) { label probabilities { probability } }
     explanation(day: 24, peers: 3, features: 4) { label probability fidelity randomFidelity peers { learner { key } strength } features { name value } }`,
  );
  expect(explanation.label).toBe(prediction.label);
  expect(explanation.probability).toBeCloseTo(
    Math.max(...prediction.probabilities.map(({ probability }) => probability)),
    4,
  );
  expect([explanation.peers.length, explanation.features.length]).toEqual([3, 4]);
  expect(keysOf(explanation.peers)).not.toContain(stayer);
});

describe('peers', () => {
  const tiesOf = (key) =>
    finished.enrollments.flatMap(({ learner, ties }) =>
      ties.flatMap((tie) => (learner === key ? tie : tie.to === key ? { ...tie, to: learner } : [])),
    );

  it('are tied in either direction, with their weights by layer, strongest first', async () => {
    const { peers, forum } = await one(
      stayer,
      'peers { learner { key } strength layers { weight } } forum: peers(layerWeights: {forum: 1}) { strength layers { layer } }',
    );
    const expected = [...groupBy(tiesOf(stayer), ({ to }) => to)].map(([key, ties]) => [
      key,
      sum(ties.map(({ weight }) => weight)),
    ]);
    expect(
      peers.map(({ learner, layers }) => [learner.key, sum(layers.map(({ weight }) => weight))]).sort(),
    ).toEqual(expected.sort());
    expect(peers).toEqual(peers.toSorted((a, b) => b.strength - a.strength));
    for (const { strength, layers } of forum)
      expect(strength > 0).toBe(layers.some(({ layer }) => layer === 'forum'));
    expect(
      await errorOf(`enrollment(learner: "${stayer}") { peers(layerWeights: {forum: 0.5}) { strength } }`),
    ).toBe('layerWeights: the weights sum to 0.5, and must sum to 1.');
  });

  it('leave some learners isolated, and more of them early on', async () => {
    expect(keysOf(await everyone('', 'isolated: true'))).toEqual(['S000301']);
    const early = finished.enrollments.filter(
      ({ learner, withdrawnDay }) => (withdrawnDay ?? 3) >= 3 && !tiesOf(learner).some(({ day }) => day < 3),
    );
    expect(keysOf(await everyone('', 'isolated: true, day: 3'))).toEqual(early.map(({ learner }) => learner));
    expect(await one(stayer, 'isolated course { tieLayers }')).toEqual({
      isolated: false,
      course: { tieLayers: ['forum', 'group work'] },
    });
  });
});

it.each(['PCA', 'TSNE', 'UMAP'])(
  'projects a sample of a course with %s, so that close learners lie close',
  async (method) => {
    const { projection } = await inCourse(
      `projection(method: ${method}, sample: 100) { totalCount points { x y enrollment { embedding } } }`,
    );
    const { points, totalCount } = projection;
    expect([points.length, totalCount]).toEqual([
      100,
      finished.enrollments.filter(({ withdrawnDay }) => withdrawnDay === null).length,
    ]);
    const apart = (a, b) =>
      Math.hypot(...a.enrollment.embedding.map((value, at) => value - b.enrollment.embedding[at]));
    const drawnApart = (rank) =>
      sum(
        points.map((point) => {
          const other = points.toSorted((a, b) => apart(point, a) - apart(point, b))[rank];
          return Math.hypot(point.x - other.x, point.y - other.y);
        }),
      );
    expect(drawnApart(1)).toBeLessThan(drawnApart(60) / 3);
  },
);
