import { commandLineName } from '../../domain/wording.ts';
import { formatScore } from '../../learning/card/figures.ts';
import { listDatasets } from '../../store/datasets.ts';
import { listModels } from '../../store/models.ts';
import { MODEL_FIELDS, printJson, selection } from '../json.ts';
import { targetOf, whenMeasured } from '../reports.ts';
import { table } from '../table.ts';
import { withWorkspace } from '../workspace.ts';

export function run({ json }: { json?: boolean }): Promise<void> {
  return withWorkspace(null, async (workspace) => {
    if (json) {
      printJson(await selection(workspace, `{ datasets { name models { ${MODEL_FIELDS} } } }`));
      return;
    }
    const datasets = await listDatasets(workspace.database);
    const current = datasets.flatMap(({ currentModels }) => currentModels.map(({ model }) => model));
    const rows = (await listModels(workspace.database, { datasets: datasets.map(({ name }) => name) })).map(
      (model) => [
        model.id,
        model.dataset,
        commandLineName(model.architecture),
        targetOf(model),
        whenMeasured(model),
        formatScore(model.metrics.auc),
        formatScore(model.metrics.accuracy),
        model.createdAt.slice(0, 10),
        [
          ...(current.includes(model.id) ? ['current'] : []),
          ...(model.leak ? ['leaks'] : []),
          ...(model.verdict.skill === 'NO_BETTER_THAN_CHANCE' ? ['no better than chance'] : []),
        ].join(', '),
      ],
    );
    console.log(
      table(
        ['model', 'dataset', 'architecture', 'target', 'for', 'AUC', 'accuracy', 'trained', 'note'],
        rows,
      ),
    );
  });
}
