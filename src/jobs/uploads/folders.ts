// Uploads lie in the home, since an import runs where its files are. Each is a folder with `upload.json` and `files`.
import { randomBytes } from 'node:crypto';
import { readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { compareKeys } from '../../domain/course.ts';
import { UserError } from '../../domain/errors.ts';
import type { Job } from '../../domain/job.ts';
import { homeFolder } from '../../runtime/settings.ts';
import { UPLOAD_LIFE_MS } from './limits.ts';

export interface UploadedFile {
  /** With its folders. */
  name: string;
  bytes: number;
}

export interface Upload {
  id: string;
  /** The dataset that it is for. */
  dataset: string;
  /** Those that it was for before, whose erasures still reach it. */
  earlierDatasets: string[];
  createdAt: string;
  expiresAt: string;
  /** Its latest import. */
  job: string | null;
}

const ID = /^upload-[0-9a-f]{24}$/;

export function newUpload(dataset: string): Upload {
  const id = `upload-${randomBytes(12).toString('hex')}`;
  return renewed({
    id,
    dataset,
    earlierDatasets: [],
    createdAt: new Date().toISOString(),
    expiresAt: '',
    job: null,
  });
}

export function renewed(upload: Upload): Upload {
  return { ...upload, expiresAt: new Date(Date.now() + UPLOAD_LIFE_MS).toISOString() };
}

export function uploadFolder(id = '', ...parts: string[]): string {
  return path.join(homeFolder(), 'uploads', id, ...parts);
}

export function filesFolder(id: string): string {
  return uploadFolder(id, 'files');
}

/** For what is under way. It lies inside the upload, and so goes with it. */
export function workFolder(id: string): string {
  return uploadFolder(id, `work-${randomBytes(6).toString('hex')}`);
}

export async function saveUpload(upload: Upload): Promise<void> {
  const draft = workFolder(upload.id);
  await writeFile(draft, JSON.stringify(upload), { mode: 0o600 });
  await rename(draft, uploadFolder(upload.id, 'upload.json'));
}

export async function findUpload(id: string): Promise<Upload | null> {
  if (!ID.test(id)) return null;
  const text = await unlessGone(readFile(uploadFolder(id, 'upload.json'), 'utf8'));
  return text === null ? null : (JSON.parse(text) as Upload);
}

export async function requireUpload(id: string): Promise<Upload> {
  const upload = await findUpload(id);
  if (upload) return upload;
  throw new UserError(
    'NOT_FOUND',
    `There is no upload "${id.slice(0, 40)}". One is deleted once it is imported, after a day, and when a learner of its dataset is forgotten or the dataset deleted. Upload the files again.`,
  );
}

/** Also of folders that a crash left without their `upload.json`. */
export async function uploadIds(): Promise<string[]> {
  return ((await unlessGone(readdir(uploadFolder()))) ?? []).filter((name) => ID.test(name));
}

/** Newest first. */
export async function listUploads(): Promise<Upload[]> {
  const uploads = await Promise.all((await uploadIds()).map(findUpload));
  return uploads.filter((upload) => upload !== null).sort((a, b) => compareKeys(b.createdAt, a.createdAt));
}

/** In order of name. */
export async function filesBelow(folder: string): Promise<UploadedFile[]> {
  const files: UploadedFile[] = [];
  for (const name of (await unlessGone(readdir(folder, { recursive: true }))) ?? []) {
    const status = await unlessGone(stat(path.join(folder, name)));
    if (status?.isFile()) files.push({ name: name.replaceAll(path.sep, '/'), bytes: status.size });
  }
  return files.sort((a, b) => compareKeys(a.name, b.name));
}

export async function removeUpload(id: string): Promise<void> {
  // A file that is still arriving may appear while its folder is being emptied.
  await rm(uploadFolder(id), { recursive: true, force: true, maxRetries: 5 });
}

/** A file cannot be searched for one learner in all the forms that it may take, so an erasure takes all of its dataset's earlier uploads. */
export async function removeUploadsBefore({ dataset, createdAt }: Job): Promise<void> {
  for (const upload of await listUploads()) {
    if ([upload.dataset, ...upload.earlierDatasets].includes(dataset) && upload.createdAt <= createdAt)
      await removeUpload(upload.id);
  }
}

export function unlessGone<Value>(work: Promise<Value>): Promise<Value | null> {
  return work.catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return null;
    throw error;
  });
}
