import type { Preparation } from '../early-warning/preparation.ts';
import { fedRow, rowViewer } from './rows.ts';
import { attributeFeatures, named, type Viewer } from './viewer.ts';

export function signalViewer({ inClass, asIs, attributes, subjects }: Preparation): Viewer {
  const features = [
    ...named(inClass.map((name) => `${name} (in class)`)),
    ...named(asIs.map(({ name }) => name)),
    ...attributeFeatures(attributes),
  ];
  return rowViewer(features, ({ inputs, subject }, row, rows) => ({
    parts: [fedRow(inputs, row, rows)],
    group: subject[row] > 0 ? { type: 'subject', key: subjects[subject[row] - 1] } : undefined,
  }));
}
