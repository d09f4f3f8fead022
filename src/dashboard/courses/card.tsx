import { Anchor, Group, Stack, Text } from '@mantine/core';
import type { ResultOf } from 'gql.tada';
import { Link } from 'react-router';
import { graphql } from '../api/graphql.ts';
import { RiskLine, risksOverTime } from '../charts/risk-line.tsx';
import { Withheld } from '../parts/withheld.tsx';
import { chance, count, dayName, line, nameOf } from '../parts/wording.ts';
import { useMay } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';

export const COURSE_RISKS = graphql(`
  fragment CourseRisks on Course {
    id
    key
    name
    start
    end
    finished
    observedUntil
    scorings {
      id
      day
      date
      stale
      learnerCount @include(if: $seesLearners)
      risks {
        mean
        atRisk
        newlyAtRisk
        withheld
      }
    }
  }
`);

export type CourseRisks = ResultOf<typeof COURSE_RISKS>;

export function CourseCard({ course }: { course: CourseRisks }) {
  const { linkTo } = useAddress();
  const seesLearners = useMay('LEARNERS');
  const latest = course.scorings.at(-1);
  const risks = latest?.risks;
  const history = risksOverTime(course.scorings, (scoring) => scoring.risks?.mean);
  return (
    <Stack className="course-card" gap={6}>
      <div>
        <Anchor component={Link} to={linkTo('/course', { course: course.key })} fw={600}>
          {nameOf(course)}
        </Anchor>
        <Text size="xs" c="dimmed">
          {line(
            course.name !== null && course.key,
            latest?.day != null && dayName(latest.day),
            latest?.stale && 'Out of date',
          )}
        </Text>
      </div>
      {risks ? (
        <Group justify="space-between" align="baseline" gap={4}>
          <Text c="dimmed">
            <Text span fz={22} fw={600} c="var(--mantine-color-text)">
              {risks.atRisk === null ? <Withheld /> : count(risks.atRisk)}
            </Text>{' '}
            {latest.learnerCount != null && `of ${count(latest.learnerCount)} `}at risk
          </Text>
          {risks.withheld && course.scorings.length > 1 && (
            <Text c="dimmed">
              Newly at risk: <Withheld />
            </Text>
          )}
          {Boolean(risks.newlyAtRisk) && (
            <Text size="xs" fw={500} c={course.finished ? 'dimmed' : 'var(--worse)'}>
              {seesLearners ? (
                <Anchor
                  component={Link}
                  c="inherit"
                  to={linkTo('/course', { course: course.key, show: 'new' })}
                >
                  {risks.newlyAtRisk} newly at risk
                </Anchor>
              ) : (
                `${risks.newlyAtRisk ?? 0} newly at risk`
              )}
            </Text>
          )}
        </Group>
      ) : (
        <Text c="dimmed">{latest ? 'Scored, without risks' : 'Not scored'}</Text>
      )}
      {risks && history.length > 0 && (
        <RiskLine small label={`Mean risk in ${nameOf(course)}`} risks={history} end={course.end} />
      )}
      {risks?.mean != null && history.length === 0 && (
        <Text c="dimmed">The mean risk is {chance(risks.mean)}.</Text>
      )}
    </Stack>
  );
}
