import { issueToken, type TokenRequest } from '../../api/access/tokens.ts';
import { coursesTaughtBy } from '../../store/staff.ts';
import { printJson } from '../json.ts';
import { withWorkspace } from '../workspace.ts';

export function run(
  name: string,
  { json, ...options }: Omit<TokenRequest, 'name'> & { json?: boolean },
): Promise<void> {
  return withWorkspace(null, async ({ database }) => {
    const issued = await issueToken(database, { name, ...options });
    const { role, courses } = issued.token;
    if (role === 'TEACHER' && courses.length + (await coursesTaughtBy(database, [name])).length === 0)
      console.error(
        'warning: This teacher has no courses until a table given to `learnergraph staff` names them.',
      );
    if (json) printJson(issued);
    else {
      console.error('Copy the token now. Only its hash is stored.');
      console.log(issued.secret);
    }
  });
}
