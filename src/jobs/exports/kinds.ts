// What can be exported. It imports no table's code, so that `--help` can list it.
export const EXPORT_FORMATS = ['csv', 'parquet'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

interface Traits {
  /** Whether its rows are of single learners. */
  listsIndividuals: boolean;
  /** The ways of choosing that apply to it. Without `dataset`, it is always of the model's own. */
  takes: readonly ('dataset' | 'day' | 'days' | 'stage')[];
}

const VIEW = { listsIndividuals: true, takes: ['day', 'stage'] } as const;
const CATALOG = { listsIndividuals: false, takes: ['dataset'] } as const;

export const EXPORT_KINDS = {
  predictions: { listsIndividuals: true, takes: ['dataset', 'days'] },
  trajectories: { listsIndividuals: true, takes: ['dataset'] },
  transitions: { listsIndividuals: false, takes: ['dataset'] },
  embeddings: { listsIndividuals: true, takes: ['dataset', 'day', 'stage'] },
  'course-embeddings': CATALOG,
  'video-embeddings': CATALOG,
  'resource-embeddings': CATALOG,
  nodes: VIEW,
  features: VIEW,
  edges: VIEW,
  split: { listsIndividuals: true, takes: [] },
  'test-predictions': { listsIndividuals: true, takes: ['days'] },
} as const satisfies Record<string, Traits>;

export type ExportKind = keyof typeof EXPORT_KINDS;
export const EXPORT_KIND_NAMES = Object.keys(EXPORT_KINDS) as ExportKind[];

/** The tables of a model's view. */
export const VIEW_KINDS = ['nodes', 'features', 'edges'] as const;
