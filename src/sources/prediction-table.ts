// Predictions made elsewhere, in any form that a table is read in. docs/exporting.md lists the columns.
import { UserError } from '../domain/errors.ts';
import type { ForeignPrediction } from '../domain/foreign-prediction.ts';
import { type Classes, riskAt } from '../domain/scoring.ts';
import { formatNumber, listOf, plainName } from '../domain/wording.ts';
import { sum } from '../numeric/statistics.ts';
import { type CellType, optional, text, wholeNumber } from './cell-types.ts';
import { type CsvColumn, type CsvFile, loadColumns } from './csv.ts';
import { listInputFiles } from './input-files.ts';
import { Stage } from './stage.ts';
import { guessHeader } from './table/header.ts';

const MOST_ROWS = 10_000_000;
/** What rounding to two decimals may do to one probability. */
const ROUNDING = 0.00501;
/** A sum that is off by less is that of 32-bit floats, and stays as it is. */
const FLOAT_ERROR = 1e-5;

const probability: CellType = {
  parse(cell) {
    const number = `try_cast(replace(rtrim(${cell}, '% ' || chr(160) || chr(8239)), ',', '.') AS DOUBLE) / if(suffix(${cell}, '%'), 100, 1)`;
    return `CASE WHEN ${number} BETWEEN 0 AND ${1 + FLOAT_ERROR} THEN ${number} END`;
  },
  expected: 'a probability from 0 to 1',
  optional: true,
};

type Row = Omit<ForeignPrediction, 'probabilities' | 'learner'> & {
  learner: string | null;
  risk: number | null;
  given: (number | null)[];
};

/** `scratch` is for working files. A row without figures is no prediction, and is left out. */
export async function readPredictionTable(
  place: string,
  model: Classes,
  scratch: string,
): Promise<ForeignPrediction[]> {
  const file = await openFile(place, scratch);
  const columns = columnsOf(file, model);
  const cell = (name: string) => (columns.some((column) => column.name === name) ? name : 'NULL');
  return Stage.with(scratch, async (stage) => {
    await loadColumns(stage, file, 'predictions', columns, 'skip');
    const [{ rows, skipped }] = stage.files;
    const bad = skipped.toSorted((a, b) => a.firstRows[0] - b.firstRows[0]).at(0);
    if (bad) throw badRow(file, bad.firstRows[0], `${bad.reason}. Correct it`);
    if (rows > MOST_ROWS)
      throw new UserError(
        'BAD_DATA',
        `${file.name} has over 10 million rows, the limit. Keep those of the test set.`,
      );

    const given = model.classes.map((_, label) => `${cell(`p${label}`)}::DOUBLE`);
    const predictions: ForeignPrediction[] = [];
    for await (const batch of stage.stream<Row>(`
      SELECT row, learner, ${cell('course')} AS course, ${cell('day')}::INTEGER AS day, ${cell('risk')} AS risk, [${given.join(', ')}] AS given
      FROM predictions ORDER BY row`)) {
      for (const { row, learner, course, day, ...figures } of batch) {
        const probabilities = probabilitiesOf(figures, model, (cause) => badRow(file, row, cause));
        if (probabilities) predictions.push({ row, learner: learner ?? '', course, day, probabilities });
      }
    }
    return predictions;
  });
}

async function openFile(place: string, scratch: string): Promise<CsvFile> {
  const sheets = (
    await Promise.all((await listInputFiles([place], scratch)).map((file) => file.sheets()))
  ).flat();
  if (sheets.length !== 1) {
    const found = listOf(sheets.map(({ name }) => name)) || 'no file';
    throw new UserError('BAD_DATA', `${place} holds ${found}. Give the one table of predictions.`);
  }
  const [{ name, path }] = sheets;
  return { name, path, header: await guessHeader(path, name) };
}

function columnsOf(
  { name: file, header: { titles } }: CsvFile,
  { classes, adverseCount }: Classes,
): CsvColumn[] {
  const column = (name: string, title: string, type: CellType): CsvColumn[] => {
    const exact = [...titles.keys()].filter((position) => titles[position] === title);
    const found =
      exact.length > 0
        ? exact
        : [...titles.keys()].filter((position) => plainName(titles[position]) === plainName(title));
    if (found.length > 1)
      throw new UserError(
        'BAD_DATA',
        `${file} has more than one column ${title}. Keep the one that is right.`,
      );
    return found.map((position) => ({ name, title, position, type }));
  };
  const learner = column('learner', 'learner', optional(text));
  const byClass = classes.flatMap((label, index) => column(`p${index}`, `p_${label}`, probability));
  const isBinary = classes.length === 2;
  const risk = adverseCount > 0 ? column('risk', 'risk', probability) : [];
  if (
    learner.length === 0 ||
    (isBinary ? byClass.length + risk.length === 0 : byClass.length < classes.length)
  ) {
    const each = listOf(
      classes.map((label) => `p_${label}`),
      40,
    );
    throw new UserError(
      'BAD_DATA',
      `${file} needs the columns learner and ${isBinary && adverseCount === 1 ? `risk, or learner, ${each}` : each}. It has ${listOf(titles, 20)}.`,
    );
  }
  return [
    ...learner,
    ...column('course', 'course', optional(text)),
    ...column('day', 'day', optional(wholeNumber(-5000, 5000))),
    ...risk,
    ...byClass,
  ];
}

/** As 32-bit floats, which a model's own are, so that its own file ties wherever it does. */
function probabilitiesOf(
  { risk, given }: Pick<Row, 'risk' | 'given'>,
  model: Classes,
  refuse: (cause: string) => UserError,
): Float32Array | null {
  if (risk === null && given.every((each) => each === null)) return null;
  let known = given.filter((each) => each !== null);
  if (given.length === 2 && known.length < 2) {
    const second = given[1] ?? (given[0] === null ? (risk ?? NaN) : 1 - given[0]);
    known = [given[0] ?? 1 - second, second];
  }
  if (known.length < given.length) throw refuse('a class has no probability. Give one for each');
  const [total, slack] = [sum(known), ROUNDING * (1 + known.length)];
  if (Math.abs(total - 1) > slack)
    throw refuse(`the probabilities add up to ${formatNumber(total)}. Make them add up to 1`);
  const probabilities = Float32Array.from(known, (each) =>
    Math.abs(total - 1) > FLOAT_ERROR ? each / total : each,
  );
  if (risk !== null && Math.abs(risk - (riskAt(probabilities, 0, model) ?? risk)) > slack)
    throw refuse('risk disagrees with the p_ columns. Keep the one that is right');
  return probabilities;
}

function badRow({ name }: CsvFile, row: number, cause: string): UserError {
  return new UserError('BAD_DATA', `In row ${row} of ${name}, ${cause}.`);
}
