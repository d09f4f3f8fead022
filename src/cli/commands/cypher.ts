import { readFile } from 'node:fs/promises';
import { CYPHER_LIMITS, type Json, type Table } from '../../domain/cypher.ts';
import { messageOf, UserError } from '../../domain/errors.ts';
import { countOf, formatCount } from '../../domain/wording.ts';
import { type ExploreQuery, listExploreQueries } from '../../store/analyst/explore.ts';
import { runAnalystQuery } from '../../store/analyst/query.ts';
import { storedKeys } from '../../store/learners.ts';
import { requireWritable, writeCsv } from '../csv-file.ts';
import { type ParameterOptions, parametersOf } from '../cypher-parameters.ts';
import { printJson } from '../json.ts';
import { table } from '../table.ts';
import { withWorkspace } from '../workspace.ts';

interface Options extends ParameterOptions {
  limit?: number;
  out?: string;
  json?: boolean;
}

/** One embedding would otherwise widen every line of the table. */
const WIDEST_CELL = 120;

export async function run(argument: string | undefined, options: Options): Promise<void> {
  if (argument !== undefined) await answerQuery(argument, options);
  else if (options.json) printJson({ queries: await listExploreQueries() });
  else printExploreQueries(await listExploreQueries());
}

async function answerQuery(argument: string, options: Options): Promise<void> {
  const { json, out, limit = out ? CYPHER_LIMITS.mostRows : CYPHER_LIMITS.defaultRows } = options;
  const named = /^[\w-]+$/.test(argument) ? await requireExploreQuery(argument) : undefined;
  const query = named?.query ?? (/^[^\n(]+\.cypher$/.test(argument) ? await readQuery(argument) : argument);
  const parameters = parametersOf(options, named);
  if (out) await requireWritable(out);

  await withWorkspace(null, async ({ database, interrupted }) => {
    const stopping = new AbortController();
    void interrupted.then(() => stopping.abort());
    const { dataset, learner } = parameters;
    if (named && typeof dataset === 'string' && typeof learner === 'string')
      parameters.learner = (await storedKeys(database, dataset, [learner]))[0] ?? learner;
    const answer = await runAnalystQuery(database, { query, parameters, limit, signal: stopping.signal });
    const count = countOf(answer.rows.length, 'row');
    if (out) await writeCsv(out, [answer.columns, ...answer.rows]);
    if (json) printJson(answer);
    else if (out) console.log(`Wrote ${count} to ${out}.`);
    else
      console.log(
        table(
          answer.columns.map(cellOf),
          answer.rows.map((row) => row.map(cellOf)),
        ),
      );
    if (answer.truncated)
      console.error(`warning: There is more than these ${count}. ${howToGetMore(answer, limit)}`);
  });
}

function printExploreQueries(queries: ExploreQuery[]): void {
  const rows = queries.map(({ name, purpose, parameters }) => [
    name,
    parameters
      .map((each) => (each.default === undefined ? each.name : `[${each.name}=${cellOf(each.default)}]`))
      .join(' '),
    purpose,
  ]);
  console.log(table(['name', 'parameters', 'answers'], rows));
  console.log('\nRun one with: learnergraph cypher outcomes-by-course --param dataset=NAME');
}

async function requireExploreQuery(name: string): Promise<ExploreQuery> {
  const queries = await listExploreQueries();
  const found = queries.find((each) => each.name === name);
  if (found) return found;
  throw new UserError(
    'BAD_USER_INPUT',
    `No query is named "${name}". Put Cypher in quotes, or use one of: ${queries.map((each) => each.name).join(', ')}.`,
  );
}

async function readQuery(file: string): Promise<string> {
  const text = await readFile(file, 'utf8').catch((error: unknown) => {
    throw new UserError('NOT_FOUND', `Cannot read ${file}: ${messageOf(error)}. Check the path.`);
  });
  // Some editors begin a file with a byte order mark, which Neo4j cannot parse.
  return text.replace(/^\uFEFF/, '');
}

/** One line, so that a value cannot pass for further rows. */
function cellOf(value: Json): string {
  const text = value === null ? '-' : typeof value === 'string' ? value : JSON.stringify(value);
  const line = text.replaceAll('\n', ' ');
  return line.length > WIDEST_CELL ? `${line.slice(0, WIDEST_CELL - 1)}…` : line;
}

function howToGetMore({ rows }: Table, limit: number): string {
  const { mostRows, answerMegabytes } = CYPHER_LIMITS;
  if (rows.length < limit)
    return `An answer holds ${answerMegabytes} MB: return less in a row, or page with SKIP.`;
  return limit < mostRows ? `Raise --limit, up to ${formatCount(mostRows)}.` : 'Page through it with SKIP.';
}
