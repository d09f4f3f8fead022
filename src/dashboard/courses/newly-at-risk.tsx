import { Stack } from '@mantine/core';
import { graphql } from '../api/graphql.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { LEARNER_ROWS, LearnerTable } from '../course/learner-table.tsx';
import { staleText } from '../parts/model-note.tsx';
import { Cautions, Notice } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { offers, useDataset } from '../session/session.ts';

const NEWLY_AT_RISK = graphql(
  `
    query NewlyAtRisk($dataset: String!, $after: String, $day: Int, $withReasons: Boolean!) {
      dataset(name: $dataset) {
        id
        enrollments(
          first: 8
          after: $after
          orderBy: RISK
          finished: false
          newlyAtRisk: { sincePrevious: true }
        ) {
          ...LearnerRows
        }
        mostAtRisk: enrollments(first: 1, orderBy: RISK, finished: false) {
          edges {
            cursor
            node {
              id
              prediction {
                id
              }
            }
          }
        }
      }
    }
  `,
  [LEARNER_ROWS],
);

export function NewlyAtRisk() {
  const { name, currentModel } = useDataset();
  const query = usePanelQuery(NEWLY_AT_RISK, { dataset: name, withReasons: offers(currentModel, 'REASONS') });
  // The unscored come last, so the first says whether any running course is scored.
  const isScored = Boolean(query.data?.dataset?.mostAtRisk?.edges.at(0)?.node.prediction);
  if (!isScored && !query.error) return query.isWaiting ? <div aria-busy /> : null;
  const isStale = query.data?.dataset?.enrollments?.edges.some(({ node }) => node.prediction?.stale);
  return (
    <Panel
      title="Newly at risk"
      hint="In running courses: at risk now, and not at the scoring before."
      query={query}
    >
      {({ dataset }) =>
        dataset?.enrollments?.totalCount ? (
          <Stack gap="xs">
            <Cautions lines={[isStale ? staleText('risks') : null]} />
            <LearnerTable list={dataset.enrollments} query={query} withCourse />
          </Stack>
        ) : (
          <Notice title="Nobody is newly at risk">
            A course counts from its second scoring. Open one to see who was at risk already.
          </Notice>
        )
      }
    </Panel>
  );
}
