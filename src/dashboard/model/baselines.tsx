import { Stack, Table } from '@mantine/core';
import type { Enum } from '../api/graphql.ts';
import { Figure } from '../charts/interval.tsx';
import { Panel } from '../parts/panel.tsx';
import { percent, signed } from '../parts/wording.ts';
import type { CardPart } from './query.ts';

const NAMES: Record<Enum<'BaselineName'>, string> = {
  IDLE: '7 days idle',
  LOGISTIC: 'Logistic regression',
  MAJORITY: 'Class shares alone',
};

export function Baselines({
  query,
  model: {
    card: { comparison, top },
  },
}: CardPart) {
  if (!comparison) return null;
  return (
    <Panel
      title="Against simpler ways"
      hint="Where the interval of a lead includes 0, the two cannot be told apart."
      query={query}
    >
      {() => (
        <Stack>
          <Table verticalSpacing={6}>
            <Table.Thead>
              <Table.Tr>
                <Table.Th>Way</Table.Th>
                <Table.Th>List AUC</Table.Th>
                <Table.Th>The model’s lead</Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              <Table.Tr>
                <Table.Td fw={600}>This model</Table.Td>
                <Table.Td>
                  <Figure estimate={comparison.model.listAuc} />
                </Table.Td>
                <Table.Td />
              </Table.Tr>
              {comparison.baselines.map(({ name, scores, listAucGain }) => (
                <Table.Tr key={name}>
                  <Table.Td>{NAMES[name]}</Table.Td>
                  <Table.Td>
                    <Figure estimate={scores.listAuc} />
                  </Table.Td>
                  <Table.Td>
                    <Figure estimate={listAucGain} format={signed} />
                  </Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
          {top.length > 0 && (
            <Table verticalSpacing={6}>
              <Table.Thead>
                <Table.Tr>
                  <Table.Th>Of each list</Table.Th>
                  <Table.Th>Ended badly</Table.Th>
                  <Table.Th>Share of all who did</Table.Th>
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {top.map(({ share, precision, recall }) => (
                  <Table.Tr key={share}>
                    <Table.Td>The top {percent(share)}</Table.Td>
                    <Table.Td>
                      <Figure estimate={precision} format={percent} />
                    </Table.Td>
                    <Table.Td>
                      <Figure estimate={recall} format={percent} />
                    </Table.Td>
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
          )}
        </Stack>
      )}
    </Panel>
  );
}
