import { revokeToken } from '../../api/access/tokens.ts';
import { printJson } from '../json.ts';
import { printable } from '../printable.ts';
import { withWorkspace } from '../workspace.ts';

export function run(name: string, { json }: { json?: boolean }): Promise<void> {
  return withWorkspace(null, async ({ database }) => {
    await revokeToken(database, name);
    if (json) printJson({ revoked: name });
    else console.log(`The token "${printable(name)}" no longer works.`);
  });
}
