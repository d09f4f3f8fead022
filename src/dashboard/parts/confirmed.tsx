import { Button, Group, Popover, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { useAction } from '../api/use-action.ts';
import { ActionProblem } from './notice.tsx';

interface Props {
  label: string;
  question: string;
  act: () => Promise<unknown>;
}

/** A button for what cannot be taken back. */
export function Confirmed({ label, question, act }: Props) {
  const [isOpen, setOpen] = useState(false);
  const { run, isRunning, error } = useAction();
  return (
    <Popover
      opened={isOpen}
      onChange={setOpen}
      position="bottom-end"
      width={300}
      shadow="md"
      trapFocus
      returnFocus
    >
      <Popover.Target>
        <Button size="xs" variant="default" flex="none" onClick={() => setOpen(!isOpen)}>
          {label}
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap="sm">
          <Text>{question}</Text>
          <ActionProblem error={error} />
          <Group gap="xs" justify="end">
            <Button size="xs" variant="default" onClick={() => setOpen(false)}>
              No
            </Button>
            <Button
              size="xs"
              color="red.7"
              loading={isRunning}
              onClick={() => run(() => act().then(() => setOpen(false)))}
            >
              Yes
            </Button>
          </Group>
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
