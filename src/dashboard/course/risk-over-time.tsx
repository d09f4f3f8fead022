import { Group, Stack } from '@mantine/core';
import type { PanelQuery } from '../api/use-panel-query.ts';
import { RiskLine, risksOverTime } from '../charts/risk-line.tsx';
import type { CourseRisks } from '../courses/card.tsx';
import { NotScored } from '../parts/model-note.tsx';
import { Notice } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { Stat } from '../parts/stat.tsx';
import { Withheld, WithheldNote } from '../parts/withheld.tsx';
import { chance, count, dayName } from '../parts/wording.ts';
import { useMay } from '../session/session.ts';
import { WeekSlider } from './week-slider.tsx';

export type Scoring = CourseRisks['scorings'][number];

interface Props {
  query: PanelQuery<unknown>;
  course: CourseRisks;
  scoring: Scoring | undefined;
}

export function RiskOverTime({ query, course, scoring }: Props) {
  const history = risksOverTime(course.scorings, ({ risks }) => risks?.mean);
  // For the others, it is above the list.
  const hasSlider = !useMay('LEARNERS');
  return (
    <Panel
      title="Risk"
      hint={
        scoring?.day != null &&
        `The figures are of ${dayName(scoring.day).toLowerCase()}. The line is the mean risk of those still enrolled.`
      }
      query={query}
    >
      {() => {
        if (!scoring) return <NotScored />;
        const { risks, learnerCount, day } = scoring;
        if (!risks)
          return (
            <Notice title="This model gives no risk">
              None of its classes is known to be adverse. Train one for “At risk” to get risks.
            </Notice>
          );
        const figure = (value: number | null, format = count) =>
          value === null ? <Withheld /> : format(value);
        return (
          <Stack gap="xs">
            <Group gap={40}>
              <Stat label="At risk">{figure(risks.atRisk)}</Stat>
              {scoring !== course.scorings[0] && (
                <Stat label="Newly at risk">{figure(risks.newlyAtRisk)}</Stat>
              )}
              <Stat label="Mean risk">{figure(risks.mean, chance)}</Stat>
              {learnerCount != null && <Stat label="Scored">{count(learnerCount)}</Stat>}
            </Group>
            {history.length > 0 && (
              <RiskLine label="Mean risk by week" risks={history} end={course.end} chosen={day} />
            )}
            {hasSlider && <WeekSlider scorings={course.scorings} chosen={scoring} />}
            <WithheldNote among={[risks]} />
          </Stack>
        );
      }}
    </Panel>
  );
}
