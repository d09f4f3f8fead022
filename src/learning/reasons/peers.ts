// How many classmates a learner has ties with.
import { countOf } from '../../domain/wording.ts';
import { tieLayersOf } from '../../features/ties.ts';
import { sourcesOf } from '../../numeric/graph.ts';
import { median } from '../../numeric/statistics.ts';
import { againstMedian, differsNotably, type Factors, mostTypical } from './factor.ts';

export const peerFactors: Factors = (classmates) => {
  const { nodes, layers } = tieLayersOf(classmates);
  if (layers.size === 0) return () => [];
  const peerCounts = classmates.map(
    (_, node) => new Set([...layers.values()].flatMap((graph) => [...sourcesOf(graph, node)])).size,
  );
  const typical = median(peerCounts);
  const lenders = mostTypical([...classmates.keys()], [{ of: (node) => peerCounts[node], typical }]);

  return (own) => {
    const value = peerCounts[nodes.get(own.learner) ?? NaN];
    if (!differsNotably(value, typical)) return [];
    const opening = value === 0 ? 'No ties with classmates' : `Ties with ${countOf(value, 'classmate')}`;
    return [
      {
        factor: 'ties',
        statements: [againstMedian(opening, { value, typical, unit: 'classmates', adverse: 'low' })],
        // A tie has two ends, and networks find both in the class's graph. So the copy takes the lender's place in it.
        changes: () =>
          lenders.map((node) => ({ learner: classmates[node].learner, ties: classmates[node].ties })),
      },
    ];
  };
};
