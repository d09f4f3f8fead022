import { readFile } from 'node:fs/promises';
import type { Dataset } from '../../domain/dataset.ts';
import { UserError } from '../../domain/errors.ts';
import type { Job } from '../../domain/job.ts';
import { partOf, type Progress } from '../../domain/progress.ts';
import { countOf } from '../../domain/wording.ts';
import type { Ledger } from '../../learning/ledger.ts';
import { jobSetting } from '../../runtime/job-settings.ts';
import { packageFile } from '../../runtime/settings.ts';
import type { Database } from '../../store/database.ts';
import { publish } from '../../store/jobs.ts';
import { basisOf, openParts } from '../../store/parts.ts';
import { openProcessor, type Processor } from '../../tensor/processor.ts';
import { Dismissal, StoredLedger } from '../stored-ledger.ts';
import { type Handler, requireWholeDataset } from './handler.ts';

interface Workbench {
  database: Database;
  job: Job;
  dataset: Dataset;
  processor: Processor;
  ledger: Ledger;
  progress: Progress;
}

/**
 * A handler whose heavy work goes through a ledger. An assistant runs the same `work` as its leader, and must return
 * before it would publish.
 */
export function inParts(work: (workbench: Workbench) => Promise<void>): Handler {
  return async (database, job, report) => {
    const dataset = await requireWholeDataset(database, job.dataset);
    const processor = await openProcessor(job.device, partOf(report, 0, 0.01));
    let reached = 0;
    const progress: Progress = (fraction, message) => report((reached = fraction), message);
    const ledger = new StoredLedger(database, job, (unfinished) =>
      report(reached, `waiting for ${countOf(unfinished, 'part')} on other workers`),
    );
    const workbench = { database, job, dataset, processor, ledger, progress };

    const basis = await basisFor(workbench);
    if (!job.leader) {
      await openParts(database, job, basis, processor.isGpu ? 'GPU' : 'CPU');
      return work(workbench);
    }
    if (basis !== (await basisOf(database, job.leader))) {
      throw new UserError(
        'UNAVAILABLE',
        'This worker cannot assist another whose version or LEARNERGRAPH_SCORING_GROUP differs. Give all workers the same.',
      );
    }
    await work(workbench).catch((error: unknown) => {
      if (!(error instanceof Dismissal)) throw error;
    });
    await publish(database, job, {}, () => Promise.resolve());
  };
}

async function basisFor({ job, dataset, processor }: Workbench): Promise<string> {
  const { version } = JSON.parse(await readFile(packageFile('package.json'), 'utf8')) as { version: string };
  // A scoring's parts are drafts, which go with the attempt that made them.
  const ofScoring = job.kind === 'PREDICT' ? [(job.leader ?? job).attempt, jobSetting('SCORING_GROUP')] : [];
  return [version, dataset.revision, processor.name, ...ofScoring].join(' ');
}
