import { SimpleGrid } from '@mantine/core';
import { graphql } from '../api/graphql.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { Notice } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { Stat } from '../parts/stat.tsx';
import { count, sentenceCase } from '../parts/wording.ts';
import { Report, REPORT } from './report.tsx';

const CONTENTS = graphql(
  `
    query Contents($dataset: String!) {
      dataset(name: $dataset) {
        id
        counts {
          learners
          courses
          enrollments
          events
          resources
          submissions
          ties
        }
        lastImport {
          ...Report
        }
      }
    }
  `,
  [REPORT],
);

const COUNTED = ['learners', 'courses', 'enrollments', 'events', 'resources', 'submissions', 'ties'] as const;

export function Contents({ dataset: name }: { dataset: string }) {
  const query = usePanelQuery(CONTENTS, { dataset: name });
  return (
    <>
      <Panel title={`What ${name} holds`} query={query} height={50}>
        {({ dataset }) => (
          <SimpleGrid cols={{ base: 2, sm: 4, lg: COUNTED.length }}>
            {dataset &&
              COUNTED.map((what) => (
                <Stat key={what} label={sentenceCase(what)}>
                  {count(dataset.counts[what])}
                </Stat>
              ))}
          </SimpleGrid>
        )}
      </Panel>
      <Panel title="Report of the last import" query={query}>
        {({ dataset }) =>
          dataset?.lastImport ? (
            <Report report={dataset.lastImport} />
          ) : (
            <Notice title="No import has finished">Import the files again to complete it.</Notice>
          )
        }
      </Panel>
    </>
  );
}
