import { Group, Stack, Text, ThemeIcon } from '@mantine/core';
import { Lightbulb } from 'lucide-react';
import { graphql } from '../api/graphql.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { Notice } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { InferredBadge } from './attributes.tsx';
import type { Subject } from './query.ts';

const INTERVENTIONS = graphql(`
  query Interventions($dataset: String!, $course: String!, $learner: String!, $day: Int) {
    dataset(name: $dataset) {
      id
      course(key: $course) {
        id
        enrollment(learner: $learner) {
          id
          interventions(day: $day) {
            suggestion
            rule {
              name
            }
            facts {
              sentence
              inferred
              confidence
            }
          }
        }
      }
    }
  }
`);

export function Interventions({ subject }: { subject: Subject }) {
  const query = usePanelQuery(INTERVENTIONS, subject);
  return (
    <Panel
      title="Suggested interventions"
      hint="From this dataset’s rules, with the facts that raised each."
      query={query}
    >
      {({ dataset }) => {
        const interventions = dataset?.course?.enrollment?.interventions ?? [];
        if (interventions.length === 0)
          return (
            <Notice icon={Lightbulb} title="No rule applies">
              The reasons may still give you something to ask about.
            </Notice>
          );
        return (
          <Stack component="ul" m={0} p={0}>
            {interventions.map(({ rule, suggestion, facts }) => (
              <Group component="li" key={rule.name} align="start" wrap="nowrap" gap="sm">
                <ThemeIcon variant="light" radius="xl" size={30}>
                  <Lightbulb size={15} />
                </ThemeIcon>
                <div>
                  <Text fw={500}>{suggestion}</Text>
                  {facts.map(({ sentence, inferred, confidence }) => (
                    <Text key={sentence} component="div" size="xs" c="dimmed">
                      {sentence} {inferred && <InferredBadge confidence={confidence} />}
                    </Text>
                  ))}
                </div>
              </Group>
            ))}
          </Stack>
        );
      }}
    </Panel>
  );
}
