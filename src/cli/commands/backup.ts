import { stat } from 'node:fs/promises';
import { countOf, formatNumber } from '../../domain/wording.ts';
import { backUp } from '../../jobs/backup/back-up.ts';
import { requireWritable } from '../csv-file.ts';
import { interruptibly } from '../interruptible.ts';
import { printJson } from '../json.ts';
import { printable } from '../printable.ts';
import { writePrivately } from '../private-file.ts';
import { withWorkspace } from '../workspace.ts';

export async function run(file: string, { json }: { json?: boolean }): Promise<void> {
  await requireWritable(file, 'the backup');
  await withWorkspace(null, async (workspace) => {
    const summary = await interruptibly(
      workspace,
      { title: 'Backing up', outcome: 'No backup was written.' },
      (watcher) => writePrivately(file, (draft) => backUp(workspace.database, draft, watcher)),
    );
    const { size: bytes } = await stat(file);
    if (json) printJson({ file, bytes, ...summary });
    else
      console.log(
        `Wrote ${countOf(summary.datasets.length, 'dataset')} to ${printable(file)} (${formatNumber(bytes / 1e6)} MB).\n` +
          "It holds learners' records and this home's secrets, and is not encrypted.",
      );
  });
}
