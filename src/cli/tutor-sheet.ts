// One course's list, as the spreadsheet that its tutor gets.
import { pipeline } from 'node:stream/promises';
import writeXlsxFile, { type CellObject, type Row } from 'write-excel-file/node';
import type { Warning } from '../api/warning/lookup.ts';
import { writeCsv } from './csv-file.ts';
import { writePrivately } from './private-file.ts';
import { type CourseList, expectationOf, rounded } from './warning-report.ts';

export interface TutorList extends CourseList {
  title: string;
  /** When the risks are of, in words. */
  when: string | null;
  /** What else the tutor should know. */
  notes: string[];
}

interface Column {
  title: string;
  /** In characters. */
  width: number;
  /** How a spreadsheet shows a number. */
  format?: string;
  valueOf(warning: Warning): string | number | null;
}

/** What a spreadsheet holds in a cell. */
const LONGEST_CELL = 32_767;
const LINE_POINTS = 15;

const COLUMNS: Column[] = [
  { title: 'Name', width: 28, valueOf: ({ learner }) => learner.name },
  { title: 'Student number', width: 18, valueOf: ({ learner }) => learner.key },
  { title: 'Risk', width: 8, format: '0.0%', valueOf: ({ prediction }) => rounded(prediction.risk) },
  {
    title: 'Change since last week',
    width: 24,
    format: '+0.0%;-0.0%;0.0%',
    valueOf: ({ prediction }) => rounded(prediction.change),
  },
  {
    title: 'Reasons',
    width: 75,
    valueOf: ({ prediction }) => prediction.reasons?.map(({ text }) => text).join('\n') || null,
  },
  { title: 'Contact status', width: 40, valueOf: contactStatusOf },
];

const CAUTION = 'A risk is an estimate, and a reason is what moves the model, not a proven cause.';

export async function writeTutorSheet(file: string, list: TutorList): Promise<void> {
  const { title, when, shortlist, notes, nodes } = list;
  const lines = [when, shortlist && expectationOf(shortlist), ...notes, CAUTION].flatMap(
    (line) => line?.split('\n') ?? [],
  );
  const heading: Row[] = [
    [{ ...textCell(title), fontWeight: 'bold', fontSize: 14 }],
    ...lines.map((line) => [textCell(line)]),
    [],
    COLUMNS.map((column) => ({ ...textCell(column.title), fontWeight: 'bold', bottomBorderStyle: 'thin' })),
  ];
  const rows = nodes.map((warning): Row => {
    const height = LINE_POINTS * Math.max(1, warning.prediction.reasons?.length ?? 0);
    return COLUMNS.map((column) => {
      const value = column.valueOf(warning);
      if (value === null) return null;
      const cell =
        typeof value === 'string' ? textCell(value) : { type: Number, value, format: column.format };
      return { ...cell, height, wrap: true, align: 'left', alignVertical: 'top' };
    });
  });
  const bytes = await writeXlsxFile([...heading, ...rows], {
    sheet: 'At risk',
    columns: COLUMNS.map(({ width }) => ({ width })),
    stickyRowsCount: heading.length,
    orientation: 'landscape',
  }).toBuffer();
  await writePrivately(file, (draft) => pipeline([bytes], draft));
}

/** CSV has no place for a heading, so the date and the precision are columns. */
export function writeTutorCsv(file: string, { shortlist, nodes }: TutorList): Promise<void> {
  const precision = rounded(shortlist?.precision?.expected ?? null);
  const rows = nodes.map((warning) => [
    ...COLUMNS.map((column) => column.valueOf(warning)),
    warning.prediction.date,
    precision,
  ]);
  const header = [...COLUMNS.map(({ title }) => title), 'Date', 'Expected precision'];
  // Without the mark, Excel reads accented names in the machine's own encoding.
  return writeCsv(file, [header, ...rows], { bom: true });
}

function contactStatusOf({ lastContactedAt, flaggedWrong }: Warning): string {
  const contact = lastContactedAt ? `Contacted ${lastContactedAt.slice(0, 10)}` : 'Not contacted';
  return flaggedWrong ? `${contact}; flag marked wrong` : contact;
}

/** Formatted as text too, so that it stays text when someone edits the cell. A spreadsheet would decode `_x0041_`. */
function textCell(text: string): CellObject {
  const value = text.slice(0, LONGEST_CELL).replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_');
  return { type: String, value, format: '@' };
}
