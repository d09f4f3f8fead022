// A course's shares and transitions are each other's totals, so their small cells are withheld together.
import { type Flow, flowsToWithhold, isSmall } from './small-cells.ts';
import { type ClassShare, LEFT, type TransitionCell } from './transitions.ts';

export interface StageTables<Share = ClassShare, Cell = TransitionCell> {
  /** One for each stage. */
  shares: Share[][];
  /** From each stage to the next. */
  transitions: Cell[][];
}

type Guarded<Cell> = Omit<Cell, 'learners' | 'share'> & {
  learners: number | null;
  share: number | null;
  withheld?: true;
};

export type GuardedTables = StageTables<Guarded<ClassShare>, Guarded<TransitionCell>>;

const WITHHELD = { learners: null, share: null, withheld: true } as const;

export function withholdSmallCells({ shares, transitions }: StageTables): GuardedTables {
  const entry = (stage: number, label: string) => (stage === 0 ? 'start' : `into ${stage} ${label}`);
  const exit = (stage: number, label: string) =>
    stage === shares.length - 1 ? 'end' : `from ${stage} ${label}`;
  // Every model has the same numbers who left. So those are withheld in all or in none, and cover nothing by chance.
  const left = shares.map((cells) => cells.find(({ label }) => label === LEFT)?.learners ?? 0);
  const fewLeft = left.some((count, stage) => isSmall(count - (stage > 0 ? left[stage - 1] : 0)));
  const flows: (Flow & { cell: object })[] = [
    ...shares.flatMap((cells, stage) =>
      cells
        .filter(({ label, learners }) => label !== LEFT || (fewLeft && learners > 0))
        .map((cell) => ({
          cell,
          from: entry(stage, cell.label),
          to: exit(stage, cell.label),
          count: cell.learners,
          isSecret: cell.label === LEFT,
        })),
    ),
    ...transitions.flatMap((cells, stage) =>
      cells
        // A zero that everyone knows covers nothing: nobody comes back.
        .filter(({ from, to, learners }) => from !== LEFT || to === LEFT || learners > 0)
        .map((cell) => ({
          cell,
          from: exit(stage, cell.from),
          to: entry(stage + 1, cell.to),
          count: cell.learners,
        })),
    ),
  ];
  const positions = flowsToWithhold(flows);
  if (!positions) return withholdAll({ shares, transitions });

  const withheld = new Set([...positions].map((position) => flows[position].cell));
  return {
    shares: shares.map((cells) =>
      cells.map((cell) => (withheld.has(cell) ? { ...cell, ...WITHHELD } : cell)),
    ),
    transitions: transitions.map((cells, stage) =>
      cells.map((cell) => {
        if (withheld.has(cell)) return { ...cell, ...WITHHELD };
        // A count beside its share gives the row's total away.
        const isTotalWithheld = shares[stage].some((row) => row.label === cell.from && withheld.has(row));
        return isTotalWithheld ? { ...cell, share: null } : cell;
      }),
    ),
  };
}

/** With every row, since a missing one would say that its class is empty. */
function withholdAll({ shares, transitions }: StageTables): GuardedTables {
  const labels = shares[0].map(({ label }) => label);
  return {
    shares: shares.map(() => labels.map((label) => ({ label, ...WITHHELD }))),
    transitions: transitions.map(() =>
      labels.flatMap((from) => labels.map((to) => ({ from, to, ...WITHHELD }))),
    ),
  };
}
