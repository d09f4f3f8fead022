import { z } from 'zod';
import { UserError } from '../domain/errors.ts';
import { keysFor } from '../domain/learner-key.ts';
import { formatCount, listOf } from '../domain/wording.ts';
import { keySecret } from '../runtime/home.ts';
import type { Database } from '../store/database.ts';
import { requireDataset } from '../store/datasets.ts';
import { hasRemains, ownerOf } from '../store/deletion.ts';
import { noSuchExperiment } from '../store/experiments.ts';
import { Forgotten } from '../store/forgotten.ts';
import type { NewJob } from '../store/jobs.ts';
import { storedKeys } from '../store/learners.ts';
import { noSuchModel } from '../store/models.ts';
import { parse } from './requests.ts';

const MOST_KEYS = 10_000;

const learnersSchema = z.object({
  dataset: z.string(),
  keys: z
    .array(z.string().max(1000))
    .min(1, 'must name at least one learner')
    .max(MOST_KEYS, `takes at most ${formatCount(MOST_KEYS)} learners at a time`),
});

type Learners = z.input<typeof learnersSchema>;

export interface ForgetRequest {
  /** Their keys as stored, so that the job holds no address or name. Empty once it has succeeded. */
  learners: string[];
}

export type Deletable = 'dataset' | 'model' | 'experiment';

export interface DeleteRequest {
  /** A model or an experiment. Null for the whole dataset. */
  id: string | null;
}

/** A key that nobody has or had is refused: after a typing error, the person meant would stay. */
export async function forgettingJob(database: Database, input: Learners): Promise<NewJob> {
  const { dataset, keys, forgotten, secret } = await open(database, input);
  const stored = await storedKeys(database, dataset, keys);
  const found = keys.map(
    (text, index) => stored[index] ?? keysFor(secret, text).find((key) => forgotten.has(key)),
  );
  const unknown = keys.filter((_, index) => found[index] === undefined);
  if (unknown.length > 0) {
    throw new UserError(
      'NOT_FOUND',
      `Nobody in "${dataset}" has the key ${listOf(unknown.map((key) => `"${key}"`))}, so nobody was forgotten. Check the keys.`,
    );
  }
  const request: ForgetRequest = { learners: [...new Set(found.filter((key) => key !== undefined))] };
  return { kind: 'FORGET', dataset, model: null, request };
}

/** Lets the next import bring them back. Returns how many of them had been forgotten. */
export async function allowLearners(database: Database, input: Learners): Promise<number> {
  const { keys, forgotten, secret } = await open(database, input);
  return forgotten.remove(keys.flatMap((text) => keysFor(secret, text)));
}

export async function deletionJob(database: Database, kind: Deletable, name: string): Promise<NewJob> {
  const jobOn = (dataset: string, request: DeleteRequest): NewJob => ({
    kind: 'DELETE',
    dataset,
    model: null,
    request,
  });
  if (kind === 'dataset') {
    if (!(await hasRemains(database, name))) await requireDataset(database, name);
    return jobOn(name, { id: null });
  }
  const dataset = name.startsWith(`${kind}-`) ? await ownerOf(database, name) : null;
  if (dataset !== null) return jobOn(dataset, { id: name });
  throw kind === 'model' ? noSuchModel(name) : noSuchExperiment(name);
}

async function open(database: Database, input: Learners) {
  const { dataset, keys } = parse(learnersSchema, input);
  await requireDataset(database, dataset);
  return { dataset, keys, forgotten: await Forgotten.open(database, dataset), secret: await keySecret() };
}
