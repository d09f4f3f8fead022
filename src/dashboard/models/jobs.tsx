import { Anchor, SimpleGrid, Table } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { graphql } from '../api/graphql.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { JobPanel } from '../jobs/job-panel.tsx';
import { isActive, JOB_SUMMARY } from '../jobs/operations.ts';
import { durationOf, JOB_NAMES, StateBadge } from '../jobs/wording.tsx';
import { Notice } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { timeText } from '../parts/wording.ts';
import { useDataset } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';

const JOBS = graphql(
  `
    query Jobs($dataset: String!) {
      dataset(name: $dataset) {
        id
        jobs {
          ...JobSummary
        }
      }
    }
  `,
  [JOB_SUMMARY],
);

/** Colleagues and the command line start jobs too. */
const POLL_MS = 3000;
const LISTED = 8;

/** The jobs under way go above `children`, and the list of the latest below. */
export function Jobs({ children, beside }: { children: ReactNode; beside: ReactNode }) {
  const { text, linkTo } = useAddress();
  const query = usePanelQuery(JOBS, { dataset: useDataset().name }, { pollInterval: POLL_MS });
  const jobs = query.data?.dataset?.jobs ?? [];
  // A job that was seen under way stays open, so that its end can be read.
  const [seen, setSeen] = useState<string[]>([]);
  const unseen = jobs.filter((job) => isActive(job) && !seen.includes(job.id)).map(({ id }) => id);
  if (unseen.length > 0)
    setSeen([
      ...unseen,
      ...seen.filter((id, age) => age === 0 || jobs.some((job) => job.id === id && isActive(job))),
    ]);
  const asked = text('job');
  const open = asked === null || seen.includes(asked) ? seen : [asked, ...seen];

  return (
    <>
      {open.map((id) => (
        <JobPanel key={id} id={id} />
      ))}
      {children}
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <Panel title="Latest jobs" query={query}>
          {() =>
            jobs.length === 0 ? (
              <Notice title="No jobs yet">Train a model to start one.</Notice>
            ) : (
              <Table>
                <Table.Thead>
                  <Table.Tr>
                    <Table.Th>Job</Table.Th>
                    <Table.Th>State</Table.Th>
                    <Table.Th>Asked for</Table.Th>
                    <Table.Th ta="right">Took</Table.Th>
                  </Table.Tr>
                </Table.Thead>
                <Table.Tbody>
                  {jobs.slice(0, LISTED).map((job) => (
                    <Table.Tr key={job.id}>
                      <Table.Td>
                        <Anchor
                          component={Link}
                          fw={500}
                          to={linkTo('/models', { job: job.id })}
                          onClick={() => scrollTo(0, 0)}
                        >
                          {JOB_NAMES[job.kind]}
                        </Anchor>
                      </Table.Td>
                      <Table.Td>
                        <StateBadge state={job.state} />
                      </Table.Td>
                      <Table.Td c="dimmed">{timeText(job.createdAt)}</Table.Td>
                      <Table.Td c="dimmed" ta="right">
                        {durationOf(job)}
                      </Table.Td>
                    </Table.Tr>
                  ))}
                </Table.Tbody>
              </Table>
            )
          }
        </Panel>
        {beside}
      </SimpleGrid>
    </>
  );
}
