// Our side of `bench app-tgn`, in a process of its own. It takes the arguments of peers/app_tgn.py and prints the same figures.
import type { Target } from '../../src/domain/model.ts';
import { compileEpochs } from '../../src/learning/epochs.ts';
import { gatherExamples } from '../../src/learning/examples.ts';
import { parseSettings } from '../../src/learning/settings.ts';
import { emptyLabeling } from '../../src/learning/targets.ts';
import { architectureNamed } from '../../src/models/registry.ts';
import { Random } from '../../src/numeric/random.ts';
import { openProcessor } from '../../src/tensor/processor.ts';
import { Session } from '../../src/tensor/session.ts';
import type { EpochFigures } from './app-tgn.ts';
import { readRecords } from './records.ts';

const WARM_UP_EPOCHS = 3;
const [folder, pattern, target, day, epochs] = process.argv.slice(2);
const ignore = () => undefined;

const courses = await readRecords([folder], {}, new RegExp(`^${pattern}`));

const architecture = architectureNamed('APP_TGN');
const settings = parseSettings(architecture, { batchSize: 128 });
const { examples } = gatherExamples(courses, {
  ...emptyLabeling(target as Target),
  stageCount: null,
  day: day === 'every' ? null : Number(day),
  settings,
});
const random = new Random(0);
const builder = await architecture.load();
const network = builder.build(builder.prepare(examples, settings, random), settings, 2);
const weights = network.scope.initialValues(random);

await Session.with(await openProcessor('CPU', ignore), network.scope, weights, async (session) => {
  const { run: runEpoch } = await compileEpochs(session, network, examples, {
    settings,
    classWeights: [1, 1],
    random,
  });
  const seconds: number[] = [];
  let loss = NaN;
  for (let epoch = 1; epoch <= WARM_UP_EPOCHS + Number(epochs); epoch++) {
    const start = performance.now();
    loss = await runEpoch(epoch, () => 0.003);
    if (epoch > WARM_UP_EPOCHS) seconds.push((performance.now() - start) / 1000);
  }
  const peakMegabytes = process.resourceUsage().maxRSS / 1024;
  const figures: EpochFigures = {
    seconds,
    loss,
    enrollments: examples.length,
    parameters: weights.values.length,
    peakMegabytes,
  };
  console.log(JSON.stringify(figures));
});
