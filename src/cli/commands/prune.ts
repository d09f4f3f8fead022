import { prune } from '../../jobs/pruning.ts';
import { upkeepSettings } from '../../runtime/operation-settings.ts';
import { printJson } from '../json.ts';
import { table } from '../table.ts';
import { withWorkspace } from '../workspace.ts';

export function run({ dryRun = false, json }: { dryRun?: boolean; json?: boolean }): Promise<void> {
  const { retention } = upkeepSettings();
  return withWorkspace(null, async ({ database }) => {
    const pruned = await prune(database, retention, { dryRun });
    const row = (what: string, days: number | null, count: number) => [
      what,
      String(days ?? 'forever'),
      String(count),
    ];
    if (json) printJson({ dryRun, ...pruned });
    else
      console.log(
        table(
          ['what', 'days kept', dryRun ? 'to remove' : 'removed'],
          [
            row('superseded scorings', retention.scorings, pruned.scorings),
            row('ended jobs', retention.jobs, pruned.jobs),
            row('files of the audit log', retention.audit, pruned.auditFiles),
          ],
        ),
      );
  });
}
