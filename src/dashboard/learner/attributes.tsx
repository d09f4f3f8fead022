import { Badge, Group, Table } from '@mantine/core';
import { Lock, Sparkles } from 'lucide-react';
import { graphql } from '../api/graphql.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { SkillBadge } from '../parts/model-note.tsx';
import { Notice } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { chance } from '../parts/wording.ts';
import { useMay } from '../session/session.ts';
import type { Keys } from './query.ts';

const ATTRIBUTES = graphql(`
  query Attributes($dataset: String!, $course: String!, $learner: String!) {
    dataset(name: $dataset) {
      id
      course(key: $course) {
        id
        enrollment(learner: $learner) {
          id
          attributes {
            name
            value
            protected
          }
          learner {
            id
            inferredAttributes {
              name
              value
              confidence
              model {
                id
                card {
                  skill
                }
              }
            }
          }
        }
      }
    }
  }
`);

export function InferredBadge({ confidence }: { confidence: number | null }) {
  return (
    <Badge color="amber" leftSection={<Sparkles size={11} />}>
      Inferred{confidence !== null && `, ${chance(confidence)} sure`}
    </Badge>
  );
}

export function Attributes({ subject }: { subject: Keys }) {
  const query = usePanelQuery(ATTRIBUTES, subject);
  const aboutProtected = useMay('PROTECTED_ATTRIBUTES')
    ? 'Models read protected ones only on request.'
    : 'Protected ones are not open to you.';
  return (
    <Panel
      title="Attributes"
      hint={`${aboutProtected} An inferred one is a model’s guess.`}
      query={query}
      height={140}
    >
      {({ dataset }) => {
        const enrollment = dataset?.course?.enrollment;
        const rows = [
          ...(enrollment?.attributes ?? []).map((each) => ({
            ...each,
            mark: each.protected && (
              <Badge color="gray" leftSection={<Lock size={11} />}>
                Protected
              </Badge>
            ),
          })),
          ...(enrollment?.learner.inferredAttributes ?? []).map((each) => ({
            ...each,
            mark: (
              <Group gap={6}>
                <InferredBadge confidence={each.confidence} />
                {each.model.card.skill !== 'BETTER_THAN_CHANCE' && (
                  <SkillBadge skill={each.model.card.skill} />
                )}
              </Group>
            ),
          })),
        ];
        if (rows.length === 0)
          return (
            <Notice title="No attributes to show">They come with a roster or a table of learners.</Notice>
          );
        return (
          <Table verticalSpacing={6}>
            <Table.Tbody>
              {rows.map(({ name, value, mark }, position) => (
                <Table.Tr key={position}>
                  <Table.Th scope="row" c="dimmed" fw={400} w="40%">
                    {name}
                  </Table.Th>
                  <Table.Td>
                    <Group justify="space-between" gap="xs">
                      <span>{value}</span>
                      {mark}
                    </Group>
                  </Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        );
      }}
    </Panel>
  );
}
