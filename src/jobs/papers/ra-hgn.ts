import { changes, networks, NO_FACTS, type Paper, type Recipe } from './paper.ts';

/** The paper's accuracy and macro-F1 on MOOCCubeX, by the share of the data that it trained on. */
const TASKS = [
  {
    name: 'gender',
    spellings: [/^(gender|sex)$/i],
    bySize: { 1: [0.7555, 0.6192], 0.7: [0.7449, 0.6087], 0.5: [0.7337, 0.5968], 0.3: [0.7214, 0.5821] },
    note: "The paper's 80.13% on MOOCCube cannot be reproduced: that release has no gender.",
  },
  {
    name: 'age',
    spellings: [/^age$/i, /^age[ _]?(band|group|range)$/i],
    bySize: { 1: [0.3296, 0.1701], 0.7: [0.3169, 0.1645], 0.5: [0.3123, 0.1612], 0.3: [0.3059, 0.1573] },
    note: 'The paper does not state its bands of age, so its figures are for other classes than these.',
  },
];

export const raHgn: Paper = {
  architecture: 'RA_HGN',
  needs: 'learners in several courses, some of whom declare a gender or an age, such as MOOCCubeX or OULAD',
  provenance:
    "The paper's figures are from all users of MOOCCubeX. They may lean on two leaks: its has-attribute edges can carry the label, and it scores its test set in every epoch.",
  usualData: { ...NO_FACTS, attributes: ['gender', 'age'] },

  recipes: ({ attributes }) =>
    TASKS.flatMap(({ name, spellings, bySize, note }): Recipe[] => {
      const attribute = spellings
        .flatMap((spelling) => attributes.filter((each) => spelling.test(each)))
        .at(0);
      if (attribute === undefined) return [];
      const input = { attribute, metric: 'MACRO_F1', splitting: 'RANDOM', repeats: 3 } as const;
      const figures = ([ACCURACY, MACRO_F1]: number[]) => ({ ACCURACY, MACRO_F1 });
      return [
        {
          name,
          title: `Completing ${name}`,
          input: { ...input, kind: 'COMPARE', variants: networks('MLP', 'LOGISTIC') },
          published: { 'ra-hgn': figures(bySize[1]) },
          notes: [note, 'The two baselines read a profile, and so not which courses a learner took.'],
        },
        {
          name: `${name}-size`,
          title: `Completing ${name}, by training size`,
          input: { ...input, kind: 'BY_SIZE', sizes: [0.3, 0.5, 0.7, 1] },
          published: Object.fromEntries(
            Object.entries(bySize).map(([size, scores]) => [`sample=${size}`, figures(scores)]),
          ),
        },
        {
          name: `${name}-ablations`,
          title: `Completing ${name}, without each part`,
          input: {
            ...input,
            kind: 'COMPARE',
            variants: changes({ layers: 1 }, { textGrams: 0 }, { excitation: false }),
          },
        },
        {
          name: `${name}-grid`,
          title: `Completing ${name}, with a grid of rate and heads`,
          input: {
            ...input,
            kind: 'GRID_SEARCH',
            vary: [
              { setting: 'learningRate', values: [0.002, 0.005, 0.01] },
              { setting: 'heads', values: [2, 4] },
            ],
          },
        },
      ];
    }),
};
