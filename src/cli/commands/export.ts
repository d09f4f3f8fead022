import { mkdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { messageOf, UserError } from '../../domain/errors.ts';
import { exportInWorker } from '../../jobs/exports/in-worker.ts';
import { type ExportFormat, type ExportKind, VIEW_KINDS } from '../../jobs/exports/kinds.ts';
import { wantedExport } from '../../jobs/exports/request.ts';
import { requireWritable } from '../csv-file.ts';
import { formatOf, writeTogether } from '../export-files.ts';
import { printJson } from '../json.ts';
import { printable } from '../printable.ts';
import { withProgress } from '../progress-bar.ts';
import { withWorkspace } from '../workspace.ts';

interface Options {
  out: string;
  model?: string;
  dataset?: string;
  courses?: string;
  day?: number[];
  stage?: number;
  format?: ExportFormat;
  protected: boolean;
  json?: boolean;
}

export async function run(what: ExportKind | 'view', options: Options): Promise<void> {
  const { out } = options;
  const format = options.format ?? (what === 'view' ? 'parquet' : formatOf(out));
  if (what !== 'view') await requireFile(out, format);
  const targets =
    what === 'view'
      ? VIEW_KINDS.map((kind) => ({ kind, file: path.join(out, `${kind}.${format}`) }))
      : [{ kind: what, file: out }];

  await withWorkspace(null, async ({ database, interrupted }) => {
    const wanted = await wantedExport(database, {
      ...options,
      kind: targets[0].kind,
      format,
      days: options.day,
    });
    if (what === 'view') await makeFolder(out);
    const stopping = new AbortController();
    void interrupted.then(() => stopping.abort());

    await withProgress('Exporting', (progress) => {
      async function* bytesOf(kind: ExportKind, done: number) {
        let size = 0;
        progress(done, kind);
        for await (const bytes of exportInWorker(
          database,
          { ...wanted, kind, withProtected: options.protected },
          stopping.signal,
        )) {
          progress(done, `${kind}, ${Math.round((size += bytes.length) / 2 ** 20)} MB`);
          yield bytes;
        }
      }
      return writeTogether(
        targets.map(({ kind, file }, index) => ({ file, bytes: bytesOf(kind, index / targets.length) })),
      );
    });

    const files = await Promise.all(
      targets.map(async (target) => ({ ...target, bytes: (await stat(target.file)).size })),
    );
    if (options.json) printJson({ model: wanted.model, dataset: wanted.dataset, files });
    else for (const { file } of files) console.log(`Wrote ${printable(file)}`);
  });
}

async function requireFile(file: string, format: ExportFormat): Promise<void> {
  const ending = /\.(csv|parquet|xlsx?|jsonl?|tsv|gz|zip)$/i.exec(file)?.[1].toLowerCase();
  if (ending !== undefined && ending !== format)
    throw new UserError(
      'BAD_USER_INPUT',
      `${file} would hold ${format}. End its name in .csv or .parquet, and leave --format out.`,
    );
  await requireWritable(file);
}

async function makeFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw new UserError(
      'BAD_USER_INPUT',
      `Cannot make the folder ${folder}: ${messageOf(error)}. Choose another for --out.`,
    );
  });
}
