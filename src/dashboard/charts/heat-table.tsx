import { Text, UnstyledButton, VisuallyHidden } from '@mantine/core';
import type { CSSProperties } from 'react';
import { count, percent } from '../parts/wording.ts';

export interface HeatCell {
  from: string;
  to: string;
  /** Null where it is withheld. */
  learners: number | null;
  /** Of its row. */
  share: number | null;
}

interface Props {
  caption: string;
  cells: HeatCell[];
  cellHeight?: number;
  onChoose?: (cell: HeatCell) => void;
}

/** A heatmap as a real table, so that a keyboard and a screen reader reach every cell. */
export function HeatTable({ caption, cells, cellHeight = 46, onChoose }: Props) {
  const [rows, columns] = (['from', 'to'] as const).map((side) => [
    ...new Set(cells.map((cell) => cell[side])),
  ]);
  return (
    <table className="heat-table" style={{ '--cell-height': `${cellHeight}px` } as CSSProperties}>
      <Text component="caption" size="xs" fw={600} ta="left" mb={4}>
        {caption}
      </Text>
      <thead>
        <tr>
          <td width={76} />
          {columns.map((to) => (
            <th key={to} scope="col" title={to}>
              {to}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((from) => (
          <tr key={from}>
            <th scope="row" title={from} style={{ textAlign: 'left' }}>
              {from}
            </th>
            {cells
              .filter((cell) => cell.from === from)
              .map((cell) => (
                <td key={cell.to}>
                  <Cell cell={cell} onChoose={onChoose} />
                </td>
              ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Cell({ cell, onChoose }: Pick<Props, 'onChoose'> & { cell: HeatCell }) {
  const { from, to, learners, share } = cell;
  if (learners === null)
    return (
      <div className="heat-cell" data-withheld>
        <i>withheld</i>
      </div>
    );
  const style = { '--heat': share ?? 0 } as CSSProperties;
  const figures =
    learners === 0 ? (
      <Text size="xs" c="dimmed">
        0
      </Text>
    ) : (
      <>
        <b>{count(learners)}</b>
        {share !== null && percent(share)}
      </>
    );
  if (!onChoose || learners === 0)
    return (
      <div className="heat-cell" style={style}>
        {figures}
      </div>
    );
  return (
    <UnstyledButton
      className="heat-cell"
      style={style}

      onClick={() => onChoose(cell)}
    >
      <VisuallyHidden>{`${from} to ${to}: `}</VisuallyHidden>
      {figures}
    </UnstyledButton>
  );
}
