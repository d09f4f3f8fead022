import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { newFolder } from './scratch.js';

/** A new folder with these contents, by file name. */
export async function writeFiles(files) {
  const folder = newFolder();
  for (const [name, content] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(path.join(folder, name), content);
  }
  return folder;
}
