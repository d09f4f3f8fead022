import { expect, it } from 'vitest';
import { asXapi, courseKeyOf, uuidOf } from '../../scripts/bench/simulated-deeds.ts';
import { executeOnce } from '../../src/api/apollo.ts';
import { mboxSums } from '../../src/domain/learner-key.ts';
import { forgettingJob } from '../../src/jobs/erasure-requests.ts';
import { importJob } from '../../src/jobs/requests.ts';
import { readCourse } from '../../src/store/courses.ts';
import { requireDataset } from '../../src/store/datasets.ts';
import { runHere } from '../support/in-process.js';
import { uniqueName } from '../support/scratch.js';
import { useServices } from '../support/services.js';
import { jsonLines } from '../support/statements.js';
import { writeFiles } from '../support/tables.js';

const app = useServices();
const name = uniqueName();

const said = (id, act, learner, value = 0, item = 1) =>
  asXapi({ id, act, learner, course: 0, time: Date.parse('2025-03-01') + id * 60_000, item, value })[0];

async function add(...statements) {
  await runHere(
    app.database,
    importJob({ name, paths: [await writeFiles({ 'a.jsonl': jsonLines(statements) })] }),
  );
  return requireDataset(app.database, name);
}

it('removes a voided statement from the graph, and keeps it, a teacher and a forgotten learner out', async () => {
  const viewed = (id, actor) => ({ ...said(id, 'read'), actor });
  const statements = [
    ...[
      said(1, 'begin', 2),
      said(2, 'reply', 1),
      said(7, 'begin', 3, 0, 7),
      said(8, 'reply', 1, 0, 7),
      said(3, 'answer', 1, 4),
      said(4, 'answer', 1, 9),
    ],
    viewed(5, { mbox: 'mailto:ana@example.edu' }),
  ];
  const first = await add(...statements);
  expect(first.counts).toMatchObject({ learners: 4, events: 7, ties: 2, submissions: 1 });
  expect((await add(...statements)).revision).toBe(first.revision);

  await runHere(app.database, forgettingJob(app.database, { dataset: name, keys: ['ana@example.edu'] }));
  await add(
    ...[2, 4].map((id) => ({
      ...said(10 + id, 'read', 9),
      verb: { id: 'http://adlnet.gov/expapi/verbs/voided' },
      object: { id: uuidOf(id) },
    })),
    {
      ...said(9, 'read', 1),
      context: { ...said(9, 'read', 1).context, instructor: said(0, 'read', 3).actor },
    },
  );
  const last = await add(...statements, viewed(6, { mbox_sha1sum: mboxSums('ana@example.edu')[0] }));
  expect(last.counts).toMatchObject({ learners: 2, events: 4, ties: 0, submissions: 1 });
  const { enrollments } = await readCourse(app.database, { dataset: name, course: courseKeyOf(0) });
  expect(enrollments[0].submissions[0].score).toBe(40);
});

it("keeps an adviser's note about someone who turns out to be staff", async () => {
  await add(said(20, 'read', 5));
  const keys = async () =>
    (await readCourse(app.database, { dataset: name, course: courseKeyOf(0) })).enrollments.map(
      ({ learner }) => learner,
    );
  const learner = (await keys()).at(-1);
  const input = { dataset: name, learner, note: 'Rang twice' };
  await executeOnce(app, 'mutation ($input: FollowUpInput!) { recordContact(input: $input) { id } }', {
    input,
  });
  await add({
    ...said(21, 'read', 1),
    context: { ...said(21, 'read', 1).context, instructor: said(0, 'read', 5).actor },
  });
  expect(await keys()).not.toContain(learner);
  expect(
    await app.cypher('MATCH (:Learner {dataset: $name})-->(kept:FollowUp) RETURN kept.note AS note', {
      name,
    }),
  ).toEqual([{ note: 'Rang twice' }]);
});
