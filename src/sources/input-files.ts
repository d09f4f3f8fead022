import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { messageOf, UserError } from '../domain/errors.ts';
import { formatCount } from '../domain/wording.ts';
import { sum } from '../numeric/statistics.ts';
import { withZip } from '../runtime/zip.ts';
import { type Sheet, toSheets } from './sheets.ts';
import { gunzip, requireBearableSize } from './unpacking.ts';

export interface InputFile {
  /** Without its folders. */
  name: string;
  /** Where the user can find it. An archive counts as a folder. */
  origin: string;
  /** Whether the user gave this very file, and not a folder or an archive that holds it. */
  isNamed: boolean;
  /** A path at which it can be read. A file that is zipped or gzipped is unpacked first. */
  localPath(): Promise<string>;
  /** Its rows as CSV in UTF-8, whatever form they were saved in. Only a workbook has several. */
  sheets(): Promise<Sheet[]>;
}

/** A file as it lies in a folder or an archive. */
interface Found extends Omit<InputFile, 'sheets'> {
  size: number;
  isInArchive: boolean;
}

const DEEPEST_FOLDER = 8;
const DEEPEST_ARCHIVE = 2;
const MOST_ENTRIES = 10_000;
/** What `import --dry-run` writes counts only once the user has renamed it. */
const DRAFT = /\.draft\.\w+$/i;

/** The files that `paths` name: files themselves, and those inside folders and zip archives. */
export async function listInputFiles(paths: string[], scratch: string): Promise<InputFile[]> {
  let made = 0;
  // Entries are unpacked under names of our own, so that no archive can choose where it writes.
  const newFile = () => path.join(scratch, `unpacked-${made++}`);
  const lists = [...new Set(paths)].map((place) => explaining(place, listPlace(place, 0)));
  const found: Found[] = [];
  for (const file of (await Promise.all(lists)).flat()) found.push(...(await opened(file, 0, newFile)));

  // People unpack an archive and leave it beside its files.
  const loose = new Set(
    found.flatMap(({ name, size, isInArchive }) => (isInArchive ? [] : `${size} ${name}`)),
  );
  return found
    .filter(({ name, size, isInArchive }) => !isInArchive || !loose.has(`${size} ${name}`))
    .map((file) => readable(file, newFile));
}

async function listPlace(place: string, depth: number): Promise<Found[]> {
  const status = await stat(place);
  if (status.isDirectory()) {
    const names = depth < DEEPEST_FOLDER ? (await readdir(place)).filter(isVisible).sort() : [];
    return (await Promise.all(names.map((name) => listPlace(path.join(place, name), depth + 1)))).flat();
  }
  return [
    {
      name: path.basename(place),
      origin: place,
      isNamed: depth === 0,
      size: status.size,
      isInArchive: false,
      localPath: () => Promise.resolve(place),
    },
  ];
}

/** The files inside an archive, or the file itself if it is none. */
async function opened(file: Found, depth: number, newFile: () => string): Promise<Found[]> {
  if (!/\.zip$/i.test(file.name)) return [file];
  const refuse = (cause: string) =>
    new UserError('BAD_DATA', `${file.origin} ${cause}, which is the limit. Unpack it, and give the files.`);
  if (depth === DEEPEST_ARCHIVE) throw refuse(`lies more than ${DEEPEST_ARCHIVE} archives deep`);
  const archive = await file.localPath();
  const entries = await explaining(
    file.origin,
    withZip(archive, (all) => Promise.resolve(all)),
  );
  if (entries.length > MOST_ENTRIES) throw refuse(`holds more than ${formatCount(MOST_ENTRIES)} files`);
  requireBearableSize(file.origin, file.size, sum(entries.map(({ size }) => size)));

  const inside: Found[] = [];
  for (const [index, { name, size }] of entries.entries()) {
    if (!name.split('/').every(isVisible)) continue;
    const localPath = once(async () => {
      const target = newFile();
      await explaining(
        file.origin,
        withZip(archive, (open) => open[index].extractTo(target)),
      );
      return target;
    });
    const entry = { name: path.posix.basename(name), origin: `${file.origin}/${name}`, size, localPath };
    inside.push(...(await opened({ ...entry, isNamed: false, isInArchive: true }, depth + 1, newFile)));
  }
  return inside.sort((a, b) => (a.origin < b.origin ? -1 : 1));
}

function readable(file: Found, newFile: () => string): InputFile {
  const { name, origin, isNamed } = file;
  const localPath = once(async () => {
    if (!/\.gz$/i.test(name)) return file.localPath();
    const target = newFile();
    await explaining(origin, gunzip(name, await file.localPath(), target));
    return target;
  });
  return {
    name,
    origin,
    isNamed,
    localPath,
    sheets: once(async () => toSheets(name, await localPath(), newFile)),
  };
}

function once<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () => (made ??= make());
}

/** macOS adds a shadow of each file to the archives that it makes, and Excel one of each workbook that is open. */
function isVisible(name: string): boolean {
  return name === '.' || !(/^(\.|~\$|__MACOSX$)/.test(name) || DRAFT.test(name));
}

async function explaining<Value>(place: string, work: Promise<Value>): Promise<Value> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof UserError) throw error;
    const packing = /\.(zip|gz)$/i.exec(place)?.[1].toLowerCase();
    const remedy = packing
      ? `Check that it is a whole ${packing} file, or download it again.`
      : 'Check the path.';
    throw new UserError('BAD_DATA', `Cannot read ${place}: ${messageOf(error)}. ${remedy}`);
  }
}
