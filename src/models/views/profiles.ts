import type { ProfileColumns } from '../../features/profile.ts';
import { fedRow, rowViewer } from './rows.ts';
import { attributeFeatures, type Feature, named, type Viewer } from './viewer.ts';

export function profileFeatures({ attributes, measures }: ProfileColumns): Feature[] {
  return [...attributeFeatures(attributes), ...named(measures.map(({ name }) => name))];
}

/** `scalars` name the inputs that have one more number for each learner. */
export function profileViewer(columns: ProfileColumns, scalars: string[] = []): Viewer {
  return rowViewer([...profileFeatures(columns), ...named(scalars)], (feed, row, rows) => ({
    parts: ['profiles', ...scalars].map((input) => fedRow(feed[input], row, rows)),
  }));
}
