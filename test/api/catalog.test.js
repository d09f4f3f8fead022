import { beforeAll, describe, expect, it } from 'vitest';
import { resourceUses } from '../../src/domain/event-log.ts';
import { importJob } from '../../src/jobs/requests.ts';
import { sum } from '../../src/numeric/statistics.ts';
import { addConceptsAndSchool, addVideoPositions } from '../support/catalog.js';
import { kdd } from '../support/dropout-logs.js';
import { simulatedCourses } from '../support/records.js';
import { uniqueName } from '../support/scratch.js';
import { useServer } from '../support/server.js';
import { useServices } from '../support/services.js';
import { writeFiles } from '../support/tables.js';

const SIMULATION = { learners: 20, subjects: 2, terms: 1, days: 28 };
const app = useServices();
// One query here nests every list in every other.
const server = useServer(app, { mostCost: Infinity });
const courses = await simulatedCourses(SIMULATION);
const resources = courses.flatMap((course) => course.resources);
const uses = courses.flatMap((course) =>
  course.enrollments.flatMap(({ learner, log }) =>
    resourceUses(log).map((use) => ({
      ...use,
      learner,
      course: course.key,
      resource: course.resources[use.resource],
    })),
  ),
);
const video = uses.find(({ resource }) => resource.isVideo).resource;
const viewings = uses.filter(({ resource }) => resource === video);
const completionOf = ({ events }) => Math.min(1, (20 * events) / 100);
const keysOf = (nodes) => nodes.map(({ key }) => key);
let name;

const ask = async (fields, dataset = name) =>
  (await server.data(`{ dataset(name: "${dataset}") { ${fields} } }`)).dataset;

/** Every node of `list`, of the dataset or of its field `owner`, fetched in pages of `size`. */
async function all({ dataset, owner, list, fields = 'key', size = 3 }) {
  const found = [];
  for (let after = null, more = true; more;) {
    const query = `list: ${list}(first: ${size}, after: ${JSON.stringify(after)}) {
      totalCount pageInfo { hasNextPage hasPreviousPage endCursor } nodes { ${fields} } }`;
    const data = await ask(owner ? `owner: ${owner} { ${query} }` : query, dataset);
    const { nodes, pageInfo, totalCount } = (data.owner ?? data).list;
    expect(pageInfo.hasPreviousPage).toBe(found.length > 0);
    found.push(...nodes);
    expect(pageInfo.hasNextPage).toBe(found.length < totalCount);
    [after, more] = [pageInfo.endCursor, pageInfo.hasNextPage];
  }
  return found;
}

beforeAll(async () => {
  name = await app.simulate(SIMULATION);
  await addConceptsAndSchool(app, name);
  await addVideoPositions(app, name);
});

describe('lists', () => {
  const course = `course(key: "${courses[1].key}")`;
  const videosOf = (list) => list.filter(({ isVideo }) => isVideo);

  it.each([
    [null, 'resources', keysOf(resources)],
    [null, 'videos', keysOf(videosOf(resources))],
    [null, 'concepts', ['K0', 'K1', 'K2', 'K3']],
    [null, 'schools', ['S']],
    [course, 'resources', keysOf(courses[1].resources)],
    [course, 'videos', keysOf(videosOf(courses[1].resources))],
    [course, 'concepts', ['K1', 'K2', 'K3']],
    [course, 'schools', ['S']],
    [`resource(key: "${video.key}")`, 'courses', [viewings[0].course]],
    ['concept(key: "K0")', 'courses', [courses[0].key]],
    ['school(key: "S")', 'courses', keysOf(courses)],
  ])('%s has each of its %s once, by key', async (owner, list, keys) => {
    const size = Math.ceil(keys.length / 3);
    expect(keysOf(await all({ owner, list, size }))).toEqual(keys.toSorted());
  });

  it("refuse a size out of range, and another list's cursor", async () => {
    const { concepts } = await ask('concepts(first: 1) { pageInfo { endCursor } }');
    for (const args of ['first: -1', 'first: 10001', `after: "${concepts.pageInfo.endCursor}"`]) {
      const { errors } = await server.send(`{ dataset(name: "${name}") { videos(${args}) { totalCount } } }`);
      expect(errors[0].extensions.code).toBe(args.includes('10001') ? 'LIMIT_EXCEEDED' : 'BAD_USER_INPUT');
    }
  });

  it('take no more queries for a longer page', async () => {
    const queriesFor = async (size) => {
      const before = app.database.queryCount;
      await ask(`courses(first: ${size}) { nodes { about videos(first: ${size}) { nodes {
        meanCompletion totals { events } courses { totalCount }
        viewers(first: ${size}) { nodes { completion learner { watched { totalCount } } } } } } } }`);
      return app.database.queryCount - before;
    };
    await queriesFor(1);
    expect(await queriesFor(50)).toBeLessThanOrEqual(await queriesFor(1));
  });
});

it('says who watched a video, and for how long', async () => {
  const { resource } = await ask(`resource(key: "${video.key}") {
    totals { learners events seconds firstDay lastDay }
    ... on Video { duration meanCompletion viewers {
      nodes { learner { key } course { key } video { key } events seconds covered completion firstDay lastDay } } } }`);
  expect(resource).toEqual({
    duration: 100,
    meanCompletion: expect.closeTo(sum(viewings.map(completionOf)) / viewings.length),
    totals: {
      learners: viewings.length,
      events: sum(viewings.map(({ events }) => events)),
      seconds: sum(viewings.map(({ seconds }) => seconds)),
      firstDay: Math.min(...viewings.map(({ firstDay }) => firstDay)),
      lastDay: Math.max(...viewings.map(({ lastDay }) => lastDay)),
    },
    viewers: {
      nodes: viewings.map(({ learner, course, events, seconds, firstDay, lastDay }) => ({
        learner: { key: learner },
        course: { key: course },
        video: { key: video.key },
        ...{ events, seconds, firstDay, lastDay },
        covered: 20 * events,
        completion: completionOf({ events }),
      })),
    },
  });
});

it('keeps apart the courses that share a video, and leaves null what the source does not say', async () => {
  const dataset = uniqueName();
  const events = [
    [1, 'video,v'],
    [2, 'video,v'],
    [2, 'access,page'],
    [3, 'video,v'],
  ];
  const folder = await writeFiles({
    'enrollment_train.csv': kdd.enrollments('1,ann,A', '2,ann,B', '3,bo,A'),
    'log_train.csv': kdd.log(...events.map(([id, event]) => `${id},2014-06-01T10:00:00,server,${event}`)),
    'object.csv': kdd.objects('A,unseen,video,,null'),
  });
  await app.succeed(importJob({ name: dataset, paths: [folder] }));
  const usesOf = async (owner, list, resource) =>
    (
      await all({
        dataset,
        owner,
        list,
        size: 1,
        fields: `learner { key } course { key } what: ${resource} { key }`,
      })
    ).map(({ learner, course, what }) => `${learner.key} ${course.key} ${what.key}`);

  expect(await usesOf('resource(key: "v")', 'uses', 'resource')).toEqual(['ann A v', 'ann B v', 'bo A v']);
  expect(await usesOf('learner(key: "ann")', 'used', 'resource')).toEqual([
    'ann A v',
    'ann B page',
    'ann B v',
  ]);
  expect(await usesOf('learner(key: "ann")', 'watched', 'video')).toEqual(['ann A v', 'ann B v']);
  expect(
    await ask(
      `videos { nodes { meanCompletion totals { learners events seconds } } }
      course(key: "B") { catalogued about prerequisites fields enrollment(learner: "ann") {
        used { totalCount } watched { nodes { seconds covered completion enrollment { course { key } } } } } }`,
      dataset,
    ),
  ).toEqual({
    videos: {
      nodes: [
        { meanCompletion: null, totals: { learners: 0, events: 0, seconds: null } },
        { meanCompletion: null, totals: { learners: 2, events: 3, seconds: null } },
      ],
    },
    course: {
      ...{ catalogued: false, about: null, prerequisites: null, fields: [] },
      enrollment: {
        used: { totalCount: 2 },
        watched: {
          nodes: [{ seconds: null, covered: null, completion: null, enrollment: { course: { key: 'B' } } }],
        },
      },
    },
  });
});

it('finds each by its key, and again by its id', async () => {
  const other = resources.find(({ isVideo }) => !isVideo);
  const { missing, course, ...found } = await ask(`
    Video: resource(key: "${video.key}") { id } OtherResource: resource(key: "${other.key}") { id }
    Concept: concept(key: "K1") { id name field } School: school(key: "S") { id name }
    missing: resource(key: "K1") { id } course(key: "${courses[0].key}") { about fields catalogued }`);
  expect(missing).toBeNull();
  expect(course).toEqual({ about: `About ${courses[0].key}`, fields: ['art'], catalogued: true });
  expect(found).toMatchObject({
    Concept: { name: 'Concept 1', field: 'art' },
    School: { name: 'The school' },
  });
  for (const [__typename, { id }] of Object.entries(found))
    expect(await server.data(`{ node(id: "${id}") { __typename id } }`)).toEqual({
      node: { __typename, id },
    });
});
