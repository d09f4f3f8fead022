// APP-TGN's scores on the paper's records, through the command line. Students whose number divides by 5 are the test.
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import type { Model } from '../../src/domain/model.ts';
import { mean } from '../../src/numeric/statistics.ts';
import type { Bench, Benchmark, Measurement } from './benchmark.ts';
import { withImported } from './imported.ts';
import { unpackOulad } from './oulad.ts';

const FAIL = ['--target', 'fail'];

export const quality: Benchmark = (bench) =>
  scoresOf(bench, [1, 2, 3, 4, 5], {
    'pass against fail': FAIL,
    "pass against withdrawn, the paper's protocol": ['--target', 'dropout', '--set', 'protocol=paper'],
    'pass against withdrawn, among those still enrolled': ['--target', 'dropout'],
  });

export const ablations: Benchmark = (bench) =>
  scoresOf(
    bench,
    [1, 2, 3],
    Object.fromEntries(
      ['none', 'app-gs', 'app-ltl', 'app-gru', 'app-tgn1'].map((name) => [
        `ablation ${name}`,
        [...FAIL, '--set', `ablation=${name}`],
      ]),
    ),
  );

async function* scoresOf(
  bench: Bench,
  seeds: number[],
  variants: Record<string, string[]>,
): AsyncIterable<Measurement> {
  const folder = await unpackOulad(bench);
  const students = parse<{ id_student: string }>(await readFile(path.join(folder, 'studentInfo.csv')), {
    columns: true,
  });
  const testLearners = path.join(await bench.newFolder(), 'test.txt');
  await writeFile(
    testLearners,
    students
      .map((row) => row.id_student)
      .filter((key) => Number(key) % 5 === 0)
      .join('\n'),
  );

  const task = ['--courses', 'FFF-2013*', '--day', '140', '--test-learners', testLearners];
  yield* withImported(bench, [bench.data('oulad.zip')], async function* (train) {
    for (const [name, options] of Object.entries(variants)) {
      const models: Model[] = [];
      for (const seed of seeds)
        models.push(await train('--architecture', 'app-tgn', ...task, ...options, '--seed', String(seed)));
      const [aucs, accuracies] = (['auc', 'accuracy'] as const).map((metric) =>
        models.map(({ metrics }) => metrics[metric] ?? NaN),
      );
      yield {
        name,
        ratio: null,
        tested: models[0].metrics.count,
        auc: mean(aucs),
        lowestAuc: Math.min(...aucs),
        accuracy: mean(accuracies),
        lowestAccuracy: Math.min(...accuracies),
        majorityAccuracy: models[0].majorityBaseline.accuracy,
      };
    }
  });
}
