import { requireFreePort } from '../../api/http/port.ts';
import { UserError } from '../../domain/errors.ts';
import type { Device } from '../../domain/model.ts';
import { listOf } from '../../domain/wording.ts';
import { importJob, simulationJob } from '../../jobs/requests.ts';
import { apiToken, secretFile } from '../../runtime/home.ts';
import { PASSWORD_SECRET } from '../../runtime/neo4j/server.ts';
import { serverSettings } from '../../runtime/server-settings.ts';
import { serverPort } from '../../runtime/settings.ts';
import { type ColumnOptions, flagsGiven } from '../../sources/table/options.ts';
import { listDatasets, requireDataset } from '../../store/datasets.ts';
import { datasetNameOf } from '../dataset-name.ts';
import { trainAndScore } from '../first-predictions.ts';
import { importReport } from '../import-report.ts';
import { printJson } from '../json.ts';
import { nextStep } from '../next-step.ts';
import { withWorkspace } from '../workspace.ts';

const DEMONSTRATION = 'simulated';
const ERASURE_CHECK_MS = 5000;

interface Options extends ColumnOptions {
  name?: string;
  format?: string;
  mapping?: string;
  device?: Device;
  json?: boolean;
}

export async function run(
  place: string | undefined,
  { name, device = 'AUTO', json, ...reading }: Options,
): Promise<void> {
  const others = (['format', 'mapping'] as const).filter((option) => reading[option] !== undefined);
  const flags = [...others.map((option) => `--${option}`), ...flagsGiven(reading)];
  if (place === undefined && flags.length > 0) {
    throw new UserError(
      'BAD_USER_INPUT',
      `There is no file for ${listOf(flags)} to describe. Give its path.`,
    );
  }
  const port = serverPort();
  await requireFreePort(port, serverSettings().address);
  const given =
    place === undefined
      ? null
      : await importJob({ ...reading, name: name ?? datasetNameOf(place), paths: [place] });

  await withWorkspace(device, async (workspace) => {
    const report = json ? console.error : console.log;
    const datasets = await listDatasets(workspace.database);
    const job =
      given ?? (datasets.length === 0 ? simulationJob({ name: DEMONSTRATION, simulation: {} }) : null);
    if (job) {
      if (!given)
        console.error(
          'This home has no data yet, so here is a simulated dataset. Give a path to use your own.',
        );
      await workspace.runJob('Importing', job);
      const dataset = await requireDataset(workspace.database, job.dataset);
      report(importReport(dataset));
      await trainAndScore(workspace, dataset, device, report);
    } else if (datasets.every((dataset) => dataset.simulated && dataset.name === DEMONSTRATION)) {
      // An earlier start may have been stopped before it had predictions to show.
      await trainAndScore(workspace, datasets[0], device, report);
    }

    const token = await apiToken();
    const { startServer } = await import('../../api/server.ts');
    const server = await startServer(workspace, { port, token });
    workspace.queue.adoptAbandoned();
    announce(server.url, token, workspace.browserUrl, json);
    if (given) report(await nextStep(workspace, given.dataset));
    // An idle server must not hold on to what another command has erased. If Neo4j is gone, `lost` says so.
    const watch = setInterval(() => void workspace.erasures.check().catch(() => null), ERASURE_CHECK_MS);
    const loss = await Promise.race([workspace.interrupted.then(() => null), workspace.lost]);
    clearInterval(watch);
    await server.close();
    if (loss) throw loss;
  });
}

function announce(url: string, token: string, neo4jBrowser: string | null, json: boolean | undefined): void {
  const links = {
    dashboard: `${url}/?token=${encodeURIComponent(token)}`,
    playground: `${url}/playground?token=${encodeURIComponent(token)}`,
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

  Dashboard      ${links.dashboard}
  Playground     ${links.playground}
  GraphQL        ${links.graphql}
${neo4jBrowser ? browser : ''}`);
}
