import { z } from 'zod';
import type { NodeKey } from '../../store/catalog.ts';
import type { OwnedPage, Range } from '../../store/lists.ts';
import type { StoredUse, UseOwner, UsePosition } from '../../store/uses.ts';
import { nodeKeyOf } from '../catalog/loaders.ts';
import { type Loaders, required } from '../loaders.ts';
import {
  type Connection,
  connectionOf,
  type PageArgs,
  pageSize,
  readCursor,
  sliceOfFetched,
} from '../pagination.ts';

const useCursor = z.strictObject({ learner: z.string(), course: z.string(), resource: z.string() });
const BEFORE_ALL: UsePosition = { learner: '', course: '', resource: '' };

export function listUsesOfResource(
  load: Loaders,
  resource: NodeKey,
  args: PageArgs,
): Promise<Connection<StoredUse>> {
  return listUses(args, (range) => load.usesOfResource(nodeKeyOf(resource), range));
}

export function listUsesOfLearner(
  load: Loaders,
  user: UseOwner,
  wanted: 'resources' | 'videos',
  args: PageArgs,
): Promise<Connection<StoredUse>> {
  return listUses(args, (range) => load.usesOfLearner(user, { ...range, onlyVideos: wanted === 'videos' }));
}

async function listUses(
  args: PageArgs,
  fetch: (range: Range<UsePosition>) => Promise<OwnedPage<StoredUse> | null>,
): Promise<Connection<StoredUse>> {
  const size = pageSize(args);
  const cursor = readCursor(args, useCursor);
  const fetched = required(await fetch({ after: cursor ?? BEFORE_ALL, limit: size + 1 }));
  return connectionOf(
    sliceOfFetched(fetched, size, cursor !== null),
    ({ learner, course, resource }) => ({ learner, course, resource }),
    (use) => use,
  );
}
