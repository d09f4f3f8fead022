// RA-HGN's view: the two hops around each learner that scoring takes, and the tokens that their nodes start from.
import type { Relation } from '../../domain/explanation.ts';
import { rowOf } from '../../domain/matrix.ts';
import type { Observation } from '../../features/observation.ts';
import type { Neighbors, Node, NodeTable } from '../ra-hgn/nodes.ts';
import type { Preparation } from '../ra-hgn/preparation.ts';
import { type Group, PART_OF, type Schema, typeOf } from '../ra-hgn/relations.ts';
import { type Sampling, Subgraph } from '../ra-hgn/subgraph.ts';
import { type Canvas, learnerNode, named, type NodeNumber, type Viewer, type ViewNode } from './viewer.ts';

interface Parts {
  schema: Schema;
  table: NodeTable;
  relations: Relation[];
  sampling: Sampling;
  featuresOf: (observations: Observation[], neighbors: Neighbors[]) => Float32Array;
}

export function heterogeneousViewer(
  { ids, measures }: Preparation,
  { schema, table, relations, sampling, featuresOf }: Parts,
): Viewer {
  const features = named([
    ...relations.map((name) => `neighbors by ${name}`),
    ...measures.map(({ name }) => name),
  ]);
  const attributeOf = new WeakMap<Node, string>();
  /** What has been drawn for a shared node, which later courses reach again. */
  const [hasTokens, hasHeard] = [new Set<number>(), new Set<string>()];

  const numberOf = (node: Node, group: Group, canvas: Canvas): NodeNumber => {
    const type = typeOf(group) as ViewNode['type'];
    const course = type === 'course' ? node.key : node.links.get(PART_OF)?.[0].key;
    const number = canvas.sharedNode({ type, key: node.key, course, attribute: attributeOf.get(node) });
    if (number === null || hasTokens.has(number)) return number;
    hasTokens.add(number);
    node.tokens.forEach((token, place) => {
      const key = ids.at(token) ?? `text:${token - ids.length}`;
      const weight = place < node.idCount ? 1 : 1 / (node.tokenCount - node.idCount);
      canvas.edge(canvas.sharedNode({ type: 'token', key }), number, 'TOKEN_OF', weight);
    });
    return number;
  };

  return {
    features,
    draw(observations, canvas) {
      const neighbors = observations.map((observation) => table.neighborsOf(observation));
      neighbors.forEach(({ ATTRIBUTE }, row) =>
        ATTRIBUTE.forEach((node, index) => attributeOf.set(node, observations[row].attributes[index].name)),
      );
      const matrix = { width: features.length, values: featuresOf(observations, neighbors) };
      const learners = observations.map((each, row) => canvas.node(learnerNode(each), rowOf(matrix, row)));
      const { nodes, edges } = new Subgraph(schema, neighbors, sampling);

      for (const [{ name, from, to }, { count, senders, receivers, priors }] of edges) {
        // What learners send is one learned vector, which holds nothing of any of them.
        if (from === 'start') continue;
        const targets = to === 'learner' ? learners : nodes[to].map((node) => numberOf(node, to, canvas));
        const isNew = targets.map((target) => {
          const key = `${name} ${target}`;
          return target !== null && (to === 'learner' || (!hasHeard.has(key) && Boolean(hasHeard.add(key))));
        });
        const sources: (NodeNumber | undefined)[] = [];
        for (let edge = 0; edge < count; edge++) {
          if (!isNew[receivers[edge]]) continue;
          const source = (sources[senders[edge]] ??= numberOf(nodes[from][senders[edge]], from, canvas));
          canvas.edge(source, targets[receivers[edge]], name, Math.exp(priors[edge]));
        }
      }
    },
  };
}
