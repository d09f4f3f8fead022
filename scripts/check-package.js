// Installs learnergraph outside the checkout, from its tarball and from a git URL of HEAD, and has each do the main job.
// Then it uses the example widget against one of them.
import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { install, pack, root, serve } from './package/installation.js';
import { checkWidget, compileWidget, servePage } from './package/widget.js';

const RISKIEST = `{ datasets { name courses { nodes { key
  enrollments(first: 10, orderBy: RISK) { nodes { learner { key name } prediction { risk } } } } } } }`;

/** @typedef {{ learner: { key: string, name: string }, prediction: { risk: number } }} Ranked */

/**
 * @param {string} name
 * @param {string} source What `npm install` is given.
 * @param {boolean} withWidget
 */
async function check(name, source, withWidget) {
  const folder = await mkdtemp(path.join(scratch, 'user-'));
  const program = await install(source, folder);
  const server = await serve(program, folder, page.origin);
  try {
    const [dataset] = (await server.query(RISKIEST)).datasets;
    const [course] = dataset.courses.nodes;
    /** @type {Ranked[]} */
    const ranked = course.enrollments.nodes;
    assert(ranked[0].prediction.risk > ranked[9].prediction.risk, 'The learners are not ranked by risk.');
    for (const file of ['/', '/playground', '/playground/main.js', '/playground/operations.json', '/readyz'])
      assert.equal((await fetch(new URL(file, server.api))).status, 200, file);
    console.log(`From ${name}, it imports, trains, scores and serves.`);
    if (!withWidget) return;

    const input = { name: 'tutor', role: 'TEACHER', dataset: dataset.name, courses: course.key };
    const issuing = 'mutation ($input: TokenInput!) { issueToken(input: $input) { secret } }';
    const token = (await server.query(issuing, { input })).issueToken.secret;
    await compileWidget();
    await checkWidget(
      page.origin,
      { api: server.api, token, dataset: dataset.name, course: course.key },
      ranked.map(({ learner }) => learner.name),
    );
    console.log('The widget lists, pages and records a contact.');
  } finally {
    await server.stop();
  }
}

const scratch = await mkdtemp(path.join(tmpdir(), 'learnergraph-package-'));
const page = await servePage();
try {
  const outcomes = await Promise.allSettled([
    pack(scratch).then((tarball) => check('the tarball', tarball, true)),
    check('a git URL', `git+${pathToFileURL(root).href}`, false),
  ]);
  const failures = outcomes.filter((outcome) => outcome.status === 'rejected');
  for (const { reason } of failures) console.error(reason.message);
  if (failures.length > 0) process.exitCode = 1;
} finally {
  page.close();
  await rm(scratch, { recursive: true, force: true });
}
