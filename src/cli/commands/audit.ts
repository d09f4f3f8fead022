import { MILLISECONDS_A_DAY, parseInstant } from '../../domain/calendar.ts';
import { UserError } from '../../domain/errors.ts';
import { formatCount, listOf } from '../../domain/wording.ts';
import type { AuditEntry, AuditLog } from '../../runtime/audit-log.ts';
import type { Database } from '../../store/database.ts';
import { listDatasets } from '../../store/datasets.ts';
import { type CourseKey, listCourses, readRosters } from '../../store/courses.ts';
import { printJson } from '../json.ts';
import { table } from '../table.ts';
import { withWorkspace } from '../workspace.ts';

const USUAL_DAYS = 7;
const MOST_ENTRIES = 100_000;

interface Options {
  since?: string;
  who?: string;
  learner?: string;
  json?: boolean;
}

export function run({ json, ...filter }: Options): Promise<void> {
  return withWorkspace(null, async ({ auditLog, database }) => {
    const sought = filter.learner === undefined ? [] : auditLog.keysMeantBy(filter.learner);
    const { keys, courses } = await readEveryone(auditLog, database, sought);
    const concerns = ({ learners, details: { dataset, wholeCourses } }: AuditEntry) =>
      filter.learner === undefined ||
      sought.some((key) => learners.includes(auditLog.hashOf(key))) ||
      courses.some(
        (own) => own.dataset === dataset && Array.isArray(wholeCourses) && wholeCourses.includes(own.course),
      );
    const found = await matching(auditLog, filter, concerns);
    // A hash that is nobody's is of someone who was forgotten, or of a text that was no key.
    const entries = found.map((entry) => ({
      ...entry,
      learners: entry.learners.flatMap((hash) => keys.get(hash) ?? []),
    }));
    const rows = entries.map(({ at, who, kind, what, details, learners }) => [
      at.slice(0, 19).replace('T', ' '),
      who,
      kind.toLowerCase(),
      what,
      Object.entries(details)
        .map(([name, value]) => `${name}=${String(value)}`)
        .join(' '),
      listOf(learners, 3),
    ]);
    if (json) printJson({ entries });
    else
      console.log(
        rows.length > 0
          ? table(['UTC', 'Who', 'Kind', 'What', 'Details', 'Learners'], rows)
          : 'Nothing matches.',
      );
  });
}

async function matching(
  log: AuditLog,
  { since, who }: Options,
  concerns: (entry: AuditEntry) => boolean,
): Promise<AuditEntry[]> {
  const first = since === undefined ? Date.now() - USUAL_DAYS * MILLISECONDS_A_DAY : parseInstant(since);
  const found: AuditEntry[] = [];
  for await (const entry of log.entries(new Date(first).toISOString().slice(0, 10))) {
    if (who !== undefined && entry.who.toLowerCase() !== who.toLowerCase()) continue;
    if (!concerns(entry)) continue;
    if (found.push(entry) > MOST_ENTRIES)
      throw new UserError(
        'LIMIT_EXCEEDED',
        `More than ${formatCount(MOST_ENTRIES)} entries match. Narrow them with --since, --who or --learner.`,
      );
  }
  return found;
}

/** Every learner's key by its hash, and the courses of those who are `sought`. */
async function readEveryone(log: AuditLog, database: Database, sought: string[]) {
  const [keys, courses] = [new Map<string, string>(), [] as CourseKey[]];
  const datasets = (await listDatasets(database)).map(({ name }) => name);
  for (const { dataset, key: course } of await listCourses(database, datasets)) {
    for (const { learners } of await readRosters(database, [{ dataset, course }])) {
      for (const key of learners) keys.set(log.hashOf(key), key);
      if (sought.some((key) => learners.includes(key))) courses.push({ dataset, course });
    }
  }
  return { keys, courses };
}
