import path from 'node:path';
import { requireFreePort } from '../../api/port.ts';
import { currentModelOf } from '../../domain/dataset.ts';
import { UserError } from '../../domain/errors.ts';
import type { Device } from '../../domain/model.ts';
import { importJob, predictionJob, simulationJob, trainingJob } from '../../jobs/requests.ts';
import { apiToken, secretFile } from '../../runtime/home.ts';
import { PASSWORD_SECRET } from '../../runtime/neo4j/server.ts';
import { serverPort } from '../../runtime/settings.ts';
import { listDatasets, requireDataset } from '../../store/datasets.ts';
import type { NewJob } from '../../store/jobs.ts';
import { requireModel } from '../../store/models.ts';
import { listScorings } from '../../store/scorings.ts';
import { printJson } from '../json.ts';
import { printable } from '../printable.ts';
import { importReport, modelReport } from '../reports.ts';
import { withWorkspace, type Workspace } from '../workspace.ts';

interface Options {
  name?: string;
  device?: Device;
  json?: boolean;
}

export async function run(
  place: string | undefined,
  { name, device = 'AUTO', json }: Options,
): Promise<void> {
  const port = serverPort();
  await requireFreePort(port);
  const given = place === undefined ? null : await importJob({ name: name ?? nameOf(place), paths: [place] });

  await withWorkspace(device, async (workspace) => {
    const job = given ?? (await demonstration(workspace));
    if (job) await importTrainAndScore(workspace, job, device, json ? console.error : console.log);

    const token = await apiToken();
    const { startServer } = await import('../../api/server.ts');
    const server = await startServer(workspace, { port, token });
    workspace.queue.adoptAbandoned();
    announce(server.url, token, workspace.browserUrl, json);
    await workspace.interrupted;
    await server.close();
  });
}

function nameOf(place: string): string {
  return path.basename(path.resolve(place)).replace(/\.zip$/i, '');
}

/** Something to show in a home that has no real data, unless it is being shown already. */
async function demonstration({ database }: Workspace): Promise<NewJob | null> {
  const isEmpty = (await listDatasets(database)).length === 0;
  if (isEmpty)
    console.error('This home has no data yet, so here is a simulated dataset. Give a path to use your own.');
  return isEmpty ? simulationJob({ name: 'simulated', simulation: {} }) : null;
}

/** Skips the training and the scoring that have been done already for the data as it now is. */
async function importTrainAndScore(
  workspace: Workspace,
  job: NewJob,
  device: Device,
  report: (text: string) => void,
): Promise<void> {
  const { database } = workspace;
  await workspace.runJob('Importing', job);
  const dataset = await requireDataset(database, job.dataset);
  report(importReport(dataset));

  const currentId = currentModelOf(dataset);
  let model = currentId === null ? null : await requireModel(database, currentId);
  if (model?.datasetRevision !== dataset.revision) {
    try {
      const training = await trainingJob(database, {
        dataset: dataset.name,
        target: dataset.primaryTarget,
        device,
      });
      model = await requireModel(database, String((await workspace.runJob('Training', training)).model));
      report(modelReport(model));
    } catch (error) {
      // Data that cannot be learned from yet is still worth serving.
      if (!(error instanceof UserError && error.code === 'UNSUITABLE_DATA')) throw error;
      console.error(`warning: ${printable(error.message)}`);
    }
  }
  if (!model) return;

  const scorings = await listScorings(database, [model.id]);
  if (
    scorings.some(
      (scoring) => scoring.dataset === dataset.name && scoring.datasetRevision === dataset.revision,
    )
  )
    return;
  await workspace.runJob(
    'Scoring',
    await predictionJob(database, { model: model.id, weekly: model.day === null, device }),
  );
}

function announce(url: string, token: string, neo4jBrowser: string | null, json: boolean | undefined): void {
  const links = {
    playground: `${url}/?token=${encodeURIComponent(token)}`,
    graphql: `${url}/graphql`,
    neo4jBrowser,
  };
  if (json) {
    printJson(links);
    return;
  }
  const browser = `  Neo4j Browser  ${neo4jBrowser}\n                 user neo4j, password in ${secretFile(PASSWORD_SECRET)}\n`;
  console.log(`
learnergraph is ready. Press Ctrl-C to stop it.

  Playground     ${links.playground}
  GraphQL        ${links.graphql}
${neo4jBrowser ? browser : ''}`);
}
