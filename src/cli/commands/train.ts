import { parseTraining, trainingJob } from '../../jobs/requests.ts';
import { requireDataset } from '../../store/datasets.ts';
import { requireModel } from '../../store/models.ts';
import { choiceNote } from '../choice-note.ts';
import { printModelJson } from '../json.ts';
import { modelReport } from '../reports.ts';
import { standingNote } from '../standing-note.ts';
import { trainingInput, type TrainingOptions } from '../training-options.ts';
import { withWorkspace } from '../workspace.ts';

export async function run(options: TrainingOptions): Promise<void> {
  const request = parseTraining(await trainingInput(options));
  await withWorkspace(request.device, async (workspace) => {
    const job = await workspace.runJob('Training', await trainingJob(workspace.database, request));
    const id = String(job.model);
    if (options.json) {
      await printModelJson(workspace, id);
    } else {
      const model = await requireModel(workspace.database, id);
      const { counts } = await requireDataset(workspace.database, model.dataset);
      console.log(choiceNote(model, counts, request) + modelReport(model));
      console.log(await standingNote(workspace.database, model));
      console.log(`To serve its predictions: learnergraph predict --model ${id}`);
    }
  });
}
