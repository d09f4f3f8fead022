// Files with a row for each person: rosters, gradebooks, and those of outcomes and attributes.
import type { Result } from '../../domain/course.ts';
import { resultOfOutcome } from '../../domain/outcomes.ts';
import type { StoredDataset } from '../../domain/stored-dataset.ts';
import { listOf, plainName } from '../../domain/wording.ts';
import { literal } from '../sql.ts';
import { requireColumns } from '../table/columns.ts';
import { attributeRows, readCells } from '../table/learners.ts';
import { planColumns } from '../table/plan.ts';
import { chooseSpellings } from '../table/spellings.ts';
import { headerOf } from './headers.ts';
import { addWideMarks, LARGEST_MARK } from './load-marks.ts';
import { isYesOrNo, WITHDRAWALS } from './plain-layouts.ts';
import { cellOf, type RawFile } from './raw-file.ts';
import type { ExportFile } from './roles.ts';

const STUDENT = 'stud|estud|étud|alum|alun|learner|teilnehm';
const STAFF =
  'teach|tutor|instruct|lectur|manag|admin|staff|assistant|profes|docen|enseign|trainer|lehr|gestor';
const STILL_THERE = /^(active|enroll?ed|current|registered|continuing|in progress|pending)$/i;
/** As in `results and withdrawals` or `roster without leavers`, which list others too. */
const NOT_ONLY =
  /roster|participant|(?<!un)enrol|outcome|result|grade|(?<![a-z])(with|without|and|no|non|not|incl[a-z]*|excl[a-z]*)(?![a-z])/i;

interface Outcome {
  outcome: string | null;
  result: Result | null;
}

const UNKNOWN: Outcome = { outcome: null, result: null };

export async function loadStandings(raw: RawFile, stored: StoredDataset): Promise<void> {
  const { stage, input } = raw;
  const { kind } = input;
  await raw.requirePeople();
  if (raw.has('role')) {
    const says = (words: string) => `regexp_matches(lower(raw.role), '${words}')`;
    await stage.leaveOut('raw', `${says(STAFF)} AND NOT ${says(STUDENT)}`, 'the person is staff');
  }
  await raw.readTimes(['enrolled', 'withdrawn', 'downloaded']);
  await loadOutcomeWords(raw, stored);
  const grade = await raw.number('grade', -LARGEST_MARK, LARGEST_MARK);

  // Moodle lists teachers among the participants and names no roles, but they seldom have a student number.
  const numbered = `(SELECT count(${raw.cell('learner')}) * 2 > count(*) FROM raw)`;
  const mayBeStaff =
    kind === 'participants' && !raw.has('role') ? `${raw.cell('learner')} IS NULL AND ${numbered}` : 'false';
  const isWithdrawals = listsWithdrawals(input);
  const enrolls = !isWithdrawals && ['roster', 'gradebook', 'participants'].includes(kind);
  const describes = enrolls || kind === 'people' || (kind === 'attributes' && !isWithdrawals);
  if (kind === 'gradebook' && !raw.has('grade'))
    stage.warnings.push(
      `No column of ${input.name} is known to be the course total in numbers, so it gives no final grades, and only the marks of activities. If one is, name it as "columns: { grade: ... }" under "files" in the mapping.`,
    );
  const downloaded = kind === 'participants' ? 'now()::TIMESTAMP' : downloadTime(raw);
  await stage.run(`
    INSERT INTO standings BY NAME
    SELECT ${raw.course} AS course, ${raw.who} AS who, ${enrolls} AND NOT (${mayBeStaff}) AS enrolls,
      ${describes} AS describes, ${kind === 'participants'} AS isParticipant,
      ${raw.moment('enrolled')} AS enrolled, ${raw.moment('withdrawn')} AS withdrawn, ${downloaded} AS downloaded,
      words.outcome, words.result, ${grade} AS grade, ${kind === 'gradebook'} AS isTotal,
      ${raw.has('grade')} AND ${raw.cell('grade')} IS NULL AS lacksTotal,
      ${isWithdrawals} AND ${raw.moment('withdrawn')} IS NULL AND ${raw.cell('outcome')} IS NULL AS isUndatedWithdrawal,
      ${input.settings.run ? literal(input.settings.run) : 'NULL'} AS statedStart, file, row
    FROM raw LEFT JOIN outcome_words words ON words.text = ${raw.cell('outcome')}`);
  await addWideMarks(raw, downloaded);
  if (!isWithdrawals || input.settings.attributes) await addTraits(raw, stored);
}

/** Without a column of dates, such a file has the columns of a roster. */
function listsWithdrawals({ kind, name }: ExportFile): boolean {
  const ownName = name.slice(name.lastIndexOf('/') + 1);
  return (
    ['outcomes', 'roster', 'attributes'].includes(kind) &&
    WITHDRAWALS.test(ownName) &&
    !NOT_ONLY.test(ownName)
  );
}

/** A gradebook's last column says when it was downloaded. So does the name of one in plain text. */
function downloadTime(raw: RawFile): string {
  const stamp = /-(\d{8}_\d{4})/.exec(raw.input.name)?.[1];
  const named =
    stamp && raw.input.kind === 'gradebook' ? `try_strptime(${literal(stamp)}, '%Y%m%d_%H%M')` : 'NULL';
  return `coalesce(${raw.moment('downloaded')}, ${named})`;
}

/** Makes the table `outcome_words`. */
async function loadOutcomeWords(raw: RawFile, stored: StoredDataset): Promise<void> {
  const { stage, mapping } = raw;
  const column = raw.input.roles.outcome;
  const columns = { text: 'VARCHAR', outcome: 'VARCHAR', result: 'VARCHAR' };
  if (!column) return stage.load('outcome_words', columns, []);

  await raw.readNumbers('(SELECT outcome AS text, row FROM raw)', column.title);
  const spellings = [...(await chooseSpellings(stage, 0, await stored.outcomes()))];
  const stated = new Map(
    Object.entries(mapping.outcomes ?? {}).map(([word, result]) => [plainName(word), result]),
  );
  const outcomeOf = (word: string): Outcome => {
    const result = stated.get(plainName(word));
    if (result === 'unknown' || (!result && STILL_THERE.test(word))) return UNKNOWN;
    if (result) return { outcome: word, result };
    return (
      (isYesOrNo(word) && answerTo(headerOf(column), /^[1yt]/i.test(word))) || {
        outcome: word,
        result: resultOfOutcome(word),
      }
    );
  };
  const words = spellings.map(([text, word]) => ({ text, ...outcomeOf(word) }));
  await stage.load('outcome_words', columns, words);

  const unclear = new Set(
    words.flatMap(({ outcome, result }) => (outcome !== null && result === null ? outcome : [])),
  );
  if (unclear.size > 0)
    raw.note(
      `It is not known whether these outcomes are passes: ${listOf([...unclear])}. Say so under "outcomes" in the mapping.`,
    );
}

/** The outcome that a yes or a no under this header amounts to. */
function answerTo(header: string, isYes: boolean): Outcome | null {
  if (header.startsWith('drop'))
    return isYes ? { outcome: 'Dropout', result: 'withdrawn' } : { outcome: 'Stayed', result: 'passed' };
  if (/^(withdr|left|unenrol)/.test(header))
    return isYes ? { outcome: 'Withdrawn', result: 'withdrawn' } : UNKNOWN;
  if (/^(pass|complet)/.test(header))
    return isYes ? { outcome: 'Pass', result: 'passed' } : { outcome: 'Fail', result: 'failed' };
  return null;
}

/** The other columns become attributes by the rules of a table. */
async function addTraits(raw: RawFile, stored: StoredDataset): Promise<void> {
  const { stage, input } = raw;
  const { attributes: columns = [], settings } = input;
  if (columns.length === 0) return;
  await stage.run(`
    CREATE OR REPLACE TABLE members AS SELECT file, row, ${raw.who} AS learner FROM raw;
    CREATE OR REPLACE TABLE cells AS FROM (
      SELECT row, unnest([${columns.map(({ position }) => position).join(', ')}]::INTEGER[]) AS position,
        unnest([${columns.map(cellOf).join(', ')}]) AS text FROM raw) WHERE text IS NOT NULL`);
  const named = (option: 'categories' | 'protected') =>
    (settings[option] ?? []).flatMap((name) => requireColumns([input], name, `"${option}" in the mapping`));
  const declared = {
    ...{ key: undefined, course: undefined, outcome: undefined, grade: undefined, ignore: [] },
    categories: named('categories'),
    protected: named('protected'),
  };
  const known = await stored.attributes();
  const plans = (await planColumns(stage, { ...input, columns }, declared, known)).filter(
    ({ report }) => report.role !== 'OUTCOME',
  );
  await readCells(stage, plans, known, []);
  const rows = attributeRows(plans);
  if (rows) await stage.run(`INSERT INTO traits BY NAME SELECT * EXCLUDE (learner) FROM (${rows})`);
  const reports = stage.files[raw.file].columns ?? [];
  for (const { column, report } of plans) reports[column.position] = report;
}
