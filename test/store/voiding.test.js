import { expect, it } from 'vitest';
import { asXapi, courseKeyOf, uuidOf } from '../../scripts/bench/simulated-deeds.ts';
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

const said = (id, act, learner, value = 0) =>
  asXapi({ id, act, learner, course: 0, time: Date.parse('2025-03-01') + id * 60_000, item: 1, value })[0];

async function add(...statements) {
  await runHere(
    app.database,
    importJob({ name, paths: [await writeFiles({ 'a.jsonl': jsonLines(statements) })] }),
  );
  return requireDataset(app.database, name);
}

it('removes a voided statement from the graph, and keeps it and a forgotten learner out', async () => {
  const viewed = (id, actor) => ({ ...said(id, 'read'), actor });
  const statements = [
    ...[said(1, 'begin', 2), said(2, 'reply', 1), said(3, 'answer', 1, 4), said(4, 'answer', 1, 9)],
    viewed(5, { mbox: 'mailto:ana@example.edu' }),
  ];
  const first = await add(...statements);
  expect(first.counts).toMatchObject({ learners: 3, events: 5, ties: 1, submissions: 1 });
  expect((await add(...statements)).revision).toBe(first.revision);

  await runHere(app.database, forgettingJob(app.database, { dataset: name, keys: ['ana@example.edu'] }));
  await add(
    ...[2, 4].map((id) => ({
      ...said(10 + id, 'read', 9),
      verb: { id: 'http://adlnet.gov/expapi/verbs/voided' },
      object: { id: uuidOf(id) },
    })),
  );
  const last = await add(...statements, viewed(6, { mbox_sha1sum: mboxSums('ana@example.edu')[0] }));
  expect(last.counts).toMatchObject({ learners: 2, events: 2, ties: 0, submissions: 1 });
  const { enrollments } = await readCourse(app.database, { dataset: name, course: courseKeyOf(0) });
  expect(enrollments[0].submissions[0].score).toBe(40);
});
