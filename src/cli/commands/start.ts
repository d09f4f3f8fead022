import { holdPort } from '../../api/monitoring/health.ts';
import { UserError } from '../../domain/errors.ts';
import type { Device } from '../../domain/model.ts';
import { listOf } from '../../domain/wording.ts';
import { importJob, simulationJob } from '../../jobs/requests.ts';
import { startUpkeep } from '../../jobs/upkeep.ts';
import { apiToken, secretFile } from '../../runtime/home.ts';
import { log, startLog } from '../../runtime/log.ts';
import { PASSWORD_SECRET } from '../../runtime/neo4j/server.ts';
import { type UpkeepSettings, upkeepSettings } from '../../runtime/operation-settings.ts';
import { serverSettings } from '../../runtime/server-settings.ts';
import { configuredToken, serverPort } from '../../runtime/settings.ts';
import { type ColumnOptions, flagsGiven } from '../../sources/table/options.ts';
import { listDatasets, requireDataset } from '../../store/datasets.ts';
import type { NewJob } from '../../store/jobs.ts';
import { datasetNameOf } from '../dataset-name.ts';
import { trainAndScore } from '../first-predictions.ts';
import { importReport } from '../import-report.ts';
import { printJson } from '../json.ts';
import { nextStep } from '../next-step.ts';
import { withWorkspace, type Workspace } from '../workspace.ts';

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
  const given =
    place === undefined
      ? null
      : await importJob({ ...reading, name: name ?? datasetNameOf(place), paths: [place] });
  const upkeep = upkeepSettings();
  await startLog();
  const port = serverPort();
  const releasePort = await holdPort(port, serverSettings().address);

  await withWorkspace(device, async (workspace) => {
    const report = json ? console.error : console.log;
    await prepare(workspace, given, device, report);

    const token = await apiToken();
    const { startServer } = await import('../../api/server.ts');
    await releasePort();
    const server = await startServer(workspace, { port, token });
    workspace.queue.adoptAbandoned();
    announce(server.url, token, workspace.browserUrl, json);
    log.info({ url: server.url }, 'serving');
    if (given) report(await nextStep(workspace, given.dataset));
    await serve(workspace, upkeep).finally(() => server.close());
  }).finally(releasePort);
}

/** Imports what was given, or a demonstration into an empty home, and brings its predictions up to date. */
async function prepare(
  workspace: Workspace,
  given: NewJob | null,
  device: Device,
  report: (text: string) => void,
): Promise<void> {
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
}

/** Returns once it has been told to stop and its running job has drained. Until then requests are answered. */
async function serve(workspace: Workspace, upkeep: UpkeepSettings): Promise<void> {
  const stopUpkeep = startUpkeep(workspace, upkeep);
  // An idle server must not hold on to what another command has erased. If Neo4j is gone, `lost` says so.
  const watch = setInterval(() => void workspace.erasures.check().catch(() => null), ERASURE_CHECK_MS);
  const loss = await Promise.race([workspace.interrupted.then(() => null), workspace.lost]);
  log.info('stopping');
  await Promise.all([stopUpkeep(), workspace.queue.close()]).finally(() => clearInterval(watch));
  if (loss) throw loss;
}

function announce(url: string, token: string, neo4jBrowser: string | null, json: boolean | undefined): void {
  // A service's output is its log, and whoever set the token knows it.
  const isWithheld = configuredToken() !== undefined && !json && !process.stdout.isTTY;
  const withToken = isWithheld ? '' : `?token=${encodeURIComponent(token)}`;
  const links = {
    dashboard: `${url}/${withToken}`,
    playground: `${url}/playground${withToken}`,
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
