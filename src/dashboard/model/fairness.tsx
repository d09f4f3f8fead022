import { Select, SimpleGrid, Stack, Text } from '@mantine/core';
import { IntervalChart } from '../charts/interval.tsx';
import { Cautions } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { WithheldNote } from '../parts/withheld.tsx';
import { count, percent } from '../parts/wording.ts';
import { useAddress } from '../shell/address.ts';
import type { CardPart } from './query.ts';

const RATES = {
  missed: 'Missed, of those who ended badly',
  falseAlarms: 'Flagged, of those who ended well',
  wrong: 'Labelled wrongly',
} as const;

export function Fairness({
  query,
  model: {
    adverseClasses,
    card: { fairness },
  },
}: CardPart) {
  const { choice, change } = useAddress();
  const attributes = [...new Set(fairness.groups.map(({ attribute }) => attribute))];
  const attribute = choice('attribute', attributes);
  const groups = fairness.groups.filter((group) => group.attribute === attribute);
  const rates = adverseClasses.length > 0 ? (['missed', 'falseAlarms'] as const) : (['wrong'] as const);
  const most = Math.max(0.1, ...groups.flatMap((group) => rates.map((rate) => group[rate]?.high ?? 0)));
  return (
    <Panel
      title="Fairness"
      hint="The test’s errors by protected group, with 95% intervals and each group’s size."
      query={query}
      actions={
        attributes.length > 1 && (
          <Select
            size="xs"
            w={170}
            aria-label="Attribute"
            data={attributes}
            value={attribute}
            onChange={(value) => change({ attribute: value })}
          />
        )
      }
    >
      {() => (
        <Stack gap="sm">
          <Text>{fairness.summary}</Text>
          <Cautions lines={fairness.findings.map(({ text }) => text)} />
          {groups.length > 0 && (
            <SimpleGrid cols={{ base: 1, md: rates.length }} spacing="xl">
              {rates.map((rate) => {
                const rows = groups.map(({ group, learners, withheld, [rate]: estimate }) => ({
                  name: learners === null ? group : `${group} (${count(learners)})`,
                  estimate,
                  lack: withheld ? 'withheld' : 'too few to tell',
                }));
                return (
                  <div key={rate}>
                    <Text size="xs" fw={600} mb={4}>
                      {RATES[rate]}, by {attribute}
                    </Text>
                    <IntervalChart
                      rows={rows}
                      format={percent}
                      x={{ domain: [0, most], tickFormat: '.0%', ticks: 5 }}
                      label={RATES[rate]}
                    />
                  </div>
                );
              })}
            </SimpleGrid>
          )}
          <WithheldNote among={groups} />
        </Stack>
      )}
    </Panel>
  );
}
