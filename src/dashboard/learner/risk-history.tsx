import { Group, Stack } from '@mantine/core';
import type { PanelQuery } from '../api/use-panel-query.ts';
import { GRAY, ORANGE } from '../charts/colors.ts';
import { Legend } from '../charts/legend.tsx';
import { RiskLine, risksOverTime } from '../charts/risk-line.tsx';
import { WeekSlider } from '../course/week-slider.tsx';
import { NotScored } from '../parts/model-note.tsx';
import { Notice } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { RiskChange } from '../parts/risk.tsx';
import { Stat } from '../parts/stat.tsx';
import { chance, dayName, sinceText, UNSCORED } from '../parts/wording.ts';
import type { Course, Enrollment } from './query.ts';

interface Props {
  query: PanelQuery<unknown>;
  course: Course;
  enrollment: Enrollment;
  prediction: Enrollment['predictions'][number] | undefined;
}

export function RiskHistory({
  query,
  course,
  enrollment: { predictions, unscoredReason },
  prediction,
}: Props) {
  const history = risksOverTime(predictions, ({ risk }) => risk);
  const means = risksOverTime(course.scorings, ({ risks }) => risks?.mean);
  const mean = course.scorings.find(({ day }) => day === prediction?.day)?.risks?.mean;
  return (
    <Panel
      title="Risk"
      hint={history.length > 0 && 'Each week’s risk reads only what had happened by then.'}
      query={query}
    >
      {() => {
        if (course.scorings.length === 0) return <NotScored />;
        if (!prediction)
          return (
            <Notice title={UNSCORED[unscoredReason ?? 'DAY_NOT_SCORED']}>
              That is why they have no prediction. Their activity and attributes are still shown.
            </Notice>
          );
        const { day, risk, change, previous, label } = prediction;
        if (risk === null) return <Stat label="Prediction">{label}</Stat>;
        return (
          <Stack gap="xs">
            <Group gap={40}>
              <Stat label={day === null ? 'Risk' : `Risk at ${dayName(day).toLowerCase()}`}>
                {chance(risk)}
              </Stat>
              {change !== null && previous?.day != null && (
                <Stat label={sinceText(previous.day)}>
                  <RiskChange change={change} />
                </Stat>
              )}
              {mean != null && <Stat label="Course mean">{chance(mean)}</Stat>}
            </Group>
            {history.length > 0 && (
              <div>
                <RiskLine
                  label="Risk by week"
                  risks={history}
                  reference={means}
                  end={course.end}
                  chosen={day}
                />
                <Legend
                  items={[
                    { label: 'This learner', color: ORANGE, stroke: 'solid' },
                    { label: 'Course mean', color: GRAY, stroke: 'dashed' },
                  ]}
                />
              </div>
            )}
            <WeekSlider scorings={predictions} chosen={prediction} />
          </Stack>
        );
      }}
    </Panel>
  );
}
