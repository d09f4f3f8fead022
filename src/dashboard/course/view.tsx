import { Badge, Button, SimpleGrid, Tabs } from '@mantine/core';
import { ChartScatter } from 'lucide-react';
import { Link } from 'react-router';
import { graphql } from '../api/graphql.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { COURSE_RISKS } from '../courses/card.tsx';
import { ModelCaution } from '../parts/model-note.tsx';
import { Notice } from '../parts/notice.tsx';
import { Awaited, Page } from '../parts/page.tsx';
import { dateText, dayName, line, nameOf } from '../parts/wording.ts';
import { useDataset, useMay } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';
import { onDemand } from '../shell/on-demand.tsx';
import { Activity } from './activity.tsx';
import { CourseFinder } from './finder.tsx';
import { Ranking } from './ranking.tsx';
import { RiskOverTime } from './risk-over-time.tsx';

const Tiers = onDemand(() => import('./tiers.tsx'));

const COURSE = graphql(
  `
    query Course($dataset: String!, $course: String!, $seesLearners: Boolean!) {
      dataset(name: $dataset) {
        id
        course(key: $course) {
          ...CourseRisks
          tieLayers
        }
      }
    }
  `,
  [COURSE_RISKS],
);

export default function CourseView() {
  const { text, integer, choice, change, linkTo } = useAddress();
  const seesLearners = useMay('LEARNERS');
  const query = usePanelQuery(COURSE, {
    dataset: useDataset().name,
    course: text('course') ?? '',
    seesLearners,
  });
  return (
    <Awaited query={query}>
      {({ dataset }) => {
        const course = dataset?.course;
        if (!course)
          return (
            <Notice title="There is no such course" action={<CourseFinder />}>
              It is not in this dataset, or not one of yours. Choose another.
            </Notice>
          );
        const scoring = course.scorings.find(({ day }) => day === integer('day')) ?? course.scorings.at(-1);
        const tiers = <Tiers course={course.key} />;
        return (
          <Page
            title={nameOf(course)}
            trail={[{ label: 'Courses', to: linkTo('/') }]}
            badges={
              <Badge variant={course.finished ? 'default' : 'light'}>
                {course.finished ? 'Finished' : 'Running'}
              </Badge>
            }
            summary={line(
              course.name !== null && course.key,
              course.start && `Began ${dateText(course.start)}`,
              course.observedUntil !== null && `Data up to ${dayName(course.observedUntil).toLowerCase()}`,
            )}
            actions={
              <>
                {seesLearners && scoring && (
                  <Button
                    component={Link}
                    to={linkTo('/map', { within: course.key })}
                    variant="default"
                    leftSection={<ChartScatter size={15} />}
                  >
                    On the map
                  </Button>
                )}
                <CourseFinder />
              </>
            }
          >
            <ModelCaution isStale={scoring?.stale} />
            <SimpleGrid cols={{ base: 1, md: course.observedUntil === null ? 1 : 2 }}>
              <RiskOverTime query={query} course={course} scoring={scoring} />
              {course.observedUntil !== null && <Activity course={course} />}
            </SimpleGrid>
            {seesLearners ? (
              <Tabs
                keepMounted={false}
                value={choice('tab', ['learners', 'tiers'])}
                onChange={(tab) => change({ tab })}
              >
                <Tabs.List mb="md">
                  <Tabs.Tab value="learners">Learners</Tabs.Tab>
                  <Tabs.Tab value="tiers">Tiers and transitions</Tabs.Tab>
                </Tabs.List>
                <Tabs.Panel value="learners">
                  <Ranking course={course} scoring={scoring} />
                </Tabs.Panel>
                <Tabs.Panel value="tiers">{tiers}</Tabs.Panel>
              </Tabs>
            ) : (
              tiers
            )}
          </Page>
        );
      }}
    </Awaited>
  );
}
