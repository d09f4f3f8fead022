// The default model: its quality beside boosted trees, what each of its parts adds, and its speed beside PyTorch.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { serialize } from 'node:v8';
import type { CourseRecord } from '../../src/domain/course.ts';
import { CourseReader } from '../../src/jobs/handlers/course-reader.ts';
import type { Lesson } from '../../src/learning/lesson.ts';
import { settings } from '../../src/models/early-warning/settings.ts';
import { mean } from '../../src/numeric/statistics.ts';
import { listCourses } from '../../src/store/courses.ts';
import type { Bench, Benchmark, Measurement } from './benchmark.ts';
import { DATASET, withImported } from './imported.ts';
import { KDD, kddInOriginalFormat, testOptions } from './mooc-data.ts';
import { compareSides, type MoocFigures } from './mooc-speed.ts';
import { meanAuc, metricsAt, unpackOulad, WARNING_DAYS } from './oulad.ts';
import { simulatedRecords } from './records.ts';
import { runOurSide, runPeer } from './sides.ts';
import { overSeeds, SEEDS, summary } from './summary.ts';

/** Within 2013: the spring runs, and then three sets that hold each run once. */
const TRIALS = [
  /-2013B/,
  /BBB-2013B|FFF-2013J|AAA-2013J/,
  /DDD-2013B|BBB-2013J|EEE-2013J/,
  /FFF-2013B|DDD-2013J|GGG-2013J/,
];

export const nextTerm: Benchmark = async function* (bench) {
  const args = [await unpackOulad(bench), '2014B', ...WARNING_DAYS.map(String)];
  const trees = await runPeer<{ aucs: Record<number, number> }>(bench, 'oulad_trees', args);
  yield* withImported(bench, [bench.data('oulad.zip')], async function* (train) {
    const options = ['--courses', '*-2013*', '--test-courses', '*-2014B'];
    const runs = await overSeeds(train, options, SEEDS);
    const appTgn = await train(...options, '--architecture', 'app-tgn');
    for (const day of WARNING_DAYS) {
      const measured = runs.map((run) => ({ metrics: metricsAt(run, day) }));
      const others = { peerAuc: trees.aucs[day], appTgnAuc: metricsAt(appTgn, day).auc };
      yield { ...summary(`next term, day ${day}`, measured), ...others };
    }
    yield summary('next term, all weeks', runs);
  });
};

export const kddDefault: Benchmark = async function* (bench) {
  const { folder, testLearners } = await kddInOriginalFormat(bench);
  const options = ['--day', '30', ...(await testOptions(bench, testLearners))];
  const trees = await runPeer<{ auc: number }>(bench, 'kdd_trees', [bench.data(KDD)]);
  yield* withImported(bench, [folder], async function* (train) {
    yield { ...summary('kdd, the default', await overSeeds(train, options, SEEDS)), peerAuc: trees.auc };
  });
};

export const parts: Benchmark = async function* (bench) {
  const courses = (await readOulad(bench)).filter(({ key }) => key.includes('-2013'));
  const trials = [...TRIALS, ...TRIALS].map((tested) => ({
    courses,
    test: { courses: courses.map(({ key }) => key).filter((key) => tested.test(key)) },
  }));
  const ablations = settings.shape.ablation.unwrap().options.filter((name) => name !== 'no-peers');
  yield* lossesOf('parts', ablations, trials);
};

/** OULAD has no ties. In the simulator a learner's study group lifts their grade. */
export const peersPart: Benchmark = async function* () {
  const trials = [];
  for (let seed = 0; seed < 2 * TRIALS.length; seed++)
    trials.push({ courses: await simulatedRecords({ learners: 3000, days: 140, seed }), test: null });
  yield* lossesOf('parts, simulated', ['none', 'no-peers'], trials);
};

/** Against the first of `ablations`, trial by trial. */
async function* lossesOf(
  name: string,
  ablations: string[],
  trials: (Pick<Lesson, 'test'> & { courses: CourseRecord[] })[],
): AsyncIterable<Measurement> {
  const { learnHere } = await import('./lessons.ts');
  let whole: number[] | undefined;
  for (const ablation of ablations) {
    const aucs: number[] = [];
    for (const [seed, { courses, test }] of trials.entries())
      aucs.push(meanAuc((await learnHere(courses, 'EARLY_WARNING', { ablation }, { seed, test })).model));
    const losses = (whole ??= aucs).map((auc, trial) => auc - aucs[trial]);
    const worseIn = losses.filter((loss) => loss > 0).length;
    yield { name: `${name}, ${ablation}`, ratio: null, auc: mean(aucs), loss: mean(losses), worseIn };
  }
}

export const earlyWarning: Benchmark = async function* (bench): AsyncIterable<Measurement> {
  const folder = await bench.newFolder();
  await writeFile(path.join(folder, 'courses'), serialize(await readOulad(bench)));
  const args = [await unpackOulad(bench), path.join(folder, 'peer.json')];
  const ours = await runOurSide<MoocFigures>('early-warning-training', [folder]);
  yield* compareSides('early-warning, beside PyTorch', ours, await runPeer(bench, 'early_warning', args));
};

/** As a job reads it. Neo4j has stopped by the time that this returns. */
async function readOulad(bench: Bench): Promise<CourseRecord[]> {
  let courses: CourseRecord[] = [];
  const reading = withImported(bench, [bench.data('oulad.zip')], async (_train, _cli, database) => {
    const reader = new CourseReader(database, DATASET);
    courses = await reader.courses(await listCourses(database, [DATASET]), { stays: false, otherRuns: true });
    return [];
  });
  await reading[Symbol.asyncIterator]().next();
  return courses;
}
