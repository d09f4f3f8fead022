import { Anchor, Badge, Button, SimpleGrid } from '@mantine/core';
import { Fragment } from 'react';
import { Link } from 'react-router';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { FollowUpButton } from '../parts/follow-up-button.tsx';
import { ModelCaution, ModelNote } from '../parts/model-note.tsx';
import { Notice } from '../parts/notice.tsx';
import { Awaited, Page } from '../parts/page.tsx';
import { line, nameOf } from '../parts/wording.ts';
import { offers, useDataset } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';
import { onDemand } from '../shell/on-demand.tsx';
import { Activity } from './activity.tsx';
import { Attributes } from './attributes.tsx';
import { FollowUps } from './follow-ups.tsx';
import { Interventions } from './interventions.tsx';
import { LEARNER } from './query.ts';
import { Reasons } from './reasons.tsx';
import { RiskHistory } from './risk-history.tsx';
import { Similar } from './similar.tsx';
import { Trajectory } from './trajectory.tsx';

const Neighborhood = onDemand(() => import('./neighborhood.tsx'));

export default function LearnerView() {
  const { text, integer, linkTo } = useAddress();
  const { name, currentModel } = useDataset();
  const keys = { dataset: name, course: text('course') ?? '', learner: text('learner') ?? '' };
  const query = usePanelQuery(LEARNER, keys);
  return (
    <Awaited query={query}>
      {({ dataset }) => {
        const course = dataset?.course;
        if (!course?.enrollment)
          return (
            <Notice
              title="There is no such learner"
              action={
                <Button component={Link} to={linkTo('/')}>
                  Go to the courses
                </Button>
              }
            >
              They are not in this course, or it is not one of yours. Search for them in a course’s list.
            </Notice>
          );
        const { enrollment } = course;
        const { learner, predictions, outcome, withdrawnDay } = enrollment;
        // For someone who has left, the last day at which they were still there.
        const prediction = predictions.find(({ day }) => day === integer('day')) ?? predictions.at(-1);
        const subject = { ...keys, day: prediction?.day };
        const others = learner.enrollments.map((each) => each.course).filter(({ key }) => key !== course.key);
        const explainer = [currentModel, ...(dataset?.models.filter(({ current }) => current) ?? [])].find(
          (model) => offers(model, 'EXPLANATION') && model?.attribute === null,
        );
        return (
          <Page
            title={learner.name ?? `Learner ${learner.key}`}
            trail={[
              { label: 'Courses', to: linkTo('/') },
              { label: nameOf(course), to: linkTo('/course', { course: course.key, day: integer('day') }) },
            ]}
            badges={
              <>
                {outcome !== null && <Badge variant="default">Outcome: {outcome}</Badge>}
                {withdrawnDay !== null && <Badge variant="default">Left on day {withdrawnDay}</Badge>}
              </>
            }
            summary={
              <>
                {line(learner.name !== null && learner.key, `Enrolled in ${course.key}`)}
                {others.map(({ key }, position) => (
                  <Fragment key={key}>
                    {position === 0 ? ' · Also in ' : ', '}
                    <Anchor
                      component={Link}
                      underline="always"
                      to={linkTo('/learner', { course: key, learner: learner.key })}
                    >
                      {key}
                    </Anchor>
                  </Fragment>
                ))}
              </>
            }
            actions={<FollowUpButton enrollment={enrollment} />}
          >
            <ModelCaution isStale={course.scorings.find(({ day }) => day === prediction?.day)?.stale} />
            <SimpleGrid cols={{ base: 1, md: 2 }}>
              <RiskHistory query={query} course={course} enrollment={enrollment} prediction={prediction} />
              {prediction && <Reasons subject={subject} />}
              {course.observedUntil !== null && <Activity subject={keys} end={course.end} />}
              <Interventions subject={subject} />
            </SimpleGrid>
            {enrollment.trajectory.length > 0 && <Trajectory query={query} stages={enrollment.trajectory} />}
            <SimpleGrid cols={{ base: 1, md: 2 }}>
              <Neighborhood subject={subject} explainer={explainer ?? null} isScored={Boolean(prediction)} />

              {prediction && <Similar subject={subject} />}
              <Attributes subject={keys} />
              <FollowUps query={query} enrollment={enrollment} />
            </SimpleGrid>
            <ModelNote />
          </Page>
        );
      }}
    </Awaited>
  );
}
