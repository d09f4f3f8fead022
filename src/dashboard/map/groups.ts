import type { ResultOf } from 'gql.tada';
import { graphql } from '../api/graphql.ts';
import { classColors, GRAY, RISK_BANDS, riskBand, type Swatch, unorderedColor } from '../charts/colors.ts';
import type { ModelSummary } from '../session/session.ts';

export const COLUMNS = graphql(`
  fragment Columns on ProjectionColumns {
    x
    y
    learners
    courses
    risks
    tiers
    outcomes
  }
`);

export type Columns = ResultOf<typeof COLUMNS>;

export const COLORINGS = [
  { value: 'risk', label: 'Risk' },
  { value: 'tier', label: 'Tier' },
  { value: 'outcome', label: 'Outcome' },
] as const;

export type Coloring = (typeof COLORINGS)[number]['value'];

/** The points of one color. */
export interface PointGroup extends Swatch {
  /** Positions in the columns. */
  members: number[];
}

const UNKNOWN = { risk: 'No risk given', tier: 'No tier predicted', outcome: 'Not yet known' };
/** As many as there are colors to tell apart. */
const MOST_OUTCOMES = 7;

export function groupsOf(
  columns: Columns,
  coloring: Coloring,
  stagedModel: ModelSummary | null,
): PointGroup[] {
  const labels = {
    risk: () => columns.risks.map((risk) => (risk === null ? null : riskBand(risk).label)),
    tier: () => columns.tiers,
    outcome: () => columns.outcomes,
  }[coloring]();
  const members = new Map<string | null, number[]>();
  labels.forEach((label, position) => {
    if (!members.has(label)) members.set(label, []);
    members.get(label)?.push(position);
  });

  const bySize = [...members].sort(([, a], [, b]) => b.length - a.length).flatMap(([label]) => label ?? []);
  const swatches = coloring === 'risk' ? RISK_BANDS : classSwatches(bySize, stagedModel, coloring);
  const named = new Set(swatches.map(({ label }) => label));
  return [
    ...swatches.map((swatch) => ({ ...swatch, members: members.get(swatch.label) ?? [] })),
    {
      label: 'Others',
      color: '#6b5b4d',
      members: bySize.flatMap((label) => (named.has(label) ? [] : (members.get(label) ?? []))),
    },
    { label: UNKNOWN[coloring], color: GRAY, members: members.get(null) ?? [] },
  ].filter((group) => group.members.length > 0);
}

/** Outcomes that are a model's classes keep the colors and the order that they have everywhere else. */
function classSwatches(labels: string[], model: ModelSummary | null, coloring: Coloring): Swatch[] {
  if (!model || (coloring === 'outcome' && !labels.every((label) => model.classes.includes(label))))
    return labels
      .slice(0, MOST_OUTCOMES)
      .map((label, position) => ({ label, color: unorderedColor(position) }));
  const colorOf = classColors(model);
  return [...new Set([...model.classes, ...labels])].map((label) => ({ label, color: colorOf(label) }));
}
