import { Box, Group, Select, Stack } from '@mantine/core';
import { usePanelQuery } from '../api/use-panel-query.ts';
import type { CourseRisks } from '../courses/card.tsx';
import { ModelNote } from '../parts/model-note.tsx';
import { Notice } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { countOf, percent } from '../parts/wording.ts';
import { offers, useDataset } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';
import { ExportMenu } from './export-menu.tsx';
import { LearnerTable } from './learner-table.tsx';
import { RANKING, type RankingVariables } from './ranking-query.ts';
import type { Scoring } from './risk-over-time.tsx';
import { SearchBox } from './search-box.tsx';
import { WeekSlider } from './week-slider.tsx';

interface Filter {
  value: string;
  label: string;
  variables?: Partial<RankingVariables>;
}

const EVERYONE: Filter = { value: 'all', label: 'Everyone' };
const BY_RISK: Filter[] = [
  { value: 'risk', label: 'At risk', variables: { shortlist: { threshold: 0.5 } } },
  { value: 'new', label: 'Newly at risk', variables: { newlyAtRisk: { sincePrevious: true } } },
  { value: 'top', label: 'Top 20', variables: { shortlist: { top: 20 } } },
];
const ISOLATED: Filter = { value: 'isolated', label: 'Without ties', variables: { isolated: true } };
const FOLLOW_UPS: Filter[] = [
  { value: 'any', label: 'Any follow-up' },
  {
    value: 'open',
    label: 'Not yet followed up',
    variables: { followUp: { contacted: false, flaggedWrong: false } },
  },
  { value: 'contacted', label: 'Contacted', variables: { followUp: { contacted: true } } },
  { value: 'wrong', label: 'Flag marked wrong', variables: { followUp: { flaggedWrong: true } } },
];

export function Ranking({
  course,
  scoring,
}: {
  course: CourseRisks & { tieLayers: string[] };
  scoring: Scoring | undefined;
}) {
  const { name, currentModel } = useDataset();
  const { text, change } = useAddress();
  const groups = [
    EVERYONE,
    ...(scoring?.risks ? BY_RISK : []),
    ...(course.tieLayers.length > 0 ? [ISOLATED] : []),
  ];
  const filters = [
    { parameter: 'show', label: 'Who is listed', choices: groups },
    { parameter: 'followUp', label: 'Follow-up', choices: FOLLOW_UPS },
  ].map((filter) => ({
    ...filter,
    chosen: filter.choices.find(({ value }) => value === text(filter.parameter)) ?? filter.choices[0],
  }));
  const variables: RankingVariables = {
    dataset: name,
    course: course.key,
    day: scoring?.day,
    search: text('search'),
    withReasons: offers(currentModel, 'REASONS'),
    ...filters[0].chosen.variables,
    ...filters[1].chosen.variables,
  };
  const query = usePanelQuery(RANKING, variables);
  const list = query.data?.dataset?.course?.enrollments;
  const precision = list?.shortlist?.precision;

  const hint = [
    list && `${countOf(list.totalCount, 'learner')}.`,
    precision &&
      `If the risks are calibrated, ${percent(precision.expected)} of them (${percent(precision.low)} to ${percent(precision.high)}) will end badly.`,
    scoring?.risks && 'A reason is what moves the model, and no proven cause.',
  ];
  const controls = (
    <Group gap="xs" style={{ rowGap: 14 }}>
      <SearchBox />
      {filters.map(({ parameter, label, choices, chosen }) => (
        <Select
          key={parameter}
          aria-label={label}
          w={parameter === 'show' ? 150 : 190}
          value={chosen.value}
          data={choices.map((choice) => ({ value: choice.value, label: choice.label }))}
          onChange={(value) => change({ [parameter]: value })}
        />
      ))}
      <Box flex="1 1 380px" pl={{ md: 'lg' }}>
        <WeekSlider scorings={course.scorings} chosen={scoring} />
      </Box>
    </Group>
  );
  return (
    <Panel
      title={scoring?.risks ? 'Learners by risk' : 'Learners'}
      hint={hint.filter(Boolean).join(' ')}
      query={query}
      controls={controls}
      height={480}
      actions={scoring && <ExportMenu variables={variables} />}
    >
      {() =>
        list?.totalCount ? (
          <Stack gap="xs">
            <LearnerTable
              list={list}
              query={query}
              day={scoring === course.scorings.at(-1) ? null : scoring?.day}
            />
            <ModelNote />
          </Stack>
        ) : (
          <Notice title="Nobody matches">Clear the search, or choose other filters or another week.</Notice>
        )
      }
    </Panel>
  );
}
