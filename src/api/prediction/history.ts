// A scoring beside the earlier ones of its model and course.
import {
  DEFAULT_THRESHOLD,
  type Risks,
  type RiskSummary,
  summarizeRisks,
} from '../../analytics/risk-change.ts';
import { requireShare } from '../../analytics/shortlist.ts';
import { dateOfDay } from '../../domain/calendar.ts';
import { NO_DAY } from '../../domain/days.ts';
import { UserError } from '../../domain/errors.ts';
import { riskAt, type ScoringHeader } from '../../domain/scoring.ts';
import type { Loaders } from '../loaders.ts';
import { predictionIn, scoringsOf, type ServedPrediction, type ViewedScoring, viewOf } from './lookup.ts';

export async function dateOf(load: Loaders, { dataset, course, day }: ScoringHeader): Promise<string | null> {
  const found = await load.course({ dataset, course });
  return found && dateOfDay(found, day);
}

/** Empty where the model has no risk. */
export async function risksIn(load: Loaders, scoring: ScoringHeader): Promise<Risks> {
  const [{ learners, probabilities }, model] = await Promise.all([
    load.predictions(scoring.id),
    load.knownModel(scoring.model),
  ]);
  const risks: Risks = new Map();
  learners.forEach((learner, row) => {
    const risk = riskAt(probabilities, row, model);
    if (risk !== null) risks.set(learner, risk);
  });
  return risks;
}

export async function previousPrediction(
  load: Loaders,
  { scoring, learner }: ServedPrediction,
  daysBefore?: number | null,
): Promise<ServedPrediction | null> {
  const earlier = await scoringBefore(load, scoring, daysBefore);
  return earlier && predictionIn(load, earlier, learner);
}

export async function changeOf(
  load: Loaders,
  prediction: ServedPrediction,
  daysBefore?: number | null,
): Promise<number | null> {
  const previous = await previousPrediction(load, prediction, daysBefore);
  return prediction.risk === null || previous?.risk == null ? null : prediction.risk - previous.risk;
}

export async function riskSummaryOf(
  load: Loaders,
  scoring: ViewedScoring,
  threshold: number | null,
): Promise<RiskSummary | null> {
  const least = requireShare('threshold', threshold ?? DEFAULT_THRESHOLD);
  const earlier = await scoringBefore(load, scoring);
  const summarize = async () => {
    const [now, before] = await Promise.all([risksIn(load, scoring), earlier && risksIn(load, earlier)]);
    return { summary: summarizeRisks(now, before, least) };
  };
  return (
    await load.ofDataset(scoring.dataset, ['risks', scoring.id, earlier?.id, least], summarize, () => 2)
  ).summary;
}

/** The latest that lies `daysBefore` days or more before it. */
async function scoringBefore(
  load: Loaders,
  scoring: ViewedScoring,
  daysBefore?: number | null,
): Promise<ViewedScoring | null> {
  const gap = daysBefore ?? 1;
  if (gap < 1) throw new UserError('BAD_USER_INPUT', `\`daysBefore\` must be at least 1, and is ${gap}.`);
  if (scoring.day === NO_DAY) return null;
  const view = scoring.view ?? (await viewOf(load, scoring.dataset, scoring.model));
  return (await scoringsOf(load, view, scoring)).findLast(({ day }) => day <= scoring.day - gap) ?? null;
}
