import { readFile } from 'node:fs/promises';
import { executeOnce } from '../../api/apollo.ts';
import { messageOf, UserError } from '../../domain/errors.ts';
import { printJson } from '../json.ts';
import { withWorkspace } from '../workspace.ts';

export async function run(
  document: string,
  { variables, operation }: { variables?: Record<string, unknown>; operation?: string },
): Promise<void> {
  const query = /^[^{]+\.(graphql|gql)$/.test(document) ? await readDocument(document) : document;
  await withWorkspace(null, async (workspace) => {
    const response = await executeOnce(workspace, query, variables, operation);
    printJson(response);
    if (response.errors) process.exitCode = 1;
    // A job that a mutation started is this process's to run.
    await Promise.race([workspace.queue.idle(), workspace.interrupted]);
    await workspace.queue.cancelAll();
  });
}

function readDocument(file: string): Promise<string> {
  return readFile(file, 'utf8').catch((error: unknown) => {
    throw new UserError('NOT_FOUND', `Cannot read ${file}: ${messageOf(error)}. Check the path.`);
  });
}
