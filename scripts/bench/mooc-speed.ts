// Whole trainings of RA-HGN beside PyG, and of the dropout network beside PyTorch: the epochs, their validation, and the test.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { serialize } from 'node:v8';
import type { CourseRecord } from '../../src/domain/course.ts';
import { CourseReader } from '../../src/jobs/handlers/course-reader.ts';
import type { Bench, Benchmark, Measurement } from './benchmark.ts';
import { DATASET, withImported } from './imported.ts';
import { kddInOriginalFormat, MOOCCUBEX } from './mooc-data.ts';
import { readRecords } from './records.ts';
import { runOurSide, runPeer, sideBySide, type Timed } from './sides.ts';

export interface MoocTask {
  courses: CourseRecord[];
  architecture: 'RA_HGN' | 'LIE_DROPOUT';
  runs: number;
}

export interface MoocFigures extends Timed {
  epochSeconds: number[];
  auc: number | null;
}

/** HGTConv has a query and an output for every type of node, also for those that only send. */
const SPARE_PARAMETERS = 0.06;

export const raHgn: Benchmark = async function* (bench) {
  const folder = await bench.newFolder();
  // Neo4j is stopped before anything is timed.
  yield* withImported(bench, [bench.data(MOOCCUBEX)], async (_train, _cli, database) => {
    const people = await new CourseReader(database, DATASET).everyone('gender', null);
    const labelled = { ...people, enrollments: people.enrollments.filter(({ outcome }) => outcome !== null) };
    await writeTask(folder, { courses: [labelled], architecture: 'RA_HGN', runs: 3 });
    return [];
  });
  yield* compare(bench, 'ra-hgn, beside PyG', folder, 'ra_hgn');
};

export const lieDropout: Benchmark = async function* (bench) {
  const courses = await readRecords([(await kddInOriginalFormat(bench)).folder], {});
  const folder = await bench.newFolder();
  await writeTask(folder, { courses, architecture: 'LIE_DROPOUT', runs: 1 });
  yield* compare(bench, 'lie-dropout, beside PyTorch', folder, 'lie_dropout');
};

function writeTask(folder: string, task: MoocTask): Promise<void> {
  return writeFile(path.join(folder, 'task'), serialize(task));
}

async function* compare(
  bench: Bench,
  name: string,
  folder: string,
  peerName: string,
): AsyncIterable<Measurement> {
  const ours = await runOurSide<MoocFigures>('mooc-training', [folder]);
  yield* compareSides(name, ours, await runPeer(bench, peerName, [folder]));
}

export function* compareSides(name: string, ours: MoocFigures, peer: MoocFigures): Iterable<Measurement> {
  yield { ...sideBySide(name, ours, peer, SPARE_PARAMETERS), auc: ours.auc, peerAuc: peer.auc };
  const [ourEpochs, peerEpochs] = [ours, peer].map((side) => ({ ...side, seconds: side.epochSeconds }));
  yield sideBySide(`${name}, an epoch`, ourEpochs, peerEpochs, SPARE_PARAMETERS);
}
