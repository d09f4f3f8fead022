import { useApolloClient } from '@apollo/client/react';
import { Button, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useAction } from '../api/use-action.ts';
import { follow } from '../jobs/operations.ts';
import { ActionProblem } from '../parts/notice.tsx';
import { useAddress } from '../shell/address.ts';

interface Props {
  label: string;
  note: string;
  /** Gives the job's id. */
  start: () => Promise<string | undefined>;
  children: ReactNode;
}

/** Starts a job, and then shows it in place of the dialog. */
export function JobForm({ label, note, start, children }: Props) {
  const client = useApolloClient();
  const { change } = useAddress();
  const { run, isRunning, error } = useAction();
  const submit = async () => {
    const job = await start();
    if (job) follow(client, job);
    change({ job, train: null, try: null });
  };
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        run(submit);
      }}
    >
      <Stack>
        {children}
        <ActionProblem error={error} />
        <Group justify="space-between" wrap="nowrap">
          <Text size="xs" c="dimmed">
            {note}
          </Text>
          <Button type="submit" flex="none" loading={isRunning}>
            {label}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
