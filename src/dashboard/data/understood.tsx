import { useApolloClient } from '@apollo/client/react';
import { Button, Grid, Group, Stack, Table } from '@mantine/core';
import type { ResultOf } from 'gql.tada';
import { Download } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { graphql } from '../api/graphql.ts';
import { useAction } from '../api/use-action.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { ActionProblem, Problem } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { saveFile } from '../parts/save-file.ts';
import { count, dateText } from '../parts/wording.ts';
import { useSession } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';
import { type Reading, ReadingOptions } from './reading-options.tsx';
import { Report, REPORT } from './report.tsx';

const DRY_RUN = graphql(
  `
    query DryRun($input: ImportInput!) {
      dryRun(input: $input) {
        error
        draftMapping
        draftOverrides
        report {
          ...Report
        }
        courses {
          key
          start
          enrollments
          outcomes
          events
          marks
          ties
        }
      }
    }
  `,
  [REPORT],
);

const IMPORT_UPLOAD = graphql(`
  mutation ImportUpload($input: ImportInput!) {
    importUpload(input: $input) {
      id
    }
  }
`);

interface Props {
  upload: { id: string; dataset: string };
  /** How often files were added. Each time, they are read again. */
  additions: number;
  files: ReactNode;
}

/** What is imported is always what was shown: both take the same input. */
export function Understood({ upload, additions, files }: Props) {
  const client = useApolloClient();
  const { linkTo, goTo } = useAddress();
  const exists = useSession().datasets.some(({ name }) => name === upload.dataset);
  const [reading, setReading] = useState<Reading>({});
  const [edited, setEdited] = useState(reading);
  const isApplied = edited === reading;
  const input = { upload: upload.id, ...reading };
  const query = usePanelQuery(DRY_RUN, { input }, { cached: false });
  const readAgain = useEffectEvent(query.retry);
  useEffect(() => {
    if (additions > 0) readAgain();
  }, [additions]);

  const { run, isRunning, error } = useAction();
  const start = async () => {
    const { data } = await client.mutate({ mutation: IMPORT_UPLOAD, variables: { input } });
    goTo(linkTo('/data', { upload: upload.id, job: data?.importUpload.id }));
  };
  const dryRun = query.data?.dryRun;
  const isSound = isApplied && !query.isWaiting && !query.error && dryRun?.error === null;
  return (
    <>
      <Grid.Col span={{ base: 12, md: 8 }}>
        <Panel
          title="What was understood"
          query={query}
          height={320}
          hint={
            !isApplied
              ? 'The options have changed. Read the files again to import them.'
              : query.isWaiting
                ? 'Reading the files. Nothing is stored yet.'
                : `Nothing is stored yet. Importing ${exists ? 'adds this to' : 'creates'} the dataset “${upload.dataset}”.`
          }
          actions={
            <Button disabled={!isSound} loading={isRunning} onClick={() => run(start)}>
              Import
            </Button>
          }
        >
          {() =>
            dryRun && (
              <Stack>
                <ActionProblem error={error} />
                {dryRun.error && <Problem>{dryRun.error}</Problem>}
                {dryRun.draftOverrides && (
                  <Group>
                    <Button
                      variant="default"
                      size="xs"
                      leftSection={<Download size={14} />}
                      onClick={() => saveFile('overrides.csv', new Blob([dryRun.draftOverrides ?? '']))}
                    >
                      Get overrides.csv, to complete and add to the files
                    </Button>
                  </Group>
                )}
                {dryRun.courses.length > 0 && <Courses courses={dryRun.courses} />}
                <Report report={dryRun.report} isOpen />
              </Stack>
            )
          }
        </Panel>
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 4 }}>
        <Stack>
          {files}
          <ReadingOptions
            reading={edited}
            isApplied={isApplied}
            onChange={setEdited}
            onApply={() => setReading(edited)}
            draftMapping={dryRun?.draftMapping ?? null}
            columns={
              dryRun?.report.files.flatMap(({ columns }) => columns?.map(({ name }) => name) ?? []) ?? []
            }
          />
        </Stack>
      </Grid.Col>
    </>
  );
}

const FIGURES = {
  enrollments: 'Learners',
  outcomes: 'Outcomes',
  events: 'Events',
  marks: 'Marks',
  ties: 'Ties',
} as const;
const LISTED = 30;

function Courses({ courses }: { courses: NonNullable<ResultOf<typeof DRY_RUN>['dryRun']>['courses'] }) {
  const figures = Object.keys(FIGURES) as (keyof typeof FIGURES)[];
  return (
    <Table verticalSpacing={6}>
      {courses.length > LISTED && <Table.Caption>and {count(courses.length - LISTED)} more</Table.Caption>}
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Course</Table.Th>
          <Table.Th>Start</Table.Th>
          {figures.map((figure) => (
            <Table.Th key={figure} ta="right">
              {FIGURES[figure]}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {courses.slice(0, LISTED).map((course) => (
          <Table.Tr key={course.key}>
            <Table.Td fw={500}>{course.key}</Table.Td>
            <Table.Td>{course.start ? dateText(course.start) : '–'}</Table.Td>
            {figures.map((figure) => (
              <Table.Td key={figure} ta="right">
                {count(course[figure])}
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
