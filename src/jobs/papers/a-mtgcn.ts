import { mapValues } from '../../domain/map-values.ts';
import { settings } from '../../models/a-mtgcn/settings.ts';
import { hasOuladRuns, middleDay, networks, NO_FACTS, type Paper, type Recipe } from './paper.ts';

/** Accuracy and F1, from Tables 3 and 4. */
const PUBLISHED = mapValues(
  {
    'a-mtgcn': [0.9253, 0.8783],
    mlp: [0.8425, 0.8194],
    gcn: [0.8548, 0.8298],
    gat: [0.8612, 0.8365],
    rgcn: [0.8851, 0.8312],
    'multi-view': [0.9026, 0.8617],
    'ablation=euc': [0.8798, 0.8469],
    'ablation=cos': [0.8869, 0.8557],
    'ablation=man': [0.8665, 0.8242],
    'ablation=euc+cos': [0.9057, 0.8687],
    'ablation=cos+man': [0.9012, 0.8654],
    'ablation=man+euc': [0.8969, 0.8601],
    'ablation=no-att': [0.9074, 0.862],
    'ablation=no-fusion': [0.8925, 0.8494],
  },
  ([ACCURACY, MACRO_F1]) => ({ ACCURACY, MACRO_F1 }),
);

const SWEEPS = { layers: [1, 2, 3, 4], width: [32, 64, 128, 256], threshold: [0.5, 0.6, 0.7, 0.8, 0.9] };

export const aMtgcn: Paper = {
  architecture: 'A_MTGCN',
  needs: 'a table of learners with outcomes or grades, or finished courses for the stages',
  provenance:
    "The paper's figures are from private data, and lean on a leak: its classes come from the final mark, which is a weighted sum of its inputs.",
  usualData: NO_FACTS,

  recipes(facts) {
    const { days } = facts;
    const question = {
      courses: hasOuladRuns(facts) ? 'FFF-*' : null,
      target: days === null ? null : 'OUTCOME',
      metric: 'MACRO_F1',
      // Class weights move macro-F1 more than any network does, so the baselines get the same.
      settings: { classBalance: settings.parse({}).classBalance },
    } as const;
    const input = { ...question, day: days === null ? undefined : middleDay(days), folds: 5, repeats: 5 };
    const stages: Recipe = {
      name: 'stages',
      title: 'Five cumulative stages',
      input: { ...question, kind: 'COMPARE', day: null, splitting: 'TEST_SET', variants: networks('MLP') },
      notes: [
        'Trajectories and transitions need a model: train and predict, then query Course.stageTransitions.',
      ],
    };
    return [
      {
        name: 'baselines',
        title: 'A-MTGCN and its baselines',
        input: {
          ...input,
          kind: 'COMPARE',
          variants: networks('MLP', 'GCN', 'GAT', 'RGCN', 'MULTI_VIEW', 'LOGISTIC'),
        },
        published: PUBLISHED,
        notes: [
          'The paper also gives the accuracy of SVM (76.25%), a random forest (78.56%) and MGAT (91.41%).',
        ],
      },
      {
        name: 'ablations',
        title: 'Without each part',
        input: { ...input, kind: 'ABLATE' },
        published: PUBLISHED,
      },
      ...Object.entries(SWEEPS).map(([setting, values]): Recipe => ({
        name: setting,
        title: `By ${setting}`,
        input: { ...input, kind: 'SWEEP', repeats: 1, vary: [{ setting, values }] },
      })),
      ...(days === null ? [] : [stages]),
    ];
  },
};
