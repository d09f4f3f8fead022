import { HeatTable } from '../charts/heat-table.tsx';
import { Panel } from '../parts/panel.tsx';
import type { CardPart } from './query.ts';

export function Confusion({ query, model: { classes, card } }: CardPart) {
  const cells = (card.confusion ?? []).flatMap((row, actual) => {
    const total = row.reduce((sum, each) => sum + each, 0);
    return row.map((learners, label) => ({
      from: classes[actual],
      to: classes[label],
      learners,
      share: total === 0 ? null : learners / total,
    }));
  });
  return (
    <Panel
      title="Confusion matrix"
      hint="It counts predictions: a learner has one for each week or stage tested."
      query={query}
    >
      {() => (
        <HeatTable
          caption="What happened (rows) and what was predicted (columns)"
          cells={cells}
          cellHeight={Math.max(46, 200 / classes.length)}
        />
      )}
    </Panel>
  );
}
