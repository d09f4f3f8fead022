// The social GCN: a classroom performance model over students' weighted ties. docs/social-gcn.md says how its open
// points are settled.
import { UserError } from '../../domain/errors.ts';
import { EVERYONE } from '../../domain/everyone.ts';
import type { Observation } from '../../features/observation.ts';
import { columnNames, fitProfileColumns, type ProfileColumns } from '../../features/profile.ts';
import { graphConvolutions } from '../../tensor/graph-convolution.ts';
import { Scope } from '../../tensor/scope.ts';
import type { Network, Span } from '../architecture.ts';
import { graphNetwork } from '../snapshot/graph-network.ts';
import { classGrapher } from './class-graph.ts';
import { requireKnownLayers } from './layer-weights.ts';
import type { Settings } from './settings.ts';

export function check(observations: Observation[], { graph, layerWeights }: Settings): void {
  const layers = new Set<string>();
  for (const { ties } of observations) for (const { layer } of ties) layers.add(layer);
  if (observations[0].course.key === EVERYONE && graph !== 'cosine')
    throw new UserError(
      'BAD_USER_INPUT',
      'Ties belong to a course, and an attribute to none. Use --architecture ra-hgn, or --set graph=cosine.',
    );
  if (layers.size === 0 && graph !== 'cosine') {
    throw new UserError(
      'UNSUITABLE_DATA',
      'The social GCN learns from ties, and these learners have none that it may see: at a day, it sees only dated ties from before it. Import a list of ties, or use --set graph=cosine.',
    );
  }
  requireKnownLayers(layerWeights, [...layers].sort());
}

export function prepare(spans: Span[], settings: Settings): ProfileColumns {
  return fitProfileColumns(
    spans.map(({ observation }) => observation),
    settings,
  );
}

export function build(columns: ProfileColumns, settings: Settings, classCount: number): Network {
  const scope = new Scope();
  const convolve = graphConvolutions(scope.child('convolutions'), columnNames(columns).length, settings);
  return graphNetwork(scope, columns, settings, classCount, {
    graphOf: classGrapher(columns, settings),
    embed: convolve,
    relations: [settings.graph === 'ties' ? 'INTERACTED_WITH' : settings.graph.toUpperCase()],
  });
}
