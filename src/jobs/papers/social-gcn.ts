import { changes, networks, NO_FACTS, type Paper } from './paper.ts';

const COPENHAGEN = 'SNA_ESERA2013.csv';

function isCopenhagen(files: string[]): boolean {
  return files.some((file) => file.endsWith(COPENHAGEN));
}

export const socialGcn: Paper = {
  architecture: 'SOCIAL_GCN',
  needs: 'a table of learners with outcomes or grades, and a file of the ties between them',
  provenance: 'The paper gives no scores and no data, so there is no figure to hold these against.',
  usualData: {
    ...NO_FACTS,
    files: [COPENHAGEN],
    tieLayers: ['concept_discussion', 'in_class_social', 'problem_solving'],
  },

  columnsOf: (files) =>
    isCopenhagen(files)
      ? { key: 'ID', outcome: 'Course Grade', missing: ['100'], categories: ['Gender', 'Cohort'] }
      : {},

  recipes({ files, tieLayers }) {
    if (tieLayers.length === 0) return [];
    // The paper's inputs include age and gender, and Copenhagen has little else. Other data keeps them out.
    const settings = isCopenhagen(files) ? { cuts: [2, 7, 10], protectedAttributes: true } : {};
    const input = { settings, metric: 'ACCURACY', folds: 5 } as const;
    const alone = tieLayers.map((layer) => ({
      name: `${layer} alone`,
      settings: { layerWeights: { [layer]: 1 } },
    }));
    return [
      {
        name: 'baselines',
        title: 'Whether ties help',
        input: {
          ...input,
          kind: 'COMPARE',
          repeats: 5,
          variants: [...networks('MLP', 'LOGISTIC'), ...changes({ graph: 'shuffled' })],
        },
      },
      {
        name: 'graphs',
        title: "Other graphs, and the paper's layers",
        input: {
          ...input,
          kind: 'COMPARE',
          repeats: 5,
          variants: [
            ...changes({ residual: false }, { graph: 'cosine' }, { graph: 'blend' }),
            ...(alone.length > 1 ? alone : []),
          ],
        },
      },
      { name: 'grid', title: 'A grid of rate, depth and width', input: { ...input, kind: 'GRID_SEARCH' } },
      { name: 'bayesian', title: 'A Bayesian search', input: { ...input, kind: 'BAYESIAN_SEARCH' } },
    ];
  },
};
