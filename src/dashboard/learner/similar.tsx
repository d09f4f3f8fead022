import { Table, Text } from '@mantine/core';
import { graphql } from '../api/graphql.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { LearnerLink } from '../parts/learner-link.tsx';
import { NotAllowed, Notice } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { RiskMeter } from '../parts/risk.tsx';
import { offers, useDataset } from '../session/session.ts';
import type { Subject } from './query.ts';

const SIMILAR = graphql(`
  query Similar($dataset: String!, $course: String!, $learner: String!, $day: Int, $isOffered: Boolean!) {
    dataset(name: $dataset) {
      id
      course(key: $course) {
        id
        enrollment(learner: $learner) {
          id
          similar(first: 6, day: $day) @include(if: $isOffered) {
            score
            learner {
              id
              key
              name
            }
            shared(first: 2) {
              description
            }
            enrollment {
              id
              outcome
              prediction(day: $day) {
                id
                label
                risk
              }
            }
          }
        }
      }
    }
  }
`);

export function Similar({ subject }: { subject: Subject }) {
  const isOffered = offers(useDataset().currentModel, 'EMBEDDINGS');
  const query = usePanelQuery(SIMILAR, { ...subject, isOffered });
  return (
    <Panel
      title="Similar learners"
      hint="Those in this course whom the model finds most alike. A likeness of 1 is identical."
      query={query}
      height={360}
    >
      {({ dataset }) => {
        if (!isOffered) return <NotAllowed what="A model that reads protected attributes" />;
        const similar = dataset?.course?.enrollment?.similar ?? [];
        if (similar.length === 0) return <Notice title="Nobody to compare with">Choose another week.</Notice>;
        return (
          <Table>
            <Table.Thead>
              <Table.Tr>
                <Table.Th>Learner</Table.Th>
                <Table.Th>Likeness</Table.Th>
                <Table.Th>Risk</Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {similar.map(({ score, learner, shared, enrollment }) => (
                <Table.Tr key={learner.id}>
                  <Table.Td>
                    <LearnerLink learner={learner} course={subject.course} day={subject.day} />
                    {enrollment?.outcome && (
                      <Text span size="xs" c="dimmed">
                        {' '}
                        · Outcome: {enrollment.outcome}
                      </Text>
                    )}
                    {shared.map(({ description }) => (
                      <Text key={description} size="xs" c="dimmed">
                        {description}
                      </Text>
                    ))}
                  </Table.Td>
                  <Table.Td>{score.toFixed(2)}</Table.Td>
                  <Table.Td>
                    {enrollment?.prediction?.risk != null ? (
                      <RiskMeter risk={enrollment.prediction.risk} />
                    ) : (
                      '–'
                    )}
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
