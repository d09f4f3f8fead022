import { z } from 'zod';
import { type Metric, METRICS } from '../../domain/similarity.ts';
import { choice, classBalance, learningRate, wholeNumber } from '../setting-types.ts';
import { convolutionSettings, linkSettings, profileSettings } from '../snapshot/settings.ts';

export const settings = z.object({
  ablation: choice(
    ['none', 'euc', 'cos', 'man', 'euc+cos', 'cos+man', 'man+euc', 'no-att', 'no-fusion'],
    "The paper's variants: only the named similarities, no feature attention (no-att), or a mix by thirds (no-fusion).",
  ),
  ...linkSettings({ threshold: 0.6, neighbors: 16 }),
  rebuildEvery: wholeNumber(
    1,
    1000,
    10,
    'Epochs after which the graph is made again from the learned weights.',
  ),
  ...profileSettings,
  ...convolutionSettings({ width: 128, l2: 0.005, fanout: 8 }),
  learningRate: learningRate(0.01),
  classBalance: classBalance(0.6),
});

export type Settings = z.output<typeof settings>;

export function metricsOf({ ablation }: Settings): Metric[] {
  const named = METRICS.filter((metric) => ablation.split('+').includes(metric.slice(0, 3)));
  return named.length > 0 ? named : [...METRICS];
}
