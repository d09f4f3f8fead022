// How the risks of a course moved between two scorings.
import { mean, median } from '../numeric/statistics.ts';

/** At this risk an adverse outcome is as likely as not. */
export const DEFAULT_THRESHOLD = 0.5;

/** By learner. */
export type Risks = Map<string, number>;

export interface RiskSummary {
  mean: number;
  median: number;
  atRisk: number;
  /** These are null without an earlier scoring. */
  earlierAtRisk: number | null;
  newlyAtRisk: number | null;
  noLongerAtRisk: number | null;
}

/** Those at or above the threshold now, who were below it before or had no prediction. */
export function newlyAtRisk(now: Risks, before: Risks, threshold: number): string[] {
  return [...now]
    .filter(([learner, risk]) => risk >= threshold && (before.get(learner) ?? -1) < threshold)
    .map(([learner]) => learner);
}

/** Null where nobody has a risk. */
export function summarizeRisks(now: Risks, before: Risks | null, threshold: number): RiskSummary | null {
  if (now.size === 0) return null;
  const risks = [...now.values()];
  return {
    mean: mean(risks),
    median: median(risks),
    atRisk: risks.filter((risk) => risk >= threshold).length,
    earlierAtRisk: before && [...before.values()].filter((risk) => risk >= threshold).length,
    newlyAtRisk: before && newlyAtRisk(now, before, threshold).length,
    // Someone who has left has no risk now, and has not recovered.
    noLongerAtRisk:
      before && newlyAtRisk(before, now, threshold).filter((learner) => now.has(learner)).length,
  };
}
