import { createWriteStream, existsSync } from 'node:fs';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { expect, it } from 'vitest';
import { writePrivately } from '../../src/cli/private-file.ts';
import { newFolder } from '../support/scratch.js';

it.runIf(existsSync('/dev/full'))(
  'names the file that a full disk has no room for, and keeps the old one',
  async () => {
    const folder = newFolder();
    const file = path.join(folder, 'risks.csv');
    await writeFile(file, 'last week');
    const fill = async (draft) => {
      await pipeline(['this w'], draft);
      await pipeline(['eek'], createWriteStream('/dev/full'));
    };
    await expect(writePrivately(file, fill)).rejects.toThrow(`The disk that holds ${file} is full`);
    expect(await readdir(folder)).toEqual(['risks.csv']);
    expect(await readFile(file, 'utf8')).toBe('last week');
  },
);
