import { readdir, readFile, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { writeTogether } from '../../src/cli/export-files.ts';
import { matrixOf } from '../../src/domain/matrix.ts';
import { csvBytes } from '../../src/jobs/exports/csv.ts';
import { floatsText } from '../../src/jobs/exports/float-text.ts';
import { parquetBytes } from '../../src/jobs/exports/parquet.ts';
import { uploadedName } from '../../src/jobs/uploads/names.ts';
import { readParquet } from '../support/exported.js';
import { newFolder } from '../support/scratch.js';

const TABLE = {
  columns: { learner: 'text', day: 'integer', left: 'boolean' },
  numbers: ['=cmd', 'day'],
  blocks: [
    {
      rows: [
        ['007', -3, true],
        ['=1+1', null, false],
      ],
      numbers: matrixOf([
        [0.5, NaN],
        [-2, 0.25],
      ]),
    },
    { rows: [], numbers: matrixOf([], 2) },
    { rows: [['a,"b"\né', 7, false]], numbers: matrixOf([[0, 1]]) },
  ],
};

it('writes CSV in which keys stay text and nothing is a formula', async () => {
  expect(parse(await buffer(csvBytes(TABLE)))).toEqual([
    ['learner', 'day', 'left', "'=cmd", 'day (2)'],
    ['007', '-3', 'true', '0.5', ''],
    ["'=1+1", '', 'false', '-2', '0.25'],
    ['a,"b"\né', '7', 'false', '0', '1'],
  ]);
});

it('writes Parquet that another library reads as it was', async () => {
  expect((await readParquet(await buffer(parquetBytes(TABLE)))).map(Object.values)).toEqual([
    ['007', -3, true, 0.5, null],
    ['=1+1', null, false, -2, 0.25],
    ['a,"b"\né', 7, false, 0, 1],
  ]);
});

it('keeps every row across row groups, and writes a table without rows', async () => {
  const rows = Array.from({ length: 110_000 }, (_, row) => [row]);
  const table = { columns: { node: 'integer' }, numbers: ['x'] };
  const read = await readParquet(
    await buffer(parquetBytes({ ...table, blocks: [{ rows, numbers: matrixOf(rows) }] })),
  );
  expect([read.length, read.every(({ node, x }, row) => node === row && x === row)]).toEqual([
    rows.length,
    true,
  ]);
  expect(await readParquet(await buffer(parquetBytes({ ...table, blocks: [] })))).toEqual([]);
  expect(String(await buffer(csvBytes({ ...table, blocks: [] })))).toBe('node,x\n');
});

it('writes any 32-bit float so that it reads back the same', () => {
  expect(floatsText([0, -0, NaN, 100, -12.5, 0.001, 0.9999999999, 2 ** 31, 1e-9])).toBe(
    '0,0,,100,-12.5,0.001,1,2147483648,1e-9',
  );
  const usual = fc
    .tuple(fc.integer(), fc.nat(17))
    .map(([digits, decimals]) => Math.fround(digits / 10 ** decimals));
  const floats = fc.array(fc.oneof(usual, fc.float({ noNaN: true })), { minLength: 1 });
  const readBack = (values) => floatsText(values).split(',').map(Math.fround);
  fc.assert(
    fc.property(floats, (values) => readBack(values).every((read, index) => read === values[index])),
    { numRuns: 3000 },
  );
});

it('lets no file appear, and spoils no older one, unless all are whole', async () => {
  const folder = newFolder();
  const [first, second] = ['a.csv', 'b.csv'].map((name) => path.join(folder, name));
  await writeFile(first, 'old');
  async function* broken() {
    yield Buffer.from('half');
    throw new Error('lost');
  }
  const whole = { file: first, bytes: [Buffer.from('new')] };
  await expect(writeTogether([whole, { file: second, bytes: broken() }])).rejects.toThrow('lost');
  expect([await readdir(folder), await readFile(first, 'utf8')]).toEqual([['a.csv'], 'old']);
  await writeTogether([whole]);
  expect([await readFile(first, 'utf8'), (await stat(first)).mode & 0o777]).toEqual(['new', 0o600]);
});

it("keeps an uploaded file's name inside its folder, or refuses it", () => {
  expect(['/week 1/log.csv', './a.csv', 'x\\b.csv', 'x/.DS_Store'].map(uploadedName)).toEqual([
    'week 1/log.csv',
    'a.csv',
    'x/b.csv',
    null,
  ]);
  const names = fc.string({ unit: fc.constantFrom('a', '.', '..', '/', '\\', '\0', ' ', '~') });
  fc.assert(
    fc.property(names, (given) => {
      let name;
      try {
        name = uploadedName(given);
      } catch (error) {
        return error.code === 'BAD_USER_INPUT';
      }
      return (
        name === null || (path.posix.resolve('/upload', name) === `/upload/${name}` && !name.includes('\0'))
      );
    }),
    { numRuns: 1000 },
  );
});
