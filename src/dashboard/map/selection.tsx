import { Button, Group, Pagination, Stack, Table, Text, Title } from '@mantine/core';
import { Lasso } from 'lucide-react';
import { useMemo, useState } from 'react';
import { LearnerLink } from '../parts/learner-link.tsx';
import { Notice } from '../parts/notice.tsx';
import { RiskMeter } from '../parts/risk.tsx';
import { count, line } from '../parts/wording.ts';
import type { Columns } from './groups.ts';

interface Props {
  columns: Columns;
  /** Positions in the columns. */
  selected: number[] | null;
  onClear: () => void;
}

const PAGE = 8;

export function Selection({
  columns: { learners, courses, risks, tiers, outcomes },
  selected,
  onClear,
}: Props) {
  const ranked = useMemo(
    () => selected?.toSorted((a, b) => (risks[b] ?? -1) - (risks[a] ?? -1)) ?? [],
    [selected, risks],
  );
  const [turned, setTurned] = useState({ of: ranked, page: 1 });
  const page = turned.of === ranked ? turned.page : 1;
  if (ranked.length === 0)
    return (
      <Notice icon={Lasso} title="Nobody is selected">
        Draw around some points, or choose a color under the map, to list those learners here.
      </Notice>
    );
  return (
    <Stack gap="xs">
      <Group justify="space-between">
        <Title order={3} aria-live="polite">
          {count(ranked.length)} selected
        </Title>
        <Button size="xs" variant="default" onClick={onClear}>
          Clear
        </Button>
      </Group>
      <Table verticalSpacing={6}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Learner</Table.Th>
            <Table.Th w={130}>Risk</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {ranked.slice((page - 1) * PAGE, page * PAGE).map((position) => {
            const [key, course, risk, tier, outcome] = [
              learners[position],
              courses[position],
              risks[position],
              tiers[position],
              outcomes[position],
            ];
            return (
              <Table.Tr key={position}>
                <Table.Td>
                  {course === null ? key : <LearnerLink learner={{ key, name: null }} course={course} />}
                  <Text size="xs" c="dimmed">
                    {line(course, tier && `Tier: ${tier}`, outcome && `Outcome: ${outcome}`)}
                  </Text>
                </Table.Td>
                <Table.Td>{risk === null ? '–' : <RiskMeter risk={risk} />}</Table.Td>
              </Table.Tr>
            );
          })}
        </Table.Tbody>
      </Table>
      <Pagination
        size="sm"
        hideWithOnePage
        total={Math.ceil(ranked.length / PAGE)}
        value={page}
        onChange={(next) => setTurned({ of: ranked, page: next })}
        getControlProps={(control) => ({ 'aria-label': `The ${control} page` })}
      />
    </Stack>
  );
}
