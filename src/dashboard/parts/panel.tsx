import { ActionIcon, Box, Group, Skeleton, Stack, Text, Title, Tooltip } from '@mantine/core';
import { Code } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import type { PanelQuery } from '../api/use-panel-query.ts';
import { Failed } from './notice.tsx';

interface FrameProps {
  title: string;
  /** How to read it. */
  hint?: ReactNode;
  actions?: ReactNode;
}

export function Frame({ title, hint, actions, children }: FrameProps & { children: ReactNode }) {
  const id = useId();
  return (
    <Stack component="section" className="surface" aria-labelledby={id} p="lg" gap="md">
      <Group justify="space-between" align="start" wrap="nowrap">
        <Box miw={0}>
          <Title order={2} id={id}>
            {title}
          </Title>
          {hint && (
            <Text c="dimmed" size="xs" mt={2}>
              {hint}
            </Text>
          )}
        </Box>
        <Group gap="xs" wrap="nowrap" flex="none">
          {actions}
        </Group>
      </Group>
      {children}
    </Stack>
  );
}

interface PanelProps<Data> extends FrameProps {
  query: PanelQuery<Data>;
  /** They stay while the answer loads or fails, so that a bad choice can be taken back. */
  controls?: ReactNode;
  /** Of the placeholder, so that the page jumps little. */
  height?: number;
  children: (data: Data) => ReactNode;
}

/** One query's answer, with its loading and failed states and its link to the explorer. */
export function Panel<Data>({
  query,
  controls,
  height = 220,
  actions,
  children,
  ...frame
}: PanelProps<Data>) {
  const { data, isWaiting, error, retry, explorerLink } = query;
  const explore = (
    <Tooltip label="Open this query in the explorer">
      <ActionIcon
        component="a"
        href={explorerLink}
        target="_blank"
        variant="subtle"
        color="gray"
        c="dimmed"
        aria-label={`Open the query of “${frame.title}” in the explorer`}
      >
        <Code size={16} />
      </ActionIcon>
    </Tooltip>
  );
  return (
    <Frame
      {...frame}
      actions={
        <>
          {actions}
          {explore}
        </>
      }
    >
      {controls}
      <div
        className="panel-body"
        aria-busy={isWaiting}
        data-outdated={(isWaiting && data !== undefined) || undefined}
      >
        {error ? (
          <Failed error={error} retry={retry} />
        ) : data === undefined ? (
          <Skeleton h={height} />
        ) : (
          children(data)
        )}
      </div>
    </Frame>
  );
}
