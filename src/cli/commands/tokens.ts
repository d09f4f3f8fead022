import { taughtCourseName } from '../../domain/access.ts';
import { listOf } from '../../domain/wording.ts';
import { listTokens } from '../../store/tokens.ts';
import { printJson } from '../json.ts';
import { table } from '../table.ts';
import { withWorkspace } from '../workspace.ts';

export function run({ json }: { json?: boolean }): Promise<void> {
  return withWorkspace(null, async ({ database }) => {
    const tokens = await listTokens(database);
    const rows = tokens.map(({ name, role, protectedAttributes, courses, createdAt, expiresAt }) => [
      name,
      role.toLowerCase() + (protectedAttributes ? ', protected attributes' : ''),
      createdAt.slice(0, 10),
      expiresAt?.slice(0, 10) ?? 'never',
      listOf(courses.map(taughtCourseName), 3),
    ]);
    if (json) printJson({ tokens });
    else if (rows.length === 0)
      console.log('There are no named tokens. Issue one with `learnergraph token NAME --role ROLE`.');
    else console.log(table(['Name', 'Role', 'Issued', 'Expires', 'Courses'], rows));
  });
}
