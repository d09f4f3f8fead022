import { randomBytes } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import path from 'node:path';

export const newFolder = () => mkdtempSync(path.join(process.env.TEST_SCRATCH, 'files-'));

export const uniqueName = (stem = 'data') => `${stem}-${randomBytes(4).toString('hex')}`;

export const ignore = () => undefined;
