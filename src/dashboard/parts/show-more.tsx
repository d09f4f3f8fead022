import { Button, Group, Stack, Text } from '@mantine/core';
import { useAction } from '../api/use-action.ts';
import type { PanelQuery } from '../api/use-panel-query.ts';
import { ActionProblem } from './notice.tsx';
import { count } from './wording.ts';

interface Connection {
  edges: unknown[];
  totalCount: number;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export function ShowMore({ list, query }: { list: Connection; query: PanelQuery<unknown> }) {
  const { run, isRunning, error } = useAction();
  if (!list.pageInfo.hasNextPage) return null;
  return (
    <Stack mt="sm" gap="xs">
      <ActionProblem error={error} />
      <Group justify="center">
        <Text c="dimmed" size="xs">
          {count(list.edges.length)} of {count(list.totalCount)}
        </Text>
        <Button
          variant="default"
          size="xs"
          loading={isRunning}
          // The list on the screen is still the last one, and its cursor would lead into that.
          disabled={query.isWaiting}
          onClick={() => run(() => query.fetchAfter(list.pageInfo.endCursor))}
        >
          Show more
        </Button>
      </Group>
    </Stack>
  );
}
