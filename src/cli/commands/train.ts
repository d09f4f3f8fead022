import type { Device, Target } from '../../domain/model.ts';
import { parseTraining, trainingJob } from '../../jobs/requests.ts';
import { requireModel } from '../../store/models.ts';
import { printModelJson } from '../json.ts';
import { readLearnerList } from '../learner-list.ts';
import { modelReport } from '../reports.ts';
import { standingNote } from '../standing-note.ts';
import { withWorkspace } from '../workspace.ts';

interface Options {
  dataset: string;
  architecture?: string;
  target?: Target;
  attribute?: string;
  day?: number;
  courses?: string;
  testCourses?: string;
  testLearners?: string;
  seed?: number;
  set?: [string, unknown][];
  device?: Device;
  json?: boolean;
}

export async function run(options: Options): Promise<void> {
  const request = parseTraining({
    ...options,
    testLearners: options.testLearners === undefined ? null : await readLearnerList(options.testLearners),
    settings: Object.fromEntries(options.set ?? []),
  });
  await withWorkspace(request.device, async (workspace) => {
    const job = await workspace.runJob('Training', await trainingJob(workspace.database, request));
    const id = String(job.model);
    if (options.json) {
      await printModelJson(workspace, id);
    } else {
      const model = await requireModel(workspace.database, id);
      console.log(modelReport(model));
      console.log(await standingNote(workspace.database, model));
      console.log(`To serve its predictions: learnergraph predict --model ${id}`);
    }
  });
}
