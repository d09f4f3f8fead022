import { Box, Group, Text } from '@mantine/core';
import type { Swatch } from './colors.ts';

export function Dot({ color }: { color: string }) {
  return <Box component="span" display="inline-block" w={10} h={10} bdrs={3} bg={color} flex="none" />;
}

export function Legend({ items }: { items: (Swatch & { stroke?: 'solid' | 'dashed' })[] }) {
  return (
    <Group gap="md" mt="xs" style={{ rowGap: 2 }}>
      {items.map(({ label, color, stroke }) => (
        <Group key={label} gap={6} wrap="nowrap">
          {stroke ? <Box w={18} style={{ borderTop: `2px ${stroke} ${color}` }} /> : <Dot color={color} />}
          <Text size="xs" c="dimmed">
            {label}
          </Text>
        </Group>
      ))}
    </Group>
  );
}
