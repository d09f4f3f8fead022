import { Drawer } from '@mantine/core';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { Notice } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { countOf } from '../parts/wording.ts';
import { useDataset } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';
import { LearnerTable } from './learner-table.tsx';
import { RANKING } from './ranking-query.ts';
import type { Cell } from './tiers-query.ts';

/** The learners of the transition's cell that the address names, if it names one. */
export function CellLearners({ course }: { course: string }) {
  const { text, integer, change } = useAddress();
  const [fromStage, toStage, from, to] = [integer('fromStage'), integer('toStage'), text('from'), text('to')];
  const cell = fromStage && toStage && from && to ? { fromStage, toStage, from, to } : null;
  return (
    <Drawer
      position="right"
      size={720}
      opened={cell !== null}
      title={cell && `From stage ${cell.fromStage} to stage ${cell.toStage}`}
      onClose={() => change({ fromStage: null, toStage: null, from: null, to: null })}
    >
      {cell && <List course={course} cell={cell} />}
    </Drawer>
  );
}

function List({ course, cell }: { course: string; cell: Cell }) {
  const query = usePanelQuery(RANKING, {
    dataset: useDataset().name,
    course,
    transition: cell,
    withReasons: false,
  });
  const list = query.data?.dataset?.course?.enrollments;
  return (
    <Panel
      title={`${cell.from} → ${cell.to}`}
      hint={list && `${countOf(list.totalCount, 'learner')}, by their latest risk.`}
      query={query}
    >
      {() =>
        list?.totalCount ? (
          <LearnerTable list={list} query={query} />
        ) : (
          <Notice title="Nobody moved that way">Choose another cell.</Notice>
        )
      }
    </Panel>
  );
}
