import { Group, Progress, Text } from '@mantine/core';
import { ArrowDownRight, ArrowUpRight } from 'lucide-react';
import { riskBand } from '../charts/colors.ts';
import { chance, points } from './wording.ts';

export function RiskMeter({ risk }: { risk: number }) {
  return (
    <Group gap={8} wrap="nowrap">
      <Text fw={600} w={42} flex="none">
        {chance(risk)}
      </Text>
      <Progress.Root w={56} size={6} flex="none" aria-hidden>
        <Progress.Section value={100 * risk} color={riskBand(risk).color} withAria={false} />
      </Progress.Root>
    </Group>
  );
}

export function RiskChange({ change }: { change: number | null }) {
  if (change === null || Math.abs(change) < 0.005)
    return (
      <Text span inherit c="dimmed">
        {change === null ? '–' : 'steady'}
      </Text>
    );
  const Arrow = change > 0 ? ArrowUpRight : ArrowDownRight;
  return (
    <Text span inherit c={change > 0 ? 'var(--worse)' : 'var(--accent)'} style={{ whiteSpace: 'nowrap' }}>
      <Arrow size={14} style={{ verticalAlign: -2 }} /> {points(change)}
    </Text>
  );
}
