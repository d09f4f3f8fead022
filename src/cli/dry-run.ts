// Reads and checks the files as an import would, and writes nothing but drafts for the user to complete.
import { constants } from 'node:fs';
import { access, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { newId } from '../domain/new-id.ts';
import { type KnownDataset, trialRead } from '../jobs/trial-read.ts';
import { privateFolder } from '../runtime/home.ts';
import type { Drafts } from '../sources/exports/drafts.ts';
import type { ReadRequest } from '../sources/read.ts';
import { requireWritable, writeCsv } from './csv-file.ts';
import { dryRunReport } from './import-report.ts';
import { printJson } from './json.ts';
import { withProgress } from './progress-bar.ts';

export async function dryRun(
  request: ReadRequest,
  known: KnownDataset,
  { out, json }: { out?: string; json?: boolean },
): Promise<void> {
  if (out !== undefined) await requireWritable(path.join(out, 'mapping.draft.yaml'));
  const folder = await privateFolder('scratch', newId('job'));
  const { report, courses, drafts, refusal } = await withProgress('Reading', (progress) =>
    trialRead(request, known, folder, progress),
  ).finally(() => rm(folder, { recursive: true, force: true }));

  const written = await writeDrafts(drafts, out ?? (await folderBeside(request.paths[0])));
  if (json && !refusal) printJson({ lastImport: report, courses, drafts: written });
  else (json ? console.error : console.log)(dryRunReport(report, courses, written));
  if (refusal) throw refusal;
}

async function writeDrafts({ mapping, overrides }: Drafts, folder: string): Promise<string[]> {
  const written = [];
  if (mapping !== undefined) {
    written.push(path.join(folder, 'mapping.draft.yaml'));
    await writeFile(written[0], mapping);
  }
  if (overrides) {
    written.push(path.join(folder, 'overrides.draft.csv'));
    await writeCsv(written[written.length - 1], overrides);
  }
  return written;
}

/** The folder of the files, or the current one where that cannot be written to. */
async function folderBeside(place: string): Promise<string> {
  const folder = (await stat(place)).isDirectory() ? place : path.dirname(place);
  return access(folder, constants.W_OK).then(
    () => folder,
    () => '.',
  );
}
