import { Button, Grid, Group, Stack, Text } from '@mantine/core';
import { useMemo, useState } from 'react';
import { Dot } from '../charts/legend.tsx';
import { count } from '../parts/wording.ts';
import { useDataset } from '../session/session.ts';
import { type Coloring, type Columns, groupsOf } from './groups.ts';
import { Scatter } from './scatter.tsx';
import { Selection } from './selection.tsx';

export function SelectableMap({ columns, coloring }: { columns: Columns; coloring: Coloring }) {
  const { stagedModel } = useDataset();
  const groups = useMemo(() => groupsOf(columns, coloring, stagedModel), [columns, coloring, stagedModel]);
  // Positions mean nothing in another projection.
  const [chosen, setChosen] = useState<{ of: Columns; members: number[] } | null>(null);
  const selected = chosen?.of === columns ? chosen.members : null;
  const select = (members: number[] | null) => setChosen(members && { of: columns, members });
  return (
    <Grid>
      <Grid.Col span={{ base: 12, md: 8 }}>
        <Stack gap="xs">
          <Scatter columns={columns} groups={groups} selected={selected} onSelect={select} />
          <Group gap={4}>
            {groups.map(({ label, color, members }, position) => (
              <Button
                key={position}
                size="compact-sm"
                fz="xs"
                fw={500}
                variant={members === selected ? 'light' : 'subtle'}
                color="gray"
                leftSection={<Dot color={color} />}
                aria-pressed={members === selected}
                onClick={() => select(members === selected ? null : members)}
              >
                {label}&nbsp;
                <Text span inherit c="dimmed" fw={400}>
                  {count(members.length)}
                </Text>
              </Button>
            ))}
          </Group>
          {coloring === 'tier' && !stagedModel && (
            <Text size="xs" c="dimmed">
              Tiers come from a model for “Outcome” or “Tier”, and this dataset has none yet.
            </Text>
          )}
        </Stack>
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 4 }}>
        <Selection columns={columns} selected={selected} onClear={() => select(null)} />
      </Grid.Col>
    </Grid>
  );
}
