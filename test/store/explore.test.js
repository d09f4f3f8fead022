// Each query of cypher/explore, against a count from the simulator's own records.
import { beforeAll, describe, expect, it } from 'vitest';
import { mostSimilar } from '../../src/analytics/similar.ts';
import { contextFactory } from '../../src/api/context.ts';
import { recordFollowUp } from '../../src/api/follow-up/recording.ts';
import { dayOf, resourceUses } from '../../src/domain/event-log.ts';
import { groupBy } from '../../src/domain/group-by.ts';
import { predictionAt } from '../../src/domain/scoring.ts';
import { sum } from '../../src/numeric/statistics.ts';
import { listExploreQueries } from '../../src/store/analyst/explore.ts';
import { runAnalystQuery } from '../../src/store/analyst/query.ts';
import { requireModel } from '../../src/store/models.ts';
import { listScorings, readPackedEmbeddings, readPredictions } from '../../src/store/scorings.ts';
import { addConceptsAndSchool, addVideoPositions } from '../support/catalog.js';
import { eventsOf, simulatedCourses } from '../support/records.js';
import { useServices } from '../support/services.js';

// Study groups are of five, so the last learner is alone, and is in the first course.
const SIMULATION = { learners: 241, subjects: 2, terms: 2, days: 56 };
// It has the same keys, so an answer that strays from its dataset is wrong.
const OTHER_SIMULATION = { ...SIMULATION, learners: 25, seed: 2 };

const app = useServices();
const queries = await listExploreQueries();
const courses = await simulatedCourses(SIMULATION);
const [finished, running] = ['SIM1-T1', 'SIM2-T2'].map((key) => courses.find((course) => course.key === key));
const [other] = await simulatedCourses(OTHER_SIMULATION);
let dataset, otherDataset;

beforeAll(async () => {
  dataset = await app.simulate(SIMULATION);
  otherDataset = await app.simulate(OTHER_SIMULATION);
});

/** A share or a risk, which queries round to three places. */
const about = (value) => expect.toSatisfy((actual) => Math.abs(actual - value) < 0.000_501);

let scoring;
const scoreOnce = () =>
  (scoring ??= (async () => {
    const model = await app.train({ dataset, settings: { epochs: 1 } });
    for (const day of [7, 21]) await app.predict({ model, courses: running.key, days: [day] });
    return (await listScorings(app.database, [model])).find(({ day }) => day === 21);
  })());

const stayers = ({ enrollments }) => enrollments.filter(({ withdrawnDay }) => withdrawnDay === null);

/** A learner's ties in both directions. */
const tiesOf = ({ enrollments }, key) =>
  enrollments.flatMap(({ learner, ties }) =>
    ties.flatMap((tie) => {
      if (learner === key) return { ...tie, peer: tie.to, isSent: true };
      return tie.to === key ? { ...tie, peer: learner, isSent: false } : [];
    }),
  );

const peersOf = (course, key) => [...new Set(tiesOf(course, key).map(({ peer }) => peer))];

/** Each watched video of a course, with its viewers' uses of it. */
const viewingsOf = ({ enrollments, resources }) =>
  [
    ...groupBy(
      enrollments.flatMap(({ log }) => resourceUses(log)),
      ({ resource }) => resources[resource],
    ),
  ].filter(([{ isVideo }]) => isVideo);

/** `[group, member, count, share of the group]` for each different pair. */
const crossTable = (pairs) =>
  [...groupBy(pairs, ([group]) => group)].flatMap(([group, all]) =>
    [...groupBy(all, ([, member]) => member)].map(([member, { length }]) => [
      group,
      member,
      length,
      about(length / all.length),
    ]),
  );

function expectRows(actual, expected) {
  expect(expected.length).toBeGreaterThan(0);
  expect(actual).toHaveLength(expected.length);
  expect(actual).toEqual(expect.arrayContaining(expected));
}

function expectDescending(rows, column) {
  const values = rows.map((row) => row[column]);
  expect(values).toEqual(values.toSorted((a, b) => b - a));
}

/** For each file, a check that is handed a function from parameters to its rows. */
const CASES = {
  async 'abandoned-videos'(ask) {
    await addVideoPositions(app, dataset);
    const rows = await ask({ course: finished.key, top: 1000 });
    expectDescending(rows, 5);
    expectRows(
      rows,
      viewingsOf(finished).flatMap(([{ key, name }, uses]) => {
        const abandoned = uses.filter(({ events }) => 20 * events < 50).length;
        return uses.length < 5
          ? []
          : [[key, name, 100, uses.length, abandoned, about(abandoned / uses.length)]];
      }),
    );
  },

  async 'most-watched'(ask) {
    const rows = await ask({ course: finished.key, top: 1000 });
    expectDescending(rows, 2);
    expectRows(
      rows,
      viewingsOf(finished).map(([{ key, name }, uses]) => {
        const total = (field) => sum(uses.map((use) => use[field]));
        return [key, name, uses.length, total('events'), about(total('seconds') / 60 / uses.length)];
      }),
    );
  },

  async 'related-courses'(ask) {
    for (const name of [dataset, otherDataset]) await addConceptsAndSchool(app, name);
    const [broadest, asked, ...narrower] = courses.map(({ key, name }) => [key, name]);
    expect(await ask({ course: asked[0] })).toEqual([
      [...broadest, 3, 0.75, ['Concept 1', 'Concept 2', 'Concept 3']],
      [...narrower[0], 2, 0.667, ['Concept 2', 'Concept 3']],
      [...narrower[1], 1, 0.333, ['Concept 3']],
    ]);
  },

  async 'isolated-learners'(ask) {
    expectRows(
      await ask({ course: finished.key }),
      finished.enrollments
        .filter(({ learner }) => peersOf(finished, learner).length === 0)
        .map(({ learner, outcome, log }) => [learner, outcome, sum(log.count)]),
    );
  },

  async 'resources-by-result'(ask) {
    const shareOf = (result, position) => {
      const all = finished.enrollments.filter((each) => each.result === result);
      return all.filter(({ log }) => log.resource.includes(position)).length / all.length;
    };
    const rows = await ask({ course: finished.key });
    expectRows(
      rows,
      finished.resources.map(({ key, kind, name }, position) => {
        const [passed, failed] = [shareOf('passed', position), shareOf('failed', position)];
        return [key, kind, name, about(passed), about(failed), about(passed - failed)];
      }),
    );
    expectDescending(rows, 5);
    expect(await ask({ course: running.key })).toEqual([]);
  },

  async 'peers-by-layer'(ask) {
    const isIn = ({ enrollments }, key) => enrollments.some(({ learner }) => learner === key);
    const { learner } = finished.enrollments.find((each) => isIn(running, each.learner));
    expectRows(
      await ask({ learner }),
      courses.flatMap((course) =>
        [...groupBy(tiesOf(course, learner), ({ layer, peer }) => layer + peer).values()].map((ties) => {
          const sent = ties.filter(({ isSent }) => isSent).length;
          return [
            course.key,
            ties[0].layer,
            ties[0].peer,
            sent,
            ties.length - sent,
            sum(ties.map(({ weight }) => weight)),
          ];
        }),
      ),
    );
  },

  async 'most-connected'(ask) {
    const ranked = finished.enrollments
      .map(({ learner, outcome }) => {
        const ties = tiesOf(finished, learner);
        const layers = new Set(ties.map(({ layer }) => layer)).size;
        return [
          learner,
          outcome,
          peersOf(finished, learner).length,
          layers,
          sum(ties.map(({ weight }) => weight)),
        ];
      })
      .sort((a, b) => b[2] - a[2] || b[4] - a[4] || a[0].localeCompare(b[0]));
    expect(await ask({ course: finished.key, top: 30 })).toEqual(ranked.slice(0, 30));
  },

  async bridges(ask) {
    // Nearly every simulated group is tied all round, so cut the ties among three members of one.
    const cut = other.enrollments.slice(0, 3).map(({ learner }) => learner);
    await app.cypher(
      `MATCH (a:Learner {dataset: $other})-[tie:INTERACTED_WITH]->(b) WHERE a.key IN $cut AND b.key IN $cut DELETE tie`,
      { other: otherDataset, cut },
    );
    const enrollments = other.enrollments.map(({ learner, ties }) => ({
      learner,
      ties: ties.filter(({ to }) => !(cut.includes(learner) && cut.includes(to))),
    }));
    const bridged = { enrollments };
    const rows = await ask({ dataset: otherDataset, course: other.key, top: 1000 });
    expectRows(
      rows,
      bridged.enrollments.flatMap(({ learner }) => {
        const peers = peersOf(bridged, learner);
        const untied = peers.flatMap((a) => peers.filter((b) => a < b && !peersOf(bridged, a).includes(b)));
        return untied.length > 0 ? [[learner, peers.length, untied.length]] : [];
      }),
    );
    expectDescending(rows, 2);
  },

  async 'peer-outcomes'(ask) {
    const pairs = courses.flatMap((course) => {
      const outcomes = new Map(course.enrollments.map(({ learner, outcome }) => [learner, outcome]));
      return [...outcomes].flatMap(([learner, own]) =>
        peersOf(course, learner).map((peer) => [own, outcomes.get(peer)]),
      );
    });
    expectRows(await ask(), crossTable(pairs.filter((pair) => !pair.includes(null))));
  },

  async 'outcomes-by-course'(ask) {
    const pairs = courses.flatMap(({ key, enrollments }) => enrollments.map(({ outcome }) => [key, outcome]));
    expectRows(await ask(), crossTable(pairs));
  },

  async 'outcomes-by-attribute'(ask) {
    const pairs = courses
      .flatMap(({ enrollments }) => enrollments)
      .filter(({ outcome }) => outcome !== null)
      .map(({ attributes, outcome }) => [attributes.find(({ name }) => name === 'education').value, outcome]);
    expectRows(await ask({ attribute: 'education' }), crossTable(pairs));
  },

  async 'most-at-risk'(ask) {
    const { id, model } = await scoreOnce();
    // The packed predictions are stored apart from PREDICTS, which the query reads.
    const [{ learners, probabilities }] = await readPredictions(app.database, [id]);
    const stored = await requireModel(app.database, model);
    expect(await ask({ course: running.key, top: 5 })).toEqual(
      [0, 1, 2, 3, 4].map((rank) => {
        const { label, risk } = predictionAt(probabilities, rank, stored);
        return [learners[rank], 21, label, about(risk)];
      }),
    );
  },

  async 'not-contacted'(ask) {
    const { id } = await scoreOnce();
    const [{ learners, probabilities }] = await readPredictions(app.database, [id]);
    const context = contextFactory(app)();
    await recordFollowUp(context, 'CONTACT', { dataset, course: running.key, learner: learners[1] });
    expect(await ask({ course: running.key, threshold: probabilities[2 * 3 + 1] })).toEqual(
      [0, 2, 3].map((rank) => [learners[rank], 21, about(probabilities[2 * rank + 1])]),
    );
  },

  async 'look-alikes'(ask) {
    const embeddings = await readPackedEmbeddings(app.database, (await scoreOnce()).id);
    expect(await ask({ learner: embeddings.learners[0] })).toEqual(
      mostSimilar(embeddings, 0, embeddings, 10).map(({ learner, score, cosine, euclidean, manhattan }) => [
        running.key,
        learner,
        ...[score, cosine, euclidean, manhattan].map(about),
        null,
      ]),
    );
  },

  async 'gone-quiet'(ask) {
    const rows = await ask({ course: running.key, days: 2 });
    expectRows(
      rows,
      stayers(running).flatMap(({ learner, log }) => {
        const days = eventsOf(log).flatMap(({ time, resource }) => (resource < 0 ? [] : dayOf(time)));
        const lastDay = days.at(-1) ?? null;
        const quietDays = running.observedUntil - 1 - (lastDay ?? -1);
        return quietDays >= 2 ? [[learner, lastDay, quietDays, sum(log.count)]] : [];
      }),
    );
    expectDescending(rows, 2);

    const timeless = { dataset: otherDataset, course: other.key, days: 0 };
    expect(await ask(timeless)).not.toEqual([]);
    await app.cypher(
      'MATCH (course:Course {dataset: $dataset, key: $course}) REMOVE course.observedUntil',
      timeless,
    );
    expect(await ask(timeless)).toEqual([]);
  },

  async 'missed-assessments'(ask) {
    for (const course of [finished, running]) {
      const due = course.assessments
        .filter(({ dueDay }) => dueDay < course.observedUntil)
        .map(({ key }) => key);
      expectRows(
        await ask({ course: course.key }),
        stayers(course).flatMap(({ learner, submissions }) => {
          const missed = due.filter((key) => !submissions.some(({ assessment }) => assessment === key));
          return missed.length > 0 ? [[learner, missed.length, due.length, missed]] : [];
        }),
      );
    }
  },
};

it('has a case for every query, and a query for every case', () => {
  expect(Object.keys(CASES).sort()).toEqual(queries.map(({ name }) => name).sort());
});

describe.each(queries)('$name', ({ name, purpose, parameters: declared, query }) => {
  it('opens with its purpose and each of its parameters', () => {
    const used = new Set(query.replace(/\/\/.*/g, '').match(/(?<=\$)\w+/g));
    expect(purpose).toMatch(/^[A-Z].+\?$/);
    expect(declared[0].name).toBe('dataset');
    expect(new Set(declared.map((each) => each.name))).toEqual(used);
  });

  it('agrees with the records', () =>
    CASES[name](async (given) => {
      const defaults = Object.fromEntries(declared.map((each) => [each.name, each.default]));
      return (await runAnalystQuery(app.database, { query, parameters: { ...defaults, dataset, ...given } }))
        .rows;
    }));
});
