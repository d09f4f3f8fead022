import { Group, Text } from '@mantine/core';

export function Logo({ nameFrom }: { nameFrom?: 'md' }) {
  return (
    <Group gap="xs" wrap="nowrap">
      <img src="/dashboard/icon.svg" alt="" width={28} height={28} />
      <Text size="md" fw={650} lts={-0.2} visibleFrom={nameFrom}>
        learnergraph
      </Text>
    </Group>
  );
}
