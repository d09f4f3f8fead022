import type { ExperimentKind, Metric, Splitting } from '../../domain/experiment.ts';
import { enumType } from '../enums.ts';

export const ExperimentKindEnum = enumType<ExperimentKind>('ExperimentKind', 'Which variants are tried.', {
  COMPARE: 'The network, and each of `variants`.',
  ABLATE: 'The network, and each choice of its setting `ablation`.',
  OMIT: 'The network, and the same without each activity type or column in turn.',
  SWEEP: 'Each value of the one setting in `vary`.',
  BY_WEEK: 'A model for the end of each of `weeks`.',
  BY_SIZE: 'A model trained on each share of the people in `sizes`.',
  GRID_SEARCH: 'Every combination in `vary`. The best is then measured once on the test set.',
  BAYESIAN_SEARCH:
    'Points of `vary`, each chosen from the scores so far. The best is then measured once on the test set.',
});

export const SplittingEnum = enumType<Splitting>('Splitting', 'What the variants are tested on.', {
  FOLDS: 'Each of `folds` folds of the people, with the classes spread evenly. Each repeat deals them anew.',
  RANDOM: 'A random fifth of the people for each repeat.',
  TEST_SET: 'The test set of a training, chosen or by default, with another seed for each repeat.',
});

export const MetricEnum = enumType<Metric>('Metric', 'A field of `Scores` to compare variants by.', {
  AUC: 'The area under the ROC curve.',
  ACCURACY: 'The share whose label was right.',
  MACRO_F1: "The mean of the classes' F1.",
  WEIGHTED_F1: "The mean of the classes' F1, weighted by their sizes.",
  PRECISION: 'Of the adverse classes taken as one, or without any the mean over the classes.',
  RECALL: 'Of the same classes as `PRECISION`.',
  F1: 'Of the same classes as `PRECISION`.',
  BRIER: 'The mean squared error of the risk. Lower is better.',
  ECE: 'The expected calibration error. Lower is better.',
});
