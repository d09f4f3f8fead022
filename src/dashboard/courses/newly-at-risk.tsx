import { graphql } from '../api/graphql.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { LEARNER_ROWS, LearnerTable } from '../course/learner-table.tsx';
import { Notice } from '../parts/notice.tsx';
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
      }
    }
  `,
  [LEARNER_ROWS],
);

export function NewlyAtRisk() {
  const { name, currentModel } = useDataset();
  const query = usePanelQuery(NEWLY_AT_RISK, { dataset: name, withReasons: offers(currentModel, 'REASONS') });
  return (
    <Panel
      title="Newly at risk"
      hint="In running courses: at risk now, and not at the scoring before."
      query={query}
    >
      {({ dataset }) =>
        dataset?.enrollments?.totalCount ? (
          <LearnerTable list={dataset.enrollments} query={query} withCourse />
        ) : (
          <Notice title="Nobody is newly at risk">Open a course to see who was at risk already.</Notice>
        )
      }
    </Panel>
  );
}
