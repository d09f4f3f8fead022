import { pipeline } from 'node:stream/promises';
import { cardMarkdown } from '../../learning/card/markdown.ts';
import { readDocument } from '../../store/model-documents.ts';
import { requireModel } from '../../store/models.ts';
import { requireWritable } from '../csv-file.ts';
import { CARD_FIELDS, printJson, selection } from '../json.ts';
import { writePrivately } from '../private-file.ts';
import { withWorkspace } from '../workspace.ts';

const CARD_QUERY = `query ($id: ID!) { model(id: $id) { card { ${CARD_FIELDS} } } }`;

export async function run(id: string, { out, json }: { out?: string; json?: boolean }): Promise<void> {
  if (out !== undefined) await requireWritable(out);
  await withWorkspace(null, async (workspace) => {
    const { database } = workspace;
    const markdown = cardMarkdown(await requireModel(database, id), await readDocument(database, id, 'card'));
    if (out !== undefined) {
      await writePrivately(out, (draft) => pipeline([markdown], draft));
      console.error(`Wrote ${out}`);
    }
    if (json)
      printJson((await selection<{ model: { card: unknown } }>(workspace, CARD_QUERY, { id })).model.card);
    else if (out === undefined) process.stdout.write(markdown);
  });
}
