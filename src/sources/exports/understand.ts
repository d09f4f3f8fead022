import type { ColumnReport } from '../../domain/dataset.ts';
import { UserError } from '../../domain/errors.ts';
import { sampleRows } from '../csv-header.ts';
import type { InputFile } from '../input-files.ts';
import { type FileSettings, type Mapping, settingsOf } from '../mapping.ts';
import { moodleLayoutOf } from '../moodle/layouts.ts';
import { holdsRows, type Sheet } from '../sheets.ts';
import { ignoredColumns, reportOf } from '../table/columns.ts';
import { openTable } from '../table/files.ts';
import { headerOf } from './headers.ts';
import { type PlainKind, plainLayoutOf, TOTAL } from './plain-layouts.ts';
import { type Candidate, type ExportFile, MOODLE_KINDS, REPORTED_AS, ROLES } from './roles.ts';

export interface Understanding {
  files: ExportFile[];
  /** Those whose headers say too little. */
  unknown: Candidate[];
  /** Each that cannot be read as rows, or as what the mapping says. */
  faults: UserError[];
}

/** Says what each sheet holds, from its top alone. */
export async function understand(inputs: InputFile[], mapping: Mapping): Promise<Understanding> {
  const understanding: Understanding = { files: [], unknown: [], faults: [] };
  const collecting = (work: Promise<void>) =>
    work.catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      understanding.faults.push(error);
    });
  const addSheets = async (input: InputFile) => {
    for (const sheet of await input.sheets())
      await collecting(addSheet(understanding, sheet, settingsOf(mapping, input, sheet.name)));
  };
  for (const input of inputs.filter((each) => each.isNamed || holdsRows(each))) {
    if (settingsOf(mapping, input, input.name).kind !== 'ignored') await collecting(addSheets(input));
  }
  return understanding;
}

async function addSheet(
  { files, unknown }: Understanding,
  sheet: Sheet,
  settings: FileSettings,
): Promise<void> {
  const { kind } = settings;
  if (kind === 'ignored') return;
  const table = await openTable(sheet);
  const { delimiter, line, titles } = table.header;
  const { rows = [] } = (await sampleRows(sheet.path)).find((sample) => sample.delimiter === delimiter) ?? {};
  const sample = rows.slice(line).filter((cells) => cells.some(Boolean) && cells.at(-1) !== titles.at(-1));
  const file = { ...table, sample, settings };
  if (kind === undefined && isOwnList(file)) return;

  const moodleKind = MOODLE_KINDS.find((each) => each === kind);
  const layout =
    (kind === moodleKind ? moodleLayoutOf(file, moodleKind) : null) ??
    plainLayoutOf(file, kind as PlainKind | undefined);
  if (layout) files.push({ ...file, ...layout });
  else unknown.push(file);
}

/** Last week's list may lie in the same folder, and its risks must not become attributes. */
function isOwnList({ columns }: Candidate): boolean {
  const headers = columns.map(headerOf);
  return headers.includes('risk') && headers.some((header) => /^(reasons?|label)/.test(header));
}

export function reportColumns(file: ExportFile): ColumnReport[] {
  const ignored = ignoredColumns(file, file.settings);
  return file.columns.map((column) => {
    const role = ROLES.find((each) => file.roles[each]?.position === column.position);
    if (role) return reportOf(column, REPORTED_AS[role], `as "${role}"`);
    if (file.spread?.some(({ position }) => position === column.position))
      return reportOf(column, file.kind === 'events' ? 'ACTIVITY' : 'MARK');
    if (ignored.includes(column)) return reportOf(column, 'LEFT_OUT', 'the mapping ignores it');
    return reportOf(column, 'LEFT_OUT', TOTAL.test(column.title) ? 'a total is never an input' : null);
  });
}
