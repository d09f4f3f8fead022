import { UserError } from '../../domain/errors.ts';
import { countOf } from '../../domain/wording.ts';
import { allowLearners, type ForgetRequest, forgettingJob } from '../../jobs/erasure-requests.ts';
import { printJson } from '../json.ts';
import { printable } from '../printable.ts';
import { withWorkspace } from '../workspace.ts';

interface Options {
  dataset: string;
  allow?: true;
  json?: boolean;
}

export function run(keys: string[], { dataset, allow, json }: Options): Promise<void> {
  return withWorkspace(null, async (workspace) => {
    const name = `"${printable(dataset)}"`;
    if (allow) {
      const allowed = await allowLearners(workspace.database, { dataset, keys });
      if (json) printJson({ allowed });
      else if (allowed === 0) console.log(`None of these is forgotten in ${name}.`);
      else console.log(`The next import into ${name} may bring back ${countOf(allowed, 'learner')}.`);
      return;
    }
    const job = await forgettingJob(workspace.database, { dataset, keys });
    await workspace.runJob('Forgetting', job).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      throw new UserError(error.code, `${error.message} Traces may remain until you run this again.`);
    });
    const forgotten = (job.request as ForgetRequest).learners.length;
    if (json) printJson({ forgotten });
    else
      console.log(
        `Forgot ${countOf(forgotten, 'learner')} in ${name}. Later imports leave them out.\n` +
          'Your exports, the lists that you wrote, backups and trained weights are not changed.',
      );
  });
}
