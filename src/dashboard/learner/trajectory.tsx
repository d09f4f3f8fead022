import { Group, Progress, SimpleGrid, Stack, Text } from '@mantine/core';
import type { PanelQuery } from '../api/use-panel-query.ts';
import { classColors, LEFT } from '../charts/colors.ts';
import { Dot, Legend } from '../charts/legend.tsx';
import { ModelNote, TierCaution } from '../parts/model-note.tsx';
import { Panel } from '../parts/panel.tsx';
import { chance } from '../parts/wording.ts';
import { useDataset } from '../session/session.ts';
import type { Enrollment } from './query.ts';

export function Trajectory({
  query,
  stages,
}: {
  query: PanelQuery<unknown>;
  stages: Enrollment['trajectory'];
}) {
  const model = useDataset().stagedModel;
  if (!model) return null;
  const colorOf = classColors(model);
  const reached = stages[stages.length - 1].number;
  const toCome = Array.from({ length: (model.stageCount ?? 0) - reached }, (_, later) => reached + 1 + later);
  return (
    <Panel
      title="Tier by stage"
      hint="The tier predicted at the end of each stage. The bar shows how likely each tier was."
      query={query}
    >
      {() => (
        <Stack gap="xs">
          <TierCaution isStale={stages.some(({ prediction }) => prediction?.stale)} />
          <SimpleGrid component="ol" cols={{ base: 2, sm: Math.min(5, model.stageCount ?? 1) }} m={0} p={0}>
            {stages.map(({ number, day, left, prediction }) => {
              const label = left ? LEFT : (prediction?.label ?? 'Not scored');
              const own = prediction?.probabilities.find((each) => each.label === label);
              return (
                <Stack component="li" key={number} className="course-card" gap={6}>
                  <Text size="xs" c="dimmed">
                    Stage {number} · day {day}
                  </Text>
                  <Group gap={8} wrap="nowrap">
                    <Dot color={colorOf(label)} />
                    <Text fw={600} size="md" truncate>
                      {label}
                    </Text>
                    {own && (
                      <Text c="dimmed" ml="auto">
                        {chance(own.probability)}
                      </Text>
                    )}
                  </Group>
                  <Progress.Root size={8} aria-hidden>
                    {prediction?.probabilities.map((each) => (
                      <Progress.Section
                        key={each.label}
                        value={100 * each.probability}
                        color={colorOf(each.label)}
                        title={`${each.label}: ${chance(each.probability)}`}
                        withAria={false}
                      />
                    ))}
                  </Progress.Root>
                </Stack>
              );
            })}
            {toCome.map((number) => (
              <Stack
                component="li"
                key={number}
                className="course-card"
                gap={6}
                style={{ borderStyle: 'dashed' }}
              >
                <Text size="xs" c="dimmed">
                  Stage {number}
                </Text>
                <Text c="dimmed">Not scored yet</Text>
              </Stack>
            ))}
          </SimpleGrid>
          <Legend items={model.classes.map((label) => ({ label, color: colorOf(label) }))} />
          <ModelNote of="stagedModel" />
        </Stack>
      )}
    </Panel>
  );
}
