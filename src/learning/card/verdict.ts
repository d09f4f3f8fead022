import type { Baseline, BaselineName, Verdict } from '../../domain/model-card.ts';
import { pValue, shareEstimate, standardError, type Statistic } from '../../numeric/clustered.ts';
import { negated, withInterval } from './figures.ts';
import { FEWEST_ON_A_SIDE } from './scores.ts';

export const BASELINE_TITLES: Record<BaselineName, string> = {
  MAJORITY: 'the majority class',
  IDLE: 'the rule "7 days idle"',
  LOGISTIC: 'logistic regression',
};

/** Stricter than the intervals: to trust a useless model costs more than to doubt a weak one. */
const LUCK = 0.01;

export function verdictOf(listAuc: Statistic | null, baselines: Baseline[]): Verdict {
  if (!listAuc || listAuc.size < FEWEST_ON_A_SIDE) {
    return {
      skill: 'TOO_FEW_TO_TELL',
      text: `The test learners are too few to tell, so take the model to be no better than chance. It needs ${FEWEST_ON_A_SIDE} with each outcome.`,
    };
  }
  const figure = `its list AUC is ${withInterval(shareEstimate(listAuc))}, where guessing gives 0.5`;
  const lead = listAuc.value - 0.5;
  if (lead <= 0 || pValue(lead, standardError(listAuc), listAuc.size) > LUCK)
    return {
      skill: 'NO_BETTER_THAN_CHANCE',
      text: `The model is no better than chance, as far as its test can show: ${figure}.`,
    };
  const standings = baselines.flatMap(({ name, listAucGain: gain }) => {
    if (name === 'MAJORITY' || !gain) return [];
    if (gain.low > 0) return `beats ${BASELINE_TITLES[name]} by ${withInterval(gain)}`;
    if (gain.high < 0) return `trails ${BASELINE_TITLES[name]} by ${withInterval(negated(gain))}`;
    return `cannot be told apart from ${BASELINE_TITLES[name]}`;
  });
  const against = standings.length > 0 ? ` It ${standings.join(', and ')}.` : '';
  return { skill: 'BETTER_THAN_CHANCE', text: `The model does better than chance: ${figure}.${against}` };
}
