import { dayOrNull } from '../../domain/days.ts';
import { METRICS } from '../../domain/experiment.ts';
import type { Estimate } from '../../domain/model-card.ts';
import type { Classes } from '../../domain/scoring.ts';
import {
  difference,
  differenceEstimate,
  pValue,
  standardError,
  type Statistic,
} from '../../numeric/clustered.ts';
import { holm } from '../../numeric/paired-tests.ts';
import { score, type TestRow } from '../card/scores.ts';
import { measure } from '../metrics.ts';
import type { Matched } from './matching.ts';

export interface ComparedMetric {
  metric: string;
  title: string;
  file: number | null;
  model: number | null;
  /** The file's less the model's. Null for a metric without a paired test. */
  difference: Estimate | null;
  p: number | null;
  /** After Holm's correction for the other tests. */
  adjustedP: number | null;
}

export interface Comparison {
  predictions: number;
  learners: number;
  days: number[];
  metrics: ComparedMetric[];
  warnings: string[];
}

const { AUC, ...OTHERS } = METRICS;
const COMPARED = [AUC, { field: 'listAuc', title: 'list AUC' } as const, ...Object.values(OTHERS)];

/** One test set has no folds to differ over, so the test is the card's: paired, with each learner as one unit. */
export function compareOnTest({ own, theirs, warnings }: Matched, model: Classes): Comparison {
  const [file, ours] = [sideOf(theirs, model), sideOf(own, model)];
  const rows = COMPARED.map(({ field, title }) => {
    const [first, second] = [file.statistics[field], ours.statistics[field]];
    const gap = first && second && difference(first, second);
    return {
      metric: field,
      title,
      file: file.values[field],
      model: ours.values[field],
      difference: gap ? differenceEstimate(gap) : null,
      p: gap ? pValue(gap.value, standardError(gap), gap.size) : null,
    };
  });
  const adjusted = holm(rows.map(({ p }) => p));
  return {
    predictions: own.length,
    learners: ours.learners,
    days: [...new Set(own.flatMap(({ day }) => dayOrNull(day) ?? []))].sort((a, b) => a - b),
    metrics: rows.map((row, index) => ({ ...row, adjustedP: adjusted[index] })),
    warnings,
  };
}

function sideOf(rows: TestRow[], model: Classes) {
  const { scores, ...paired } = score(rows, model);
  const statistics: Partial<Record<string, Statistic | null>> = paired;
  return {
    statistics,
    learners: scores.learners,
    values: { ...measure(rows, model), listAuc: paired.listAuc?.value ?? null },
  };
}
