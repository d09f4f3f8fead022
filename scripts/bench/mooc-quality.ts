// RA-HGN and the dropout network on real data, through the command line, beside shallow models on the same split.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { CourseRecord } from '../../src/domain/course.ts';
import { CourseReader } from '../../src/jobs/handlers/course-reader.ts';
import { settings as lieSettings } from '../../src/models/lie-dropout/settings.ts';
import type { Bench, Benchmark, Measurement } from './benchmark.ts';
import { DATASET, withImported } from './imported.ts';
import {
  isTestLearner,
  KDD,
  kddInOriginalFormat,
  MOOCCUBEX,
  testLearnersOf,
  testOptions,
} from './mooc-data.ts';
import { runPeer } from './sides.ts';
import { overSeeds, SEEDS, summary } from './summary.ts';

const FEWER_SEEDS = [1, 2];

export const gender: Benchmark = (bench) =>
  withImported(bench, [bench.data(MOOCCUBEX)], async function* (train, _, database) {
    const people = await new CourseReader(database, DATASET).everyone('gender', null);
    const options = ['--attribute', 'gender', ...(await testOptions(bench, testLearnersOf([people])))];
    const runs = await overSeeds(train, options, SEEDS);
    yield summary('gender', runs);
    for (const [group, { leastCourses }] of runs[0].metricsByCourseCount.entries()) {
      yield summary(
        `gender, from ${leastCourses} courses`,
        runs.map((run) => run.metricsByCourseCount[group]),
      );
    }
    for (const setting of [
      'sample=0.7',
      'sample=0.5',
      'sample=0.3',
      'layers=1',
      'textGrams=0',
      'excitation=false',
    ])
      yield summary(
        `gender, ${setting}`,
        await overSeeds(train, [...options, '--set', setting], FEWER_SEEDS),
      );
    yield* shallowModels(bench, 'gender', people);
  });

export const age: Benchmark = (bench) =>
  withImported(bench, [bench.data('oulad.zip')], async function* (train, _, database) {
    const people = await new CourseReader(database, DATASET).everyone('age_band', null);
    const options = ['--attribute', 'age_band', ...(await testOptions(bench, testLearnersOf([people])))];
    const runs = await overSeeds(train, options, SEEDS.slice(0, 3));
    yield summary('age', runs);
    yield summary(
      'age, classBalance=0.5',
      await overSeeds(train, [...options, '--set', 'classBalance=0.5'], FEWER_SEEDS),
    );
    yield summary('age, majority', [{ metrics: runs[0].majorityBaseline }]);
    yield* shallowModels(bench, 'age', people);
  });

export const kdd: Benchmark = async function* (bench) {
  const { folder, testLearners } = await kddInOriginalFormat(bench);
  const options = [
    '--architecture',
    'lie-dropout',
    '--target',
    'dropout',
    '--day',
    '30',
    ...(await testOptions(bench, testLearners)),
  ];
  yield* withImported(bench, [folder], async function* (train) {
    yield summary('kdd', await overSeeds(train, options, SEEDS));
    const ablations = lieSettings.shape.ablation.unwrap().options.slice(1);
    for (const setting of [
      ...ablations.map((name) => `ablation=${name}`),
      'classBalance=0',
      'courseIds=false',
      'covariance=true',
    ])
      yield summary(`kdd, ${setting}`, await overSeeds(train, [...options, '--set', setting], [1]));
  });
  yield {
    name: 'kdd, lightgbm',
    ratio: null,
    ...(await runPeer<object>(bench, 'kdd_trees', [bench.data(KDD)])),
  };
};

/** They get what RA-HGN gets at its first hop: each learner's courses, resources and attributes that are not protected. */
async function* shallowModels(
  bench: Bench,
  name: string,
  { enrollments }: CourseRecord,
): AsyncIterable<Measurement> {
  const labelled = enrollments.filter(({ outcome }) => outcome !== null);
  const bags = labelled.map(({ stays = [], attributes }) => [
    ...stays.flatMap(({ course, log }) => [
      course.key,
      ...Array.from(new Set(log.resource), (resource) => `${course.key} ${resource}`),
    ]),
    ...attributes.flatMap((each) => (each.protected ? [] : `${each.name}=${each.value}`)),
  ]);
  const file = path.join(await bench.newFolder(), 'bags.json');
  const [labels, isTest] = [
    labelled.map(({ outcome }) => outcome),
    labelled.map(({ learner }) => isTestLearner(learner)),
  ];
  await writeFile(file, JSON.stringify({ bags, labels, isTest }));
  for (const model of ['logistic', 'lightgbm'])
    yield {
      name: `${name}, ${model}`,
      ratio: null,
      ...(await runPeer<object>(bench, 'bags', [file, model])),
    };
}
