import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { privateFolder } from './home.ts';
import { withLock } from './lock.ts';

/** Tells this home from others on the same Neo4j. A host name would not: a container gets a new one each time. */
export async function homeId(): Promise<string> {
  const file = path.join(await privateFolder(), 'id');
  if (!existsSync(file)) {
    await withLock(file, async () => {
      if (existsSync(file)) return;
      await writeFile(`${file}.part`, randomUUID());
      await rename(`${file}.part`, file);
    });
  }
  return readFile(file, 'utf8');
}
