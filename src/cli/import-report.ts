import type { ColumnReport, Dataset, ImportReport } from '../domain/dataset.ts';
import { groupBy } from '../domain/group-by.ts';
import { formatCount, listOf } from '../domain/wording.ts';
import type { CourseSummary } from '../sources/summary.ts';
import { printable } from './printable.ts';
import { datasetsTable } from './reports.ts';
import { table } from './table.ts';

/** With more files than this, an import leaves their columns to the dry run. */
const MOST_COLUMN_TABLES = 6;

export function importReport(dataset: Dataset): string {
  const { lastImport } = dataset;
  const columns = columnTables(lastImport);
  const parts = [
    ...(columns.length <= MOST_COLUMN_TABLES ? columns : []),
    filesTable(lastImport),
    ...notesOf(lastImport),
    datasetsTable([dataset]),
  ];
  return `\n${parts.join('\n\n')}\n`;
}

export function dryRunReport(report: ImportReport, courses: CourseSummary[], drafts: string[]): string {
  const parts = [
    ...columnTables(report),
    ...(report.files.length > 0 ? [filesTable(report)] : []),
    ...notesOf(report),
    ...(courses.length > 0 ? [coursesTable(courses)] : []),
    [
      'Nothing was imported.',
      ...drafts.map(
        (file) => `Wrote ${printable(file)}. To use it, complete it and take ".draft" out of its name.`,
      ),
    ].join('\n'),
  ];
  return `\n${parts.join('\n\n')}\n`;
}

function notesOf({ files, warnings }: ImportReport): string[] {
  const notes = files.flatMap(({ name, notes = [] }) => notes.map((note) => ({ name, note })));
  const lines = [
    ...Array.from(
      groupBy(notes, ({ note }) => note),
      ([note, own]) => `${namesOf(own)}: ${note}`,
    ),
    ...warnings.map((warning) => `warning: ${warning}`),
  ];
  return lines.length > 0 ? [lines.map(printable).join('\n')] : [];
}

function namesOf(files: { name: string }[]): string {
  return listOf(
    files.map(({ name }) => name),
    1,
  );
}

/** Files whose columns are alike share a table. */
function columnTables({ files }: ImportReport): string[] {
  const alike = groupBy(
    files.filter(({ columns }) => columns),
    ({ kind, columns }) => JSON.stringify([kind, columns]),
  );
  return Array.from(alike.values(), (own) => {
    const [{ kind, columns = [] }] = own;
    const rows = columns.map((column) => [column.name, takenFor(column), column.note ?? '']);
    const header = [`column of ${namesOf(own)}`, 'taken for', 'note'];
    return [table(header, rows), ...(kind ? [] : whatIsAbsent(columns))].join('\n');
  });
}

function coursesTable(courses: CourseSummary[]): string {
  const counts = ['enrollments', 'outcomes', 'events', 'marks', 'ties'] as const;
  const rows = courses.map((course) => [
    course.key,
    course.start ?? '-',
    ...[course.end, course.observedUntil].map((day) => String(day ?? '-')),
    ...counts.map((count) => formatCount(course[count])),
  ]);
  return table(['course', 'start', 'days', 'observed', ...counts], rows);
}

function takenFor({ role, protected: isProtected }: ColumnReport): string {
  return role.toLowerCase().replace('_', ' ') + (isProtected ? ', protected' : '');
}

function whatIsAbsent(columns: ColumnReport[]): string[] {
  const has = (wanted: ColumnReport['role']) => columns.some(({ role }) => role === wanted);
  if (has('FROM')) return has('DAY') ? [] : ['These ties have no day.'];
  return [
    ...(has('KEY')
      ? []
      : ['Learners are keyed by row number. Name a column with --key to use your own ids.']),
    ...(has('OUTCOME')
      ? []
      : ['No column was taken for the outcome. If there is one, name it with --outcome.']),
  ];
}

function filesTable({ files }: ImportReport): string {
  const rows = files.flatMap(({ name, kind, rows: read, skipped }) => {
    const lines = skipped.map(({ reason, rows: count, firstRows }) => {
      const where = `${count > 1 ? 'rows' : 'row'} ${firstRows.join(', ')}${count > firstRows.length ? ' and more' : ''}`;
      return [formatCount(count), `${reason} (${where})`];
    });
    const [first = ['0', ''], ...rest] = lines as (string[] | undefined)[];
    return [
      [kind ? `${name} (${kind})` : name, formatCount(read), ...first],
      ...rest.map((line) => ['', '', ...(line ?? [])]),
    ];
  });
  return table(['file', 'rows', 'skipped', 'why'], rows);
}
