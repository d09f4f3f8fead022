import { spreadWeeks } from '../experiment-request.ts';
import {
  type DataFacts,
  hasOuladRuns,
  middleDay,
  networks,
  NO_FACTS,
  type Paper,
  type Recipe,
} from './paper.ts';

/** The paper's accuracies. It gives APP-GS as a loss of 1.07 and 1.32 points. */
const TASKS = [
  {
    name: 'fail',
    title: 'Pass against Fail',
    question: { target: 'FAIL', settings: {} },
    accuracy: { whole: 0.8322, noDictionary: 0.8215, noGraph: 0.8111, early: '81.65%' },
  },
  {
    name: 'withdrawn',
    title: "Pass against Withdrawn, by the paper's protocol",
    question: { target: 'DROPOUT', settings: { protocol: 'paper' } },
    accuracy: { whole: 0.7706, noDictionary: 0.7574, noGraph: 0.7421, early: '71.13%' },
  },
] as const;

const BASELINES = networks('MLP', 'CNN_LSTM', 'GRU', 'LOGISTIC');

export const appTgn: Paper = {
  architecture: 'APP_TGN',
  needs: 'finished courses with events and outcomes, such as OULAD',
  provenance:
    "The paper's figures are from OULAD's FFF-2013B and FFF-2013J. Those for the withdrawn lean on a leak: they count learners who had already left.",
  usualData: { ...NO_FACTS, courses: ['FFF-2013B', 'FFF-2013J'], days: 254 },
  recipes: (facts) => (facts.days === null ? [] : recipesFor(facts, facts.days)),
};

function recipesFor(facts: DataFacts, days: number): Recipe[] {
  const isOulad = hasOuladRuns(facts);
  const day = isOulad ? 140 : middleDay(days);
  const weeks = isOulad ? [5, 10, 15, 20] : spreadWeeks(day, 4);
  const shared = {
    courses: isOulad ? 'FFF-2013*' : null,
    metric: 'ACCURACY',
    splitting: 'RANDOM',
    repeats: 5,
  } as const;

  const papers = TASKS.flatMap(({ name, title, question, accuracy }): Recipe[] => {
    const input = { ...shared, ...question, day };
    const whole = { 'app-tgn': { ACCURACY: accuracy.whole } };
    return [
      { name, title, input: { ...input, kind: 'COMPARE', variants: BASELINES }, published: whole },
      {
        name: `${name}-weeks`,
        title: `${title}, by week`,
        input: { ...input, kind: 'BY_WEEK', day: null, weeks },
        notes: [`The paper gives an early accuracy of ${accuracy.early}, and does not name the week.`],
      },
      {
        name: `${name}-ablations`,
        title: `${title}, without each part`,
        input: { ...input, kind: 'ABLATE' },
        published: {
          ...whole,
          'ablation=app-gs': { ACCURACY: accuracy.noDictionary },
          'ablation=app-gru': { ACCURACY: accuracy.noGraph },
        },
      },
      {
        name: `${name}-types`,
        title: `${title}, without each activity type`,
        input: { ...input, kind: 'OMIT', mostInputs: 7 },
        published: whole,
        notes: ['In the paper, quiz and forumng matter most.'],
      },
      { name: `${name}-size`, title: `${title}, by training size`, input: { ...input, kind: 'BY_SIZE' } },
      {
        name: `${name}-window`,
        title: `${title}, by window`,
        input: { ...input, kind: 'SWEEP', vary: [{ setting: 'window', values: [3, 6, 9, 12] }] },
        notes: ['In the paper, 6 days is best.'],
      },
      {
        name: `${name}-dictionary`,
        title: `${title}, by the size of the dictionary`,
        input: {
          ...input,
          kind: 'SWEEP',
          vary: [{ setting: 'dictionarySize', values: [100, 300, 500, 700] }],
          variants: [{ settings: { ablation: 'app-ltl' } }],
        },
        notes: ['In the paper, 300 is best, and 500 for app-ltl.'],
      },
    ];
  });
  return [
    ...papers,
    {
      name: 'still-enrolled',
      title: 'Pass against Withdrawn, among those still enrolled',
      input: { ...shared, kind: 'COMPARE', target: 'DROPOUT', day, metric: 'AUC', variants: BASELINES },
      notes: ["This is the paper's second task without its leak. The paper has no such figure."],
    },
  ];
}
