// Much of Neo4j's start goes on reading and verifying classes. Java can save them, ready to use, as it exits, and map
// that file at the next start. It checks the file against itself and the jars, and does without one that does not fit.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { access, constants, readdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { javaCommand } from '../settings.ts';

const DRAFT_PREFIX = 'classes-draft-';

export interface ClassArchive {
  javaOptions: string[];
  /** Call it once Java has exited. Only one that stopped cleanly has written a whole file. */
  settle(wasStopped: boolean): Promise<void>;
}

/** Uses the archive in `folder` for this version of Java, or else has this run write it. */
export async function classArchive(folder: string, javaVersion: string): Promise<ClassArchive> {
  const archive = path.join(folder, `classes-${javaVersion}.jsa`);
  const settle = () => Promise.resolve();
  if (existsSync(archive)) return { javaOptions: [`-XX:SharedArchiveFile=${archive}`], settle };
  if (!(await canWriteArchive(folder))) return { javaOptions: [], settle };

  const draft = path.join(folder, DRAFT_PREFIX + randomUUID());
  return {
    javaOptions: [`-XX:ArchiveClassesAtExit=${draft}`],
    async settle(wasStopped) {
      // Another home's Neo4j may have swept this draft away, and then there is an archive already.
      if (wasStopped) await rename(draft, archive).catch(() => undefined);
      const drafts = existsSync(archive)
        ? (await readdir(folder)).flatMap((name) =>
            name.startsWith(DRAFT_PREFIX) ? path.join(folder, name) : [],
          )
        : [draft];
      for (const file of drafts) await rm(file, { force: true });
    },
  };
}

/** A Java that ships without an archive of its own classes would refuse to start if asked to extend it. */
function canWriteArchive(folder: string): Promise<boolean> {
  return Promise.all([access(folder, constants.W_OK), execa(javaCommand(), ['-Xshare:on', '-version'])]).then(
    () => true,
    () => false,
  );
}
