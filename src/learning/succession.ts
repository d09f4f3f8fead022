// Whether a model is good enough to replace the current one. The current one may since have been refitted on the
// newcomer's test set, so neither is ever run here: only what each predicted in its own test is compared.
import { groupBy } from '../domain/group-by.ts';
import type { Model, NewModel } from '../domain/model.ts';
import type { Estimate, ModelDocuments, Ruling, Standing } from '../domain/model-card.ts';
import { countOf, listOf } from '../domain/wording.ts';
import { difference, differenceEstimate, Sample } from '../numeric/clustered.ts';
import { formatScore, withInterval } from './card/figures.ts';
import { FEWEST_ON_A_SIDE, listAucOf } from './card/scores.ts';
import { rowsOf } from './card/test-record.ts';

export interface Contender extends Pick<ModelDocuments, 'card' | 'test'> {
  model: NewModel;
}

/** A model of newer data knows of courses that the test does not ask about, which is worth this much list AUC. */
const NEWER_DATA_ALLOWANCE = 0.01;

type Finding = Omit<Ruling, 'against'>;

export function rule(newcomer: Contender, holder: Contender): Ruling {
  return { against: holder.model.id, ...compare(newcomer, holder) };
}

function compare(newcomer: Contender, holder: Contender): Finding {
  const [own, current] = [newcomer.model, holder.model];
  const hasSkill = ({ verdict }: NewModel) => verdict.skill === 'BETTER_THAN_CHANCE';
  if (hasSkill(current) && !hasSkill(own))
    return {
      mayReplace: false,
      reason: `Its test does not show it to be better than chance, and that of ${current.id} does.`,
    };
  if (hasSkill(current) && own.day !== null && current.day === null)
    return {
      mayReplace: false,
      reason: `It is for day ${own.day} alone, and ${current.id} is for the whole course.`,
    };
  if (questionOf(own) !== questionOf(current))
    return {
      mayReplace: true,
      reason: `Its classes are not those of ${current.id}, so their tests cannot be compared.`,
    };

  const isNewer = own.datasetRevision > current.datasetRevision;
  const judge = (gain: Estimate, evidence: string): Finding => {
    const allowance = isNewer ? NEWER_DATA_ALLOWANCE : 0;
    const isWorse = gain.high < 0 && gain.value < -allowance;
    const finding = isWorse
      ? 'is worse than'
      : gain.high < 0
        ? 'has seen newer data, and is only slightly worse than'
        : gain.low > 0
          ? 'is better than'
          : 'is no worse, beyond chance, than';
    return {
      mayReplace: !isWorse,
      reason: `It ${finding} ${current.id}: ${evidence}, a difference of ${withInterval(gain)}.`,
    };
  };
  const paired = pairedGain(newcomer, holder);
  if (paired) return judge(paired.gain, paired.evidence);
  if (isNewer)
    return {
      mayReplace: true,
      reason: `It has seen newer data than ${current.id}, and their tests have too little in common to be compared.`,
    };
  if (own.datasetRevision < current.datasetRevision && hasSkill(current))
    return {
      mayReplace: false,
      reason: `It has seen older data than ${current.id}, and their tests have too little in common to be compared.`,
    };

  // Some days and courses are easier than others, but they are so for logistic regression too.
  const [lead, currentLead] = [newcomer, holder].map(leadOverRegression);
  if (!lead || !currentLead || !hasSkill(current))
    return {
      mayReplace: true,
      reason: `Its test has too little in common with that of ${current.id} to show that it is worse.`,
    };
  const value = lead.value - currentLead.value;
  const margin = Math.hypot(lead.high - lead.value, currentLead.high - currentLead.value);
  return judge(
    { value, low: value - margin, high: value + margin },
    `each on its own test, their list AUCs lead logistic regression by ${formatScore(lead.value)} and ${formatScore(currentLead.value)}`,
  );
}

function questionOf({ classes, adverseCount, cuts, target, settings }: NewModel): string {
  return JSON.stringify([classes, adverseCount, cuts, target === 'INACTIVITY' && settings.horizon]);
}

function leadOverRegression({ card }: Contender): Estimate | null {
  return card.comparison.baselines.find(({ name }) => name === 'LOGISTIC')?.listAucGain ?? null;
}

/** On the predictions that both tests hold. Null where those are few, or only the days that happen to coincide. */
function pairedGain(newcomer: Contender, holder: Contender): { gain: Estimate; evidence: string } | null {
  const [own, theirs] = [newcomer, holder].map(({ test, model }) => rowsOf(test, model));
  const byLearner = groupBy(theirs, ({ learner }) => learner);
  const pairs = own.flatMap((row) => {
    const twin = byLearner
      .get(row.learner)
      ?.find(({ course, day }) => day === row.day && course === row.course);
    // An outcome may have been corrected in between, and both must answer to the same one.
    return twin ? [[row, { ...twin, label: row.label }]] : [];
  });
  const isCoincidence =
    newcomer.model.stageCount !== holder.model.stageCount &&
    2 * pairs.length < Math.min(own.length, theirs.length);
  const samples = [0, 1].map((side) => new Sample(pairs.map((pair) => pair[side])));
  const [first, second] = samples.map((sample) => listAucOf(sample, newcomer.model));
  if (isCoincidence || !first || !second || first.size < FEWEST_ON_A_SIDE) return null;
  return {
    gain: differenceEstimate(difference(first, second)),
    evidence: `on the ${countOf(samples[0].learners, 'learner')} in both tests, its list AUC is ${formatScore(first.value)} against ${formatScore(second.value)}`,
  };
}

/** Why a model is current, or what keeps it from being so. */
export function describeStanding(
  { id, leak }: Model,
  { current, currentBecause, ruling, unscored, isNewer }: Standing,
): string {
  if (leak) return 'It never becomes current, because its protocol leaks.';
  if (current === id) return `It is the current model. ${currentBecause}`;
  if (!isNewer) return `It is not current: ${current} is newer.`;
  if (!ruling) return `It is not current. When it next scores, it is compared with ${current}.`;
  if (!ruling.mayReplace) return `It does not become current. ${ruling.reason}`;
  if (unscored.length === 0) return `It is not current: ${current} was chosen on request.`;
  const courses = unscored.filter(Boolean);
  return `It becomes current once it has scored ${courses.length > 0 ? listOf(courses, 6) : 'the dataset'}. ${ruling.reason}`;
}
