// Our side of `bench ra-hgn` and `bench lie-dropout`. It trains as a job does, and leaves the same task for the peer,
// who gets the inputs ready-made where our time includes making them.
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { deserialize } from 'node:v8';
import { NO_DAY } from '../../src/domain/days.ts';
import { matrixOf } from '../../src/domain/matrix.ts';
import { observer } from '../../src/features/observation.ts';
import { labeler } from '../../src/learning/targets.ts';
import type { Preparation as WindowPreparation } from '../../src/models/windowed/preparation.ts';
import { settings as windowSettings } from '../../src/models/lie-dropout/settings.ts';
import { windowReader } from '../../src/models/windowed/windows.ts';
import { type Node, NodeTable } from '../../src/models/ra-hgn/nodes.ts';
import type { Preparation as GraphPreparation } from '../../src/models/ra-hgn/preparation.ts';
import { settings as graphSettings } from '../../src/models/ra-hgn/settings.ts';
import { timedTrainings } from './lessons.ts';
import { isTestLearner, testLearnersOf } from './mooc-data.ts';
import type { MoocFigures, MoocTask } from './mooc-speed.ts';

const [folder] = process.argv.slice(2);
const { courses, architecture, runs } = deserialize(await readFile(path.join(folder, 'task'))) as MoocTask;
const aim =
  architecture === 'RA_HGN'
    ? ({ target: 'ATTRIBUTE', attribute: 'gender' } as const)
    : ({ target: 'DROPOUT', day: 30 } as const);
const test = { learners: testLearnersOf(courses) };
const { model, fits, timed, epochSeconds } = await timedTrainings(
  runs,
  courses,
  architecture,
  {},
  { ...aim, test },
);

const observations = courses.flatMap((course) =>
  observer(course, { protectedAttributes: false })(course.enrollments[0], model.day ?? NO_DAY).classmates(),
);

function graphInputs(preparation: GraphPreparation) {
  const table = new NodeTable(preparation, graphSettings.parse(model.settings));
  const rows = new Map<Node, number>();
  const rowOf = (node: Node) => rows.get(node) ?? rows.set(node, rows.size).size - 1;
  const taken = observations.map((observation) => table.neighborsOf(observation).COURSE.map(rowOf));
  const nodes = [...rows.keys()].map(({ tokens, idCount, links }) => ({
    ids: tokens.slice(0, idCount),
    grams: tokens.slice(idCount),
    descriptors: [...links.values()].flat().flatMap((far) => far.tokens),
  }));
  return { tokens: table.tokenCount, taken, courses: nodes };
}

async function windowInputs(preparation: WindowPreparation) {
  const read = windowReader(preparation, windowSettings.parse(model.settings));
  for (const part of ['days', 'context'] as const) {
    const { values } = matrixOf(
      observations.map((observation) => read(observation, observation.day)[part].slice()),
    );
    await writeFile(path.join(folder, part), values);
  }
  return { courses: observations.map(({ course }) => 1 + preparation.courses.indexOf(course.key)) };
}

const [{ preparation }] = fits;
const task = {
  runs,
  settings: model.settings,
  labels: courses.flatMap(({ enrollments }) => enrollments.map(labeler(model))),
  isTest: observations.map(({ learner }) => isTestLearner(learner)),
  ...(architecture === 'RA_HGN'
    ? graphInputs(preparation as GraphPreparation)
    : await windowInputs(preparation as WindowPreparation)),
};
await writeFile(path.join(folder, 'peer.json'), JSON.stringify(task));
console.log(JSON.stringify({ ...timed, epochSeconds, auc: model.metrics.auc } satisfies MoocFigures));
