import { Text } from '@mantine/core';
import { WITHHELD_NOTE } from './wording.ts';

export function Withheld() {
  return (
    <Text span c="dimmed" fw={400} fs="italic" lts={0} title={WITHHELD_NOTE}>
      withheld
    </Text>
  );
}

export function WithheldNote({ among }: { among: ({ withheld: boolean } | null)[] }) {
  return among.some((each) => each?.withheld) ? (
    <Text size="xs" c="dimmed" mt="xs">
      {WITHHELD_NOTE}
    </Text>
  ) : null;
}
