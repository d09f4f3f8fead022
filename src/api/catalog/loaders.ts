import {
  conceptsByKey,
  courseDescriptions,
  type NodeKey,
  resourcesByKey,
  schoolsByKey,
} from '../../store/catalog.ts';
import type { Database } from '../../store/database.ts';
import { linkedKeys, type LinkList, type Range } from '../../store/lists.ts';
import {
  type UseOwner,
  type UsePosition,
  usesOfLearners,
  usesOfResources,
  useTotals,
} from '../../store/uses.ts';
import { rowLoader, rowLoaderWith } from '../batching.ts';

type Keys = readonly NodeKey[];
type Owners = readonly UseOwner[];

export function catalogLoaders(database: Database) {
  const byKey = <Row extends NodeKey>(fetch: (from: Database, keys: Keys) => Promise<Row[]>) => {
    const load = rowLoader((keys: Keys) => fetch(database, keys), nodeKeyOf);
    return (node: NodeKey) => load(nodeKeyOf(node));
  };
  const totals = rowLoader(
    (owners: Owners) => useTotals(database, owners),
    ({ owner }) => owner,
  );
  return {
    resource: byKey(resourcesByKey),
    concept: byKey(conceptsByKey),
    school: byKey(schoolsByKey),
    courseDescription: byKey(courseDescriptions),
    useTotals: ({ dataset, key, courses = null }: UseOwner) => totals({ dataset, key, courses }),
    linkedKeys: rowLoaderWith(
      (owners: Keys, { list, ...range }: Range<string> & { list: LinkList }) =>
        linkedKeys(database, list, owners, range),
      ({ owner }) => owner,
    ),
    usesOfResource: rowLoaderWith(
      (owners: Owners, range: Range<UsePosition>) => usesOfResources(database, owners, range),
      ({ owner }) => owner,
    ),
    usesOfLearner: rowLoaderWith(
      (owners: Owners, request: Range<UsePosition> & { onlyVideos: boolean }) =>
        usesOfLearners(database, owners, request),
      ({ owner }) => owner,
    ),
  };
}

/** A loader tells its keys apart by all of their fields, so a whole node cannot serve as one. */
export function nodeKeyOf({ dataset, key }: NodeKey): NodeKey {
  return { dataset, key };
}
