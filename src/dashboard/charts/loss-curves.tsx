import { SimpleGrid, Text } from '@mantine/core';
import * as Plot from '@observablehq/plot';
import type { ResultOf } from 'gql.tada';
import { graphql } from '../api/graphql.ts';
import { countOf, decimal } from '../parts/wording.ts';
import { AXIS, Chart, tipAlongX, wholeAxis } from './chart.tsx';
import { ACCENT, ORANGE } from './colors.ts';
import { Legend } from './legend.tsx';

export const EPOCH = graphql(`
  fragment Losses on Epoch {
    epoch
    stage
    trainingLoss
    validationLoss
  }
`);

type Epoch = ResultOf<typeof EPOCH>;

const textOf = ({ epoch, trainingLoss, validationLoss }: Epoch) =>
  `Epoch ${epoch}\nTraining ${decimal(trainingLoss)}${validationLoss === null ? '' : `\nValidation ${decimal(validationLoss)}`}`;

/** One chart, or one for each stage that has weights of its own. */
export function LossCurves({ history }: { history: Epoch[] }) {
  const stages = [...new Set(history.map(({ stage }) => stage))];
  return (
    <>
      <SimpleGrid cols={Math.min(2, stages.length)}>
        {stages.map((stage) => {
          const epochs = history.filter((each) => each.stage === stage);
          const r = epochs.length > 40 ? 0 : 2;
          return (
            <div key={stage}>
              {stage !== null && (
                <Text size="xs" fw={600}>
                  Stage {stage}
                </Text>
              )}
              <Chart
                label={`Loss over ${countOf(epochs.length, 'epoch')}. ${textOf(epochs[epochs.length - 1])}`}
                height={stages.length > 1 ? 150 : 220}
                options={{
                  marginBottom: 34,
                  x: { ...wholeAxis('Epoch'), domain: [1, Math.max(2, epochs.length)] },
                  y: { ...AXIS, label: 'Cross-entropy', grid: true, nice: true, ticks: 4 },
                  marks: [
                    ...(
                      [
                        ['trainingLoss', ACCENT, undefined],
                        ['validationLoss', ORANGE, '5 4'],
                      ] as const
                    ).map(([y, color, strokeDasharray]) => [
                      Plot.lineY(epochs, { x: 'epoch', y, stroke: color, strokeWidth: 2, strokeDasharray }),
                      Plot.dot(epochs, { x: 'epoch', y, fill: color, r }),
                    ]),
                    tipAlongX(
                      epochs,
                      ({ epoch }) => epoch,
                      ({ trainingLoss }) => trainingLoss,
                      textOf,
                    ),
                  ],
                }}
              />
            </div>
          );
        })}
      </SimpleGrid>
      <Legend
        items={[
          { label: 'Training', color: ACCENT, stroke: 'solid' },
          { label: 'Validation', color: ORANGE, stroke: 'dashed' },
        ]}
      />
    </>
  );
}
