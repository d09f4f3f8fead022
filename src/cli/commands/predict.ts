import { dayOrNull } from '../../domain/days.ts';
import { courseOrNull } from '../../domain/everyone.ts';
import { groupBy } from '../../domain/group-by.ts';
import type { Device } from '../../domain/model.ts';
import type { ScoringHeader } from '../../domain/scoring.ts';
import { formatCount } from '../../domain/wording.ts';
import { predictionJob } from '../../jobs/requests.ts';
import { sum } from '../../numeric/statistics.ts';
import { requireModel } from '../../store/models.ts';
import { listScorings } from '../../store/scorings.ts';
import { requireWritable } from '../csv-file.ts';
import { printJson, selection } from '../json.ts';
import { writePredictions } from '../predictions-file.ts';
import { standingNote } from '../standing-note.ts';
import { table } from '../table.ts';
import { withWorkspace } from '../workspace.ts';

interface Options {
  model: string;
  dataset?: string;
  courses?: string;
  day?: number[];
  asOf?: string;
  weekly?: boolean;
  out?: string;
  device?: Device;
  json?: boolean;
}

const JOB_QUERY = `query ($id: ID!) {
  job(id: $id) { id kind state progress error warnings model { id } scorings { id course { key } day learnerCount } }
}`;

export async function run(options: Options): Promise<void> {
  if (options.out !== undefined) await requireWritable(options.out);
  await withWorkspace(options.device ?? 'AUTO', async (workspace) => {
    const { database } = workspace;
    const { id } = await workspace.runJob(
      'Scoring',
      await predictionJob(database, { ...options, days: options.day }),
    );
    const scorings = (await listScorings(database, [options.model])).filter(({ job }) => job === id);
    const model = await requireModel(database, options.model);
    if (options.out !== undefined) {
      await writePredictions(database, options.out, scorings, model);
      console.error(`Wrote ${options.out}`);
    }
    if ((options.dataset ?? model.dataset) === model.dataset)
      console.error(await standingNote(database, model));
    if (options.json) printJson((await selection(workspace, JOB_QUERY, { id })).job);
    else console.log(`\n${scoringsTable(scorings)}\n`);
  });
}

function scoringsTable(scorings: ScoringHeader[]): string {
  const rows = [...groupBy(scorings, ({ course }) => course)].map(([course, own]) => {
    const days = own.map(({ day }) => day);
    const shown =
      days.length > 6
        ? `${days.length} days, from ${days[0]} to ${days.at(-1)}`
        : days.map((day) => dayOrNull(day) ?? '-').join(', ');
    return [
      courseOrNull(course) ?? '-',
      shown,
      formatCount(sum(own.map(({ learnerCount }) => learnerCount))),
    ];
  });
  return table(['course', 'days', 'predictions'], rows);
}
