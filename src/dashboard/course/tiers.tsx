import { Grid, SimpleGrid, Stack } from '@mantine/core';
import { useMemo } from 'react';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { classColors } from '../charts/colors.ts';
import { HeatTable } from '../charts/heat-table.tsx';
import { ModelNote, NeedsModel, TierCaution } from '../parts/model-note.tsx';
import { Notice } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { WithheldNote } from '../parts/withheld.tsx';
import { networkName, targetName } from '../parts/wording.ts';
import { useDataset, useMay } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';
import { CellLearners } from './cell-learners.tsx';
import { Flow } from './flow.tsx';
import { TierShares } from './tier-shares.tsx';
import { type Cell, TIERS } from './tiers-query.ts';

export default function Tiers({ course }: { course: string }) {
  const { name, stagedModel: model } = useDataset();
  const { change } = useAddress();
  const seesLearners = useMay('LEARNERS');
  const query = usePanelQuery(TIERS, { dataset: name, course, model: model?.id });
  const colorOf = useMemo(() => model && classColors(model), [model]);
  const { scorings, stages, stageTransitions: transitions } = query.data?.dataset?.course ?? {};
  const choose = seesLearners ? (cell: Cell) => change({ ...cell }) : undefined;

  if (!model || !colorOf || !stages?.length || !transitions)
    return (
      <Panel title="Tiers by stage" query={query}>
        {() =>
          model ? (
            <NeedsModel
              title="No stage of this course is scored"
              task="score it once it has reached the end of its first stage"
            />
          ) : (
            <NeedsModel
              title="No model has stages yet"
              task="train a model for “Outcome” or “Tier”"
              train="OUTCOME"
            />
          )
        }
      </Panel>
    );
  const cells = transitions.flatMap((transition) => transition.cells);
  const isStale = scorings?.some(({ day, stale }) => stale && stages.some((stage) => stage.day === day));
  const tooEarly = (
    <Notice title="Only one stage is scored">
      Come back when the course has reached the end of the next.
    </Notice>
  );
  return (
    <Stack gap="md">
      <TierCaution isStale={isStale} />
      <Grid>
        <Grid.Col span={{ base: 12, md: 4 }} display="grid">
          <Panel
            title="Tiers by stage"
            hint={`“${targetName(model)}” as the ${networkName(model.architecture)} model predicted it.`}
            query={query}
          >
            {() => <TierShares stages={stages} colorOf={colorOf} />}
          </Panel>
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 8 }} display="grid">
          <Panel
            title="Flow between tiers"
            hint={`A band is as wide as the number of learners who moved that way.${choose ? ' Choose one to list them.' : ''}`}
            query={query}
          >
            {() =>
              transitions.length > 0 ? (
                <Flow stages={stages} transitions={transitions} colorOf={colorOf} onChoose={choose} />
              ) : (
                tooEarly
              )
            }
          </Panel>
        </Grid.Col>
        {transitions.length > 0 && (
          <Grid.Col span={12}>
            <Panel
              title="Transitions"
              hint={`From the tier of a row to that of a column, with the share of the row.${choose ? ' Choose a cell to list its learners.' : ''}`}
              query={query}
            >
              {() => (
                <>
                  <SimpleGrid
                    cols={{ base: 1, md: 2, lg: transitions.length % 3 === 0 ? 3 : 2 }}
                    spacing="xl"
                  >
                    {transitions.map(({ fromStage, toStage, cells: own }) => (
                      <HeatTable
                        key={fromStage}
                        caption={`Stage ${fromStage} to ${toStage}`}
                        cells={own}
                        onChoose={choose && (({ from, to }) => choose({ fromStage, toStage, from, to }))}
                      />
                    ))}
                  </SimpleGrid>
                  <WithheldNote among={cells} />
                </>
              )}
            </Panel>
          </Grid.Col>
        )}
      </Grid>
      <ModelNote of="stagedModel" />
      {seesLearners && <CellLearners course={course} />}
    </Stack>
  );
}
