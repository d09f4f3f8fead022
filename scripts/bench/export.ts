// Exports a million stored embeddings, and a tenth of that, through the command line. Scoring a million would take most of
// the time and say nothing of the export, so a small model's scoring is given made-up embeddings.
import { stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { inBatches } from '../../src/domain/batches.ts';
import { type Matrix, rowOf } from '../../src/domain/matrix.ts';
import type { ScoringHeader } from '../../src/domain/scoring.ts';
import { EXPORT_FORMATS } from '../../src/jobs/exports/kinds.ts';
import { Random } from '../../src/numeric/random.ts';
import { spaceOf } from '../../src/numeric/similarity.ts';
import { packageFile } from '../../src/runtime/settings.ts';
import type { Database } from '../../src/store/database.ts';
import { listScorings, writeEmbeddings } from '../../src/store/scorings.ts';
import type { Benchmark } from './benchmark.ts';
import { growthMeter } from './growth.ts';
import { DATASET, withImported } from './imported.ts';

const SIZES = [100_000, 1_000_000];
const WIDTH = 32;

export const exporting: Benchmark = async function* (bench) {
  const [folder, measured] = [await bench.newFolder(), growthMeter()];
  const table = path.join(folder, 'people.csv');
  const people = Array.from({ length: 100 }, (_, row) => `${row % 7},${row % 7 > 2 ? 'Pass' : 'Fail'}\n`);
  await writeFile(table, `hours,outcome\n${people.join('')}`);

  yield* withImported(bench, [table], async function* (train, cli, database) {
    const { id: model } = await train('--architecture', 'logistic', '--set', 'epochs=1');
    await cli('predict', '--model', model);
    const [scoring] = await listScorings(database, [model]);
    for (const size of SIZES) {
      const embeddings = await plantEmbeddings(database, scoring, size);
      for (const format of EXPORT_FORMATS) {
        const out = path.join(folder, `embeddings.${format}`);
        const { measurement } = await measured(`export, ${format}`, size, [
          'export',
          'embeddings',
          '--model',
          model,
          '--out',
          out,
        ]);
        const fileMegabytes = Math.round((await stat(out)).size / 2 ** 20);
        // The peer needs a relationship for each, and a million of those take minutes to write.
        if (size !== SIZES[0]) {
          yield { ...measurement, fileMegabytes };
          continue;
        }
        if (format === EXPORT_FORMATS[0]) await plantRelationships(database, scoring, embeddings);
        const peerSeconds = await peer(
          await bench.python(),
          database,
          scoring,
          path.join(folder, `peer.${format}`),
        );
        yield { ...measurement, fileMegabytes, peerSeconds, ratio: peerSeconds / measurement.seconds };
      }
    }
  });
};

/** All in one scoring, as an attribute's are, which is the hardest case for memory. */
async function plantEmbeddings(database: Database, { id }: ScoringHeader, size: number) {
  const random = new Random(1);
  const vectors = {
    width: WIDTH,
    values: new Float32Array(size * WIDTH).map(() => 2 * random.uniform() - 1),
  };
  const learners = Array.from({ length: size }, (_, row) => `U_${String(row).padStart(8, '0')}`);
  await database.alter(`MATCH (:Scoring {id: '${id}'})-[:HAS_EMBEDDINGS]->(part) DETACH DELETE part`);
  await writeEmbeddings(database.write, id, { learners, vectors, space: spaceOf(vectors), traits: [] });
  return { learners, vectors };
}

async function plantRelationships(
  database: Database,
  { id }: ScoringHeader,
  { learners, vectors }: { learners: string[]; vectors: Matrix },
) {
  await database.alter(`MATCH (:Scoring {id: '${id}'})-[prediction:PREDICTS]->() DELETE prediction`);
  for (const rows of inBatches(learners.keys(), 2000)) {
    const added = rows.map((row) => ({ key: learners[row], name: null, searchText: '', values: [] }));
    await database.write('import/add-learners', { dataset: DATASET, learners: added });
    const predictions = rows.map((row) => ({ learner: learners[row], embedding: [...rowOf(vectors, row)] }));
    await database.write('scorings/draft-predictions', { scoring: id, dataset: DATASET, predictions });
  }
}

/** The whole command, as ours is timed. */
async function peer(
  python: string,
  { connection }: Database,
  { id }: ScoringHeader,
  out: string,
): Promise<number> {
  const start = performance.now();
  const { stdout } = await execa(
    python,
    [packageFile('scripts', 'bench', 'peers', 'driver_export.py'), id, out],
    {
      input: JSON.stringify(connection),
    },
  );
  if (Number(stdout) !== SIZES[0]) throw new Error(`The peer exported ${stdout} embeddings.`);
  return (performance.now() - start) / 1000;
}
