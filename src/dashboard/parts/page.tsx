import { Anchor, Badge, Box, Breadcrumbs, Group, Skeleton, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { ChevronRight, FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { PanelQuery } from '../api/use-panel-query.ts';
import { useChosenDataset } from '../session/session.ts';
import { Cautions, Failed } from './notice.tsx';
import { line } from './wording.ts';

interface Props {
  title: string;
  /** The views above it. */
  trail?: { label: string; to: string }[];
  badges?: ReactNode;
  summary?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, trail = [], badges, summary, actions, children }: Props) {
  const dataset = useChosenDataset();
  useDocumentTitle(line(title, dataset?.name, 'learnergraph'));
  return (
    <Stack gap="md">
      <Group justify="space-between" align="end" mb={4}>
        <Box miw={0} flex="1 1 360px">
          <Breadcrumbs
            fz="xs"
            separator={<ChevronRight size={13} color="var(--mantine-color-dimmed)" />}
            separatorMargin={4}
            mb={6}
          >
            <Text inherit c="dimmed">
              {dataset?.name}
            </Text>
            {trail.map(({ label, to }) => (
              <Anchor key={to} component={Link} to={to}>
                {label}
              </Anchor>
            ))}
          </Breadcrumbs>
          <Group gap="xs">
            <Title order={1} lts={-0.4} mr={4} maw="100%">
              {title}
            </Title>
            {badges}
            {dataset?.simulated && (
              <Badge color="amber" leftSection={<FlaskConical size={12} />}>
                Simulated data
              </Badge>
            )}
          </Group>
          {summary && (
            <Text c="dimmed" mt={2}>
              {summary}
            </Text>
          )}
        </Box>
        <Group gap="xs">{actions}</Group>
      </Group>
      {dataset?.updating && (
        <Cautions
          lines={[
            'An import is changing this dataset, or stopped halfway. Figures may be incomplete until it ends.',
          ]}
        />
      )}
      {children}
    </Stack>
  );
}

/** For a view whose title, or whose other queries, depend on a first answer. */
export function Awaited<Data>({
  query,
  children,
}: {
  query: PanelQuery<Data>;
  children: (data: Data) => ReactNode;
}) {
  if (query.data !== undefined) return children(query.data);
  if (query.error) return <Failed error={query.error} retry={query.retry} />;
  return (
    <Stack aria-busy>
      <Skeleton h={76} w={320} />
      <Skeleton h={320} />
    </Stack>
  );
}
