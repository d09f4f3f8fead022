// Who teaches which course, from a table of any kind that an import reads.
import { UserError } from '../domain/errors.ts';
import { listOf } from '../domain/wording.ts';
import { keyOrLabel } from './cell-types.ts';
import { loadColumns } from './csv.ts';
import { listInputFiles } from './input-files.ts';
import { Stage } from './stage.ts';
import { type Column, columnsNamed, type TableFile } from './table/columns.ts';
import { openTable } from './table/files.ts';

export interface StaffRow {
  person: string;
  course: string;
  row: number;
}

/** The first that a table has is used. */
const HEADERS = {
  person: [
    'email',
    'email address',
    'mail',
    'subject id',
    'username',
    'login',
    'person',
    'teacher',
    'tutor',
    'staff',
  ],
  course: ['course key', 'course id', 'course code', 'course', 'course name'],
};

export function readStaffTable(file: string, scratch: string): Promise<StaffRow[]> {
  return Stage.with(scratch, async (stage) => {
    const inputs = await listInputFiles([file], scratch);
    const sheets = inputs.length === 1 ? await inputs[0].sheets() : [];
    if (sheets.length !== 1)
      throw new UserError(
        'BAD_DATA',
        `${file} must be one table. Save the staff as a file, or a sheet, of their own.`,
      );
    const table = await openTable(sheets[0]);
    const columns = (['person', 'course'] as const).map((name) => ({
      ...columnFor(table, name),
      name,
      type: keyOrLabel,
      missing: [],
    }));
    await loadColumns(stage, table, 'staff', columns, 'stop');
    return stage.rows<StaffRow>('SELECT person, course, row::INTEGER AS row FROM staff ORDER BY row');
  });
}

function columnFor(table: TableFile, name: keyof typeof HEADERS): Column {
  const column = HEADERS[name].flatMap((header) => columnsNamed(table, header)).at(0);
  if (column) return column;
  throw new UserError(
    'BAD_DATA',
    `${table.name} has no column for the ${name}. Call it one of: ${listOf(HEADERS[name])}.`,
  );
}
