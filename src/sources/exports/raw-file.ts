// One file's cells in the table `raw`, with a column for each role, and the SQL that reads them.
import { UserError } from '../../domain/errors.ts';
import { countOf } from '../../domain/wording.ts';
import { type CellType, keyOrLabel, label, optional, wholeNumber } from '../cell-types.ts';
import { type CsvColumn, loadColumns } from '../csv.ts';
import type { Mapping } from '../mapping.ts';
import { identifier, literal } from '../sql.ts';
import type { Stage } from '../stage.ts';
import { type Column, missingIn } from '../table/columns.ts';
import { notationOf, profileCells } from '../table/numbers.ts';
import { weekEnd } from '../table/ties.ts';
import { EXPECTED_TIME, readTimes } from '../times.ts';
import { type ExportFile, PERSON_ROLES, type Role } from './roles.ts';
import { reportColumns } from './understand.ts';
import { NOBODY, whoOf } from './working-tables.ts';

const COUNT = wholeNumber(0, 1e9);

const TYPES: Partial<Record<Role, CellType>> = {
  ...Object.fromEntries(
    [
      'learner',
      'moodleId',
      'from',
      'to',
      'sameAs',
      'module',
      'courseId',
      'course',
      'affected',
      'resource',
    ].map((role) => [role, keyOrLabel]),
  ),
  day: wholeNumber(-5000, 5000),
  week: weekEnd,
  count: COUNT,
};

/** Moodle writes the first, and a database dump the second. */
const NO_VALUE = ['-', '\\N'];

/** Rows of these may be skipped. A roster with a row missing would give wrong answers about that person. */
const LONG_KINDS = ['events', 'marks', 'ties', 'logs', 'logstore'];

export class RawFile {
  private constructor(
    readonly stage: Stage,
    readonly input: ExportFile,
    /** Its number in the report. */
    readonly file: number,
    readonly mapping: Mapping,
  ) {}

  static async load(stage: Stage, input: ExportFile, mapping: Mapping): Promise<RawFile> {
    const read = (column: Column, name: string, type: CellType, takesBareValues: boolean): CsvColumn => ({
      ...column,
      name,
      type: optional(type),
      missing: [
        ...(name === 'sameAs' ? [] : NO_VALUE),
        ...missingIn(input, input.columns[column.position], input.settings, takesBareValues),
      ],
    });
    const columns = [
      ...(Object.entries(input.roles) as [Role, Column][]).map(([role, column]) =>
        read(column, role, TYPES[role] ?? label, ['outcome', 'grade', 'score'].includes(role)),
      ),
      ...(input.spread ?? []).map((column) =>
        read(column, cellOf(column), input.kind === 'events' ? COUNT : label, true),
      ),
      ...(input.attributes ?? []).map((column) => read(column, cellOf(column), label, true)),
    ];
    await stage.run('DROP TABLE IF EXISTS raw');
    const onBadRow = LONG_KINDS.includes(input.kind) ? 'skip' : 'stop';
    const file = await loadColumns(stage, input, 'raw', columns, onBadRow);
    Object.assign(stage.files[file], { kind: input.kind, columns: reportColumns(input) });
    return new RawFile(stage, input, file, mapping);
  }

  has(role: Role): boolean {
    return this.input.roles[role] !== undefined;
  }

  /** NULL where the file has no such column. */
  cell(role: Role): string {
    return this.has(role) ? `raw.${identifier(role)}` : 'NULL::VARCHAR';
  }

  /** The mapping's word comes first. */
  get course(): string {
    const { settings, course } = this.input;
    if (settings.course) return literal(settings.course);
    return course && !this.has('course') ? literal(course) : this.cell('course');
  }

  get name(): string {
    return `coalesce(nullif(concat_ws(' ', ${this.cell('firstName')}, ${this.cell('lastName')}), ''), ${this.cell('name')})`;
  }

  get who(): string {
    const { name } = this;
    return whoOf({ id: this.cell('learner'), email: this.cell('email'), name, user: this.cell('moodleId') });
  }

  get day(): string {
    return `coalesce(${this.cell('day')}::INTEGER, ${this.cell('week')}::INTEGER)`;
  }

  /** Call `readTimes` first. */
  moment(role: Role): string {
    return this.has(role) ? momentOf(this.cell(role)) : 'NULL::TIMESTAMP';
  }

  async requirePeople(): Promise<void> {
    const isTotal = `regexp_full_match(lower(trim(${this.who}, chr(31))), '(grand )?totals?:?') OR lower(${this.cell('firstName')}) = 'total' AND ${this.cell('lastName')} IS NULL`;
    await this.stage.leaveOut(
      'raw',
      `row = (SELECT max(row) FROM raw) AND (${isTotal})`,
      'it is a row of totals',
    );
    const titles = PERSON_ROLES.flatMap((role) => this.input.roles[role]?.title ?? []);
    await this.refuse(
      `${this.who} = ${NOBODY}`,
      `${titles.join(' and ')} ${titles.length > 1 ? 'are' : 'is'} missing`,
    );
  }

  /** Reads the columns of these roles, and `more` texts, with one order of day and month. */
  async readTimes(roles: Role[], more: string[] = []): Promise<void> {
    const { name, settings, roles: columns } = this.input;
    const present = roles.filter((role) => this.has(role));
    const cells = [
      ...present.map((role) => `SELECT ${this.cell(role)} AS text, row FROM raw`),
      ...more.map((text) => `SELECT ${literal(text)} AS text, 0 AS row`),
    ];
    if (cells.length === 0) return;
    const home = this.mapping.timezone ?? settings.timezone ?? 'UTC';
    await readTimes(this.stage, name, `(${cells.join(' UNION ALL ')})`, {
      home,
      written: settings.timezone ?? home,
      dateOrder: settings.dateOrder ?? this.mapping.dateOrder,
    });
    for (const role of present) {
      const unread = `${this.cell(role)} IS NOT NULL AND ${this.cell(role)} NOT IN (SELECT text FROM times)`;
      await this.refuse(unread, `${columns[role]?.title} is not ${EXPECTED_TIME}`);
    }
  }

  /** Skips the rows that have no time, or one that cannot be, which would make every course look silent until then. */
  async requirePastTimes(): Promise<void> {
    const { time, day, week } = this.input.roles;
    const undated = `${this.cell('time')} IS NULL AND ${this.day} IS NULL`;
    await this.refuse(undated, `${(time ?? day ?? week)?.title} is missing`);
    if (!time) return;
    const future = `SELECT text FROM times WHERE moment > now()::TIMESTAMP + INTERVAL 1 DAY`;
    await this.refuse(`raw.time IN (${future})`, `${time.title} is in the future`);
  }

  /**
   * Makes the table `numbers`, of each `text` that is a number and its `value`, in the one notation that suits them
   * all. `cells` follows FROM, and has `text` and `row`.
   */
  async readNumbers(cells: string, title: string): Promise<void> {
    const profiles = await profileCells(this.stage, `(SELECT 0 AS position, row, text FROM ${cells})`);
    const notation =
      profiles.length > 0 ? notationOf(this.input, { title, position: 0 }, profiles[0], []) : 'point';
    await this.stage.run(
      `CREATE OR REPLACE TABLE numbers AS SELECT text, ${notation} AS value FROM texts WHERE ${notation} IS NOT NULL`,
    );
  }

  /** SQL for the column as a number from `least` to `most`. It holds until the next numbers are read. */
  async number(role: Role, least: number, most: number): Promise<string> {
    const title = this.input.roles[role]?.title;
    if (title === undefined) return 'NULL::DOUBLE';
    const cell = this.cell(role);
    await this.readNumbers(`(SELECT ${cell} AS text, row FROM raw)`, title);
    await this.refuse(
      `${cell} IS NOT NULL AND ${cell} NOT IN (SELECT text FROM numbers WHERE value BETWEEN ${least} AND ${most})`,
      `${title} is not a number from ${least} to ${most}`,
    );
    return `(SELECT value FROM numbers WHERE text = ${cell})`;
  }

  /** A query of `raw` with a row for each filled cell of the wide columns, which it gives as `label` and `text`. */
  get longRows(): string {
    const spread = this.input.spread ?? [];
    return `(FROM (SELECT * EXCLUDE (${spread.map(cellOf).join(', ')}),
      unnest([${spread.map((column) => literal(column.label)).join(', ')}]) AS label,
      unnest([${spread.map(cellOf).join(', ')}]) AS text FROM raw) WHERE text IS NOT NULL)`;
  }

  note(sentence: string): void {
    (this.stage.files[this.file].notes ??= []).push(sentence);
  }

  /** Skips the rows that meet `condition`, or in a file about people stops at the first. */
  async refuse(condition: string, reason: string): Promise<void> {
    if (LONG_KINDS.includes(this.input.kind)) return this.stage.skip('raw', condition, literal(reason));
    const rows = await this.stage.rows<{ row: number }>(
      `SELECT row FROM raw WHERE ${condition} ORDER BY row`,
    );
    if (rows.length === 0) return;
    const others = rows.length > 1 ? `, as in ${countOf(rows.length - 1, 'other row')}` : '';
    throw new UserError(
      'BAD_DATA',
      `In row ${rows[0].row} of ${this.input.name}, ${reason}${others}. Correct it and import again.`,
    );
  }
}

export function cellOf({ position }: Column): string {
  return `column${position}`;
}

export function momentOf(text: string): string {
  return `(SELECT moment FROM times WHERE times.text = ${text})`;
}
