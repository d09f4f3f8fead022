import * as Plot from '@observablehq/plot';
import { graphql } from '../api/graphql.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { Chart } from '../charts/chart.tsx';
import { BLUE } from '../charts/colors.ts';
import { Legend } from '../charts/legend.tsx';
import { middleOf, weeklyBars } from '../charts/weekly-bars.ts';
import { Notice } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { count, countOf } from '../parts/wording.ts';
import type { Keys } from './query.ts';

const ACTIVITY = graphql(`
  query LearnerActivity($dataset: String!, $course: String!, $learner: String!) {
    dataset(name: $dataset) {
      id
      course(key: $course) {
        id
        medianActivity {
          day
          events
        }
        enrollment(learner: $learner) {
          id
          events
          activity {
            day
            days
            events
          }
        }
      }
    }
  }
`);

const INK = 'var(--mantine-color-text)';

export function Activity({ subject, end }: { subject: Keys; end: number | null }) {
  const query = usePanelQuery(ACTIVITY, subject);
  return (
    <Panel
      title="Activity"
      hint="Clicks and other events a week, against the median of those enrolled that week."
      query={query}
    >
      {({ dataset }) => {
        const enrollment = dataset?.course?.enrollment;
        if (!enrollment?.activity.length)
          return <Notice title="No activity is recorded">Import the course’s logs to see it.</Notice>;
        const medians =
          dataset?.course?.medianActivity?.filter(({ day }) => day >= enrollment.activity[0].day) ?? [];
        const bars = weeklyBars(enrollment.activity, {
          end,
          valueOf: ({ events }) => events,
          textOf: ({ day, events }) => {
            const median = medians.find((week) => week.day === day)?.events;
            return countOf(events ?? 0, 'event') + (median == null ? '' : `; the median is ${count(median)}`);
          },
          above: Plot.lineY(medians, { x: middleOf, y: 'events', stroke: INK, strokeDasharray: '4 4' }),
        });
        return (
          <>
            <Chart
              label={`Events by week, ${count(enrollment.events)} in all, against the course's median`}
              height={210}
              options={bars}
            />
            <Legend
              items={[
                { label: 'This learner', color: BLUE },
                { label: 'Course median', color: INK, stroke: 'dashed' },
              ]}
            />
          </>
        );
      }}
    </Panel>
  );
}
