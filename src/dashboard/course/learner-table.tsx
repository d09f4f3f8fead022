import { Table, Text, VisuallyHidden } from '@mantine/core';
import type { ResultOf } from 'gql.tada';
import { graphql } from '../api/graphql.ts';
import type { PanelQuery } from '../api/use-panel-query.ts';
import { FOLLOW_UPS, FollowUpButton } from '../parts/follow-up-button.tsx';
import { LearnerLink } from '../parts/learner-link.tsx';
import { RiskChange, RiskMeter } from '../parts/risk.tsx';
import { ShowMore } from '../parts/show-more.tsx';
import { line, sinceText, UNSCORED } from '../parts/wording.ts';

export const LEARNER_ROWS = graphql(
  `
    fragment LearnerRows on EnrollmentConnection {
      totalCount
      pageInfo {
        hasNextPage
        endCursor
      }
      edges {
        cursor
        node {
          ...FollowUps
          outcome
          unscoredReason(day: $day)
          prediction(day: $day) {
            id
            label
            risk
            stale
            change(daysBefore: 7)
            previous(daysBefore: 7) {
              id
              day
            }
            reasons(first: 2) @include(if: $withReasons) {
              text
            }
          }
        }
      }
    }
  `,
  [FOLLOW_UPS],
);

interface Props {
  list: ResultOf<typeof LEARNER_ROWS>;
  query: PanelQuery<unknown>;
  day?: number | null;
  withCourse?: boolean;
}

export function LearnerTable({ list, query, day, withCourse }: Props) {
  const rows = list.edges.map(({ node }) => node);
  const hasChanges = rows.some(({ prediction }) => prediction?.change != null);
  // Rows of several courses may each go back to another day.
  const earlierDays = [...new Set(rows.flatMap(({ prediction }) => prediction?.previous?.day ?? []))];
  const hasReasons = rows.some(({ prediction }) => prediction?.reasons?.length);
  return (
    <>
      <Table highlightOnHover>
        <Table.Thead>
          <Table.Tr>
            <Table.Th miw={130}>Learner</Table.Th>
            <Table.Th>
              {rows.some(({ prediction }) => prediction?.risk === null) ? 'Prediction' : 'Risk'}
            </Table.Th>
            {hasChanges && (
              <Table.Th visibleFrom="md">
                {earlierDays.length === 1 ? sinceText(earlierDays[0]) : 'Change'}
              </Table.Th>
            )}
            {hasReasons && <Table.Th>Why</Table.Th>}
            <Table.Th>
              <VisuallyHidden>Follow-up</VisuallyHidden>
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row) => {
            const { id, learner, course, outcome, prediction, unscoredReason } = row;
            return (
              <Table.Tr key={id}>
                <Table.Td>
                  <LearnerLink learner={learner} course={course.key} day={day} />
                  <Text size="xs" c="dimmed">
                    {line(
                      learner.name !== null && learner.key,
                      withCourse && course.key,
                      outcome !== null && `Outcome: ${outcome}`,
                    )}
                  </Text>
                </Table.Td>
                <Table.Td>
                  {prediction?.risk != null ? <RiskMeter risk={prediction.risk} /> : prediction?.label}
                  {unscoredReason && <Text c="dimmed">{UNSCORED[unscoredReason]}</Text>}
                </Table.Td>
                {hasChanges && (
                  <Table.Td visibleFrom="md">
                    <RiskChange change={prediction?.change ?? null} />
                    {earlierDays.length > 1 && prediction?.previous?.day != null && (
                      <Text size="xs" c="dimmed">
                        {sinceText(prediction.previous.day)}
                      </Text>
                    )}
                  </Table.Td>
                )}
                {hasReasons && (
                  <Table.Td>
                    {prediction?.reasons?.map(({ text }, rank) => (
                      <Text key={text} size={rank ? 'xs' : 'sm'} c={rank ? 'dimmed' : undefined}>
                        {text}
                      </Text>
                    ))}
                  </Table.Td>
                )}
                <Table.Td ta="right">
                  <FollowUpButton small enrollment={row} />
                </Table.Td>
              </Table.Tr>
            );
          })}
        </Table.Tbody>
      </Table>
      <ShowMore list={list} query={query} />
    </>
  );
}
