import { Group, Table, Text } from '@mantine/core';
import type { PanelQuery } from '../api/use-panel-query.ts';
import { Figure } from '../charts/interval.tsx';
import { Panel } from '../parts/panel.tsx';
import { Stat } from '../parts/stat.tsx';
import { count, decimal, signed } from '../parts/wording.ts';
import type { Experiment } from './query.ts';

export function ResultTable({ rows }: { rows: Experiment['rows'] }) {
  return (
    <Table>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Variant</Table.Th>
          <Table.Th>Score</Table.Th>
          <Table.Th>Difference</Table.Th>
          <Table.Th ta="right">p</Table.Th>
          <Table.Th ta="right">Parameters</Table.Th>
          <Table.Th ta="right">Seconds</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map(({ variant: { name, problem, leak, parameterCount, seconds }, score, difference }) => (
          <Table.Tr key={name}>
            <Table.Td>
              <Text fw={500}>{name}</Text>
              {(problem ?? leak) && (
                <Text size="xs" c="var(--worse)">
                  {problem ?? leak}
                </Text>
              )}
            </Table.Td>
            <Table.Td>
              <Figure estimate={score} />
            </Table.Td>
            <Table.Td>
              <Figure estimate={difference} format={signed} />
              {difference && (
                <Text size="xs" c="dimmed">
                  against {difference.reference.name}
                </Text>
              )}
            </Table.Td>
            <Table.Td ta="right">
              {difference?.adjustedP == null
                ? '–'
                : difference.adjustedP < 0.001
                  ? '<0.001'
                  : decimal(difference.adjustedP)}
            </Table.Td>
            <Table.Td ta="right">{parameterCount === null ? '–' : count(parameterCount)}</Table.Td>
            <Table.Td ta="right">{seconds === null ? '–' : count(seconds)}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

export function Winner({ query, winner }: { query: PanelQuery<unknown>; winner: Experiment['winner'] }) {
  if (!winner?.test) return null;
  const { auc, accuracy, macroF1, brier } = winner.test.metrics;
  return (
    <Panel
      title={`The winner: ${winner.name}`}
      hint="On the test set, which played no part in choosing it. Quote these: the scores below flatter it."
      query={query}
    >
      {() => (
        <Group gap={40}>
          {Object.entries({ AUC: auc, Accuracy: accuracy, 'Macro-F1': macroF1, 'Brier score': brier }).map(
            ([label, value]) =>
              value !== null && (
                <Stat key={label} label={label}>
                  {decimal(value)}
                </Stat>
              ),
          )}
        </Group>
      )}
    </Panel>
  );
}
