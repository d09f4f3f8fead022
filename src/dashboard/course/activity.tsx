import { Group, Stack } from '@mantine/core';
import * as Plot from '@observablehq/plot';
import { graphql } from '../api/graphql.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { Chart } from '../charts/chart.tsx';
import { GRAY } from '../charts/colors.ts';
import { Legend } from '../charts/legend.tsx';
import { weeklyBars } from '../charts/weekly-bars.ts';
import { Notice } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { Stat } from '../parts/stat.tsx';
import { Withheld } from '../parts/withheld.tsx';
import { count, WEEK } from '../parts/wording.ts';
import { useDataset } from '../session/session.ts';

const ACTIVITY = graphql(`
  query CourseActivity($dataset: String!, $course: String!) {
    dataset(name: $dataset) {
      id
      course(key: $course) {
        id
        activity {
          day
          days
          activeLearners
          events
          withheld
        }
      }
    }
  }
`);

export function Activity({ course }: { course: { key: string; end: number | null } }) {
  const query = usePanelQuery(ACTIVITY, { dataset: useDataset().name, course: course.key });
  return (
    <Panel
      title="Activity"
      hint="The figures are of the last whole week. The bars count learners who did anything."
      query={query}
      height={250}
    >
      {({ dataset }) => {
        const weeks = dataset?.course?.activity ?? [];
        if (weeks.every(({ events }) => events === 0))
          return <Notice title="No activity is recorded">Import the course’s logs to see it.</Notice>;
        const last = weeks.findLast(({ days }) => days === WEEK);
        const withheld = weeks.filter((week) => week.withheld);
        const bars = weeklyBars(weeks, {
          end: course.end,
          valueOf: ({ activeLearners }) => activeLearners,
          textOf: ({ activeLearners }) =>
            activeLearners === null ? 'withheld' : `${count(activeLearners)} active`,
          above: Plot.rect(withheld, {
            x1: ({ day }: { day: number }) => day / WEEK,
            x2: ({ day }: { day: number }) => day / WEEK + 1,
            fill: GRAY,
            fillOpacity: 0.25,
          }),
        });
        return (
          <Stack gap="xs">
            {last && (
              <Group gap={40}>
                <Stat label="Active learners">
                  {last.activeLearners === null ? <Withheld /> : count(last.activeLearners)}
                </Stat>
                <Stat label="Events">{last.events === null ? <Withheld /> : count(last.events)}</Stat>
              </Group>
            )}
            <Chart label="Active learners by week" height={190} options={bars} />
            {withheld.length > 0 && (
              <Legend items={[{ label: 'Withheld, since so few were active', color: GRAY }]} />
            )}
          </Stack>
        );
      }}
    </Panel>
  );
}
