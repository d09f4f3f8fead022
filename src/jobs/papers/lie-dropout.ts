import { mapValues } from '../../domain/map-values.ts';
import { spreadWeeks } from '../experiment-request.ts';
import { changes, networks, NO_FACTS, type Paper } from './paper.ts';

/** Accuracy and F1, from Tables 4 to 9. */
const PUBLISHED = mapValues(
  {
    'lie-dropout': [0.897, 0.901],
    logistic: [0.711, 0.73],
    cnn: [0.78, 0.793],
    'cnn-lstm': [0.815, 0.825],
    'ablation=no-lie': [0.872, 0.877],
    'ablation=no-pdc': [0.86, 0.866],
    'ablation=local': [0.875, 0.88],
    'ablation=context': [0.889, 0.893],
    'classBalance=0': [0.883, 0.895],
  },
  ([ACCURACY, WEIGHTED_F1]) => ({ ACCURACY, WEIGHTED_F1 }),
);

const DAYS_SEEN = 30;

export const lieDropout: Paper = {
  architecture: 'LIE_DROPOUT',
  needs: 'event logs with dropout labels, such as KDD Cup 2015 or XuetangX in their original files',
  provenance:
    "The paper's figures are from 106,455 records of XuetangX, of which 76.8% drop out. It does not say how its F1 is averaged; here it is weighted.",
  usualData: { ...NO_FACTS, days: DAYS_SEEN },

  recipes({ days }) {
    if (days === null) return [];
    const day = Math.min(DAYS_SEEN, Math.floor(days));
    const input = { target: 'DROPOUT', day, metric: 'ACCURACY', splitting: 'RANDOM', repeats: 10 } as const;
    return [
      {
        name: 'baselines',
        title: 'The dropout network and its baselines',
        input: {
          ...input,
          kind: 'COMPARE',
          variants: networks('LOGISTIC', 'CNN', 'GRU', 'LSTM', 'CNN_LSTM'),
        },
        published: PUBLISHED,
        notes: [
          'The paper also gives the accuracy of CNN-GRU (80.6%), XGBoost (85.6%) and MFCN-VIB (87.4%).',
        ],
      },
      {
        name: 'ablations',
        title: 'Without each part',
        input: { ...input, kind: 'ABLATE', variants: changes({ classBalance: 0 }) },
        published: PUBLISHED,
      },
      {
        name: 'types',
        title: 'Without each event type',
        input: { ...input, kind: 'OMIT', metric: 'AUC', repeats: 3, mostInputs: 15 },
        notes: ["The paper ranks event types by SHAP values instead. A trained model's are in Model.shap."],
      },
      {
        name: 'weeks',
        title: 'Early alerts, by week',
        input: {
          ...input,
          kind: 'BY_WEEK',
          metric: 'AUC',
          repeats: 3,
          day: null,
          weeks: spreadWeeks(day, 4),
        },
      },
    ];
  },
};
