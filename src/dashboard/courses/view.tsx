import { SimpleGrid, Stack, Title } from '@mantine/core';
import { graphql } from '../api/graphql.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { CourseFinder } from '../course/finder.tsx';
import { ModelCaution, ModelNote, NotScored } from '../parts/model-note.tsx';
import { Page } from '../parts/page.tsx';
import { Panel } from '../parts/panel.tsx';
import { ShowMore } from '../parts/show-more.tsx';
import { WithheldNote } from '../parts/withheld.tsx';
import { compact, countOf, line } from '../parts/wording.ts';
import { useDataset, useMay } from '../session/session.ts';
import { COURSE_RISKS, CourseCard } from './card.tsx';
import { NewlyAtRisk } from './newly-at-risk.tsx';

const COURSES = graphql(
  `
    query Courses($dataset: String!, $after: String, $seesLearners: Boolean!) {
      dataset(name: $dataset) {
        id
        counts {
          courses
          learners
          events
        }
        courses(first: 48, after: $after) {
          totalCount
          pageInfo {
            hasNextPage
            endCursor
          }
          edges {
            cursor
            node {
              ...CourseRisks
            }
          }
        }
      }
    }
  `,
  [COURSE_RISKS],
);

export default function CoursesView() {
  const seesLearners = useMay('LEARNERS');
  const { name, currentModel } = useDataset();
  const givesRisks = Boolean(currentModel?.adverseClasses.length);
  const query = usePanelQuery(COURSES, { dataset: name, seesLearners });
  const counts = query.data?.dataset?.counts;
  const courses = query.data?.dataset?.courses.edges.map(({ node }) => node) ?? [];
  const [running, finished] = [false, true].map((state) =>
    courses.filter((course) => course.finished === state),
  );
  return (
    <Page
      title="Courses"
      summary={
        counts
          ? line(
              countOf(counts.courses, 'course'),
              countOf(counts.learners, 'learner'),
              counts.events > 0 && `${compact(counts.events)} events`,
            )
          : '…'
      }
      actions={<CourseFinder />}
    >
      <ModelCaution isStale={running.some(({ scorings }) => scorings.at(-1)?.stale)} />
      <Panel
        title="Risk by course"
        hint="At risk means a risk of 50% or more. Each line is the course’s mean risk by week."
        query={query}
        height={420}
      >
        {({ dataset }) => (
          <Stack gap="sm">
            {courses.every(({ scorings }) => scorings.length === 0) && <NotScored />}
            {Object.entries({ Running: running, Finished: finished }).map(
              ([title, group]) =>
                group.length > 0 && (
                  <Stack key={title} gap="xs" mb={4}>
                    <Title order={3} c="dimmed" fw={500}>
                      {title}
                    </Title>
                    <SimpleGrid
                      cols={{
                        base: 1,
                        xs: 2,
                        md: Math.max(2, Math.min(3, group.length)),
                        lg: Math.max(2, Math.min(4, group.length)),
                      }}
                    >
                      {group.map((course) => (
                        <CourseCard key={course.id} course={course} />
                      ))}
                    </SimpleGrid>
                  </Stack>
                ),
            )}
            {dataset && <ShowMore list={dataset.courses} query={query} />}
            <WithheldNote among={courses.map(({ scorings }) => scorings.at(-1)?.risks ?? null)} />
            <ModelNote />
          </Stack>
        )}
      </Panel>
      {seesLearners && givesRisks && <NewlyAtRisk />}
    </Page>
  );
}
