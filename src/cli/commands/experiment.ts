import type { ExperimentKind } from '../../domain/experiment.ts';
import { checkExperiment, type ExperimentInput, experimentJob } from '../../jobs/experiment-request.ts';
import { requireExperiment } from '../../store/experiments.ts';
import { requireWritable } from '../csv-file.ts';
import { experimentJson, writeScores } from '../experiment-output.ts';
import { experimentReport } from '../experiment-report.ts';
import { printJson } from '../json.ts';
import { trainingInput, type TrainingOptions } from '../training-options.ts';
import { withWorkspace } from '../workspace.ts';

interface Options extends TrainingOptions {
  variant?: ExperimentInput['variants'];
  out?: string;
}

export async function run(kind: ExperimentKind, options: Options): Promise<void> {
  const input = { ...(await trainingInput(options)), kind, variants: options.variant };
  checkExperiment(input);
  if (options.out !== undefined) await requireWritable(options.out);
  await withWorkspace(options.device ?? 'AUTO', async (workspace) => {
    const job = await workspace.runJob('Experimenting', await experimentJob(workspace.database, input));
    const shown = await requireExperiment(workspace.database, String(job.experiment));
    if (options.json) printJson(await experimentJson(workspace, shown.experiment.id));
    else console.log(experimentReport(shown, undefined, options.testLearners));
    if (options.out !== undefined) await writeScores(options.out, [shown]);
  });
}
