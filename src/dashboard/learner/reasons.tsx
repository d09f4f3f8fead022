import { Group, Progress, Stack, Text } from '@mantine/core';
import { graphql } from '../api/graphql.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { BLUE, ORANGE } from '../charts/colors.ts';
import { NotAllowed, Notice } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { points } from '../parts/wording.ts';
import { offers, useDataset } from '../session/session.ts';
import type { Subject } from './query.ts';

const REASONS = graphql(`
  query Reasons($dataset: String!, $course: String!, $learner: String!, $day: Int, $isOffered: Boolean!) {
    dataset(name: $dataset) {
      id
      course(key: $course) {
        id
        enrollment(learner: $learner) {
          id
          prediction(day: $day) {
            id
            risk
            reasons(first: 6, direction: EITHER) @include(if: $isOffered) {
              factor
              text
              effect
              logOdds
            }
          }
        }
      }
    }
  }
`);

export function Reasons({ subject }: { subject: Subject }) {
  const isOffered = offers(useDataset().currentModel, 'REASONS');
  const query = usePanelQuery(REASONS, { ...subject, isOffered });
  return (
    <Panel
      title="Why"
      hint="What moves the model’s risk, strongest first. These do not add up, and are no proven causes. Near 0 or 100%, even a strong reason is worth few points."
      query={query}
      height={300}
    >
      {({ dataset }) => {
        const prediction = dataset?.course?.enrollment?.prediction;
        if (!isOffered && prediction?.risk != null)
          return <NotAllowed what="A model that reads protected attributes" />;
        const reasons = prediction?.reasons ?? [];
        if (reasons.length === 0)
          return (
            <Notice title="No reason stands out">
              Hold their activity against the course’s to judge for yourself.
            </Notice>
          );
        // Near 0 or 100% every effect is tiny, so the bars go by log-odds.
        const strongest = Math.max(...reasons.map(({ logOdds }) => Math.abs(logOdds)));
        return (
          <Stack component="ul" gap="md" m={0} p={0}>
            {reasons.map(({ factor, text, effect, logOdds }) => (
              <Stack component="li" key={factor} gap={5}>
                <Group justify="space-between" align="baseline" wrap="nowrap">
                  <Text>{text}</Text>
                  <Text size="xs" fw={500} flex="none" c={logOdds > 0 ? 'var(--worse)' : 'var(--accent)'}>
                    {logOdds > 0 ? 'Raises' : 'Lowers'} it, {points(effect)}
                  </Text>
                </Group>
                <Progress.Root size={5} aria-hidden>
                  <Progress.Section
                    value={(100 * Math.abs(logOdds)) / strongest}
                    color={logOdds > 0 ? ORANGE : BLUE}
                    withAria={false}
                  />
                </Progress.Root>
              </Stack>
            ))}
          </Stack>
        );
      }}
    </Panel>
  );
}
