// A-MTGCN: the attention-based multi-topology graph convolutional network. docs/a-mtgcn.md says how its open points
// are settled.
import { graphConvolutions } from '../../tensor/graph-convolution.ts';
import { Scope } from '../../tensor/scope.ts';
import type { Network } from '../architecture.ts';
import { graphNetwork } from '../snapshot/graph-network.ts';
import { Linker } from '../snapshot/linker.ts';
import type { Preparation } from '../snapshot/stored-learners.ts';
import { likenessLayers } from './likeness.ts';
import type { Settings } from './settings.ts';

export { forget, prepare } from '../snapshot/stored-learners.ts';

export function build(preparation: Preparation, settings: Settings, classCount: number): Network {
  const { columns, stored } = preparation;
  const scope = new Scope();
  const likeness = likenessLayers(scope, stored.profiles.width, settings);
  const convolve = graphConvolutions(scope.child('convolutions'), stored.profiles.width, {
    ...settings,
    residual: true,
  });
  const linker = new Linker(preparation, likeness, settings);

  return {
    ...graphNetwork(scope, columns, settings, classCount, {
      graphOf: (...request) => linker.link(...request),
      embed(profiles, edges) {
        const points = likeness.attend(profiles); // Eq. 1 and 2
        // An edge's weight holds S as it was when the graph was made. Training puts the present S in its place.
        const change = scope.training && likeness.fusion?.mix(points, edges.ends, edges.edgeInputs); // Eq. 6 to 8
        const weights = change ? edges.weights.mul(change) : edges.weights;
        return convolve(points, { ...edges, weights }); // Eq. 9 to 12
      },
    }),
    replanEvery: settings.rebuildEvery,
    spaceOf: (observations, session) => linker.spaceOf(observations, session),
  };
}
