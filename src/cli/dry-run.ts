// Reads and checks the files as an import would, and writes nothing but drafts for the user to complete.
import { constants } from 'node:fs';
import { access, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { ImportReport } from '../domain/dataset.ts';
import { UserError } from '../domain/errors.ts';
import { newId } from '../domain/new-id.ts';
import type { StoredDataset } from '../domain/stored-dataset.ts';
import { leaveOutForgotten } from '../jobs/handlers/staged-people.ts';
import { keySecret, privateFolder } from '../runtime/home.ts';
import type { Drafts } from '../sources/exports/drafts.ts';
import { readInto, type ReadRequest } from '../sources/read.ts';
import { Stage } from '../sources/stage.ts';
import { type CourseSummary, summarizeCourses } from '../sources/summary.ts';
import { validate } from '../sources/validation.ts';
import type { Forgotten } from '../store/forgotten.ts';
import { requireWritable, writeCsv } from './csv-file.ts';
import { dryRunReport } from './import-report.ts';
import { printJson } from './json.ts';
import { withProgress } from './progress-bar.ts';

export async function dryRun(
  request: ReadRequest,
  { stored, forgotten }: { stored: StoredDataset; forgotten?: Forgotten },
  { out, json }: { out?: string; json?: boolean },
): Promise<void> {
  if (out !== undefined) await requireWritable(path.join(out, 'mapping.draft.yaml'));
  const drafts: Drafts = {};
  const folder = await privateFolder('scratch', newId('job'));
  const { report, courses, refusal } = await withProgress('Reading', (progress) =>
    Stage.with(folder, async (stage) => {
      const report: ImportReport = { format: '', files: stage.files, warnings: stage.warnings };
      try {
        report.format = await readInto(
          stage,
          request,
          { stored, secret: await keySecret(), drafts },
          progress,
        );
        if (forgotten) await leaveOutForgotten(stage, forgotten);
        await validate(stage);
        return { report, courses: await summarizeCourses(stage), refusal: null };
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        return { report, courses: [] as CourseSummary[], refusal: error };
      }
    }),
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
