// What can be exported. It imports no table's code, so that `--help` can list it.
export const EXPORT_FORMATS = ['csv', 'parquet'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

interface Traits {
  /** Whether its rows are of single learners, or count them however few they are. */
  tellsOfLearners: boolean;
  /** The ways of choosing that apply to it. Without `dataset`, it is always of the model's own. */
  takes: readonly ('dataset' | 'day' | 'days' | 'stage')[];
}

const VIEW = { tellsOfLearners: true, takes: ['day', 'stage'] } as const;
const CATALOG = { tellsOfLearners: false, takes: ['dataset'] } as const;

export const EXPORT_KINDS = {
  predictions: { tellsOfLearners: true, takes: ['dataset', 'days'] },
  trajectories: { tellsOfLearners: true, takes: ['dataset'] },
  transitions: { tellsOfLearners: true, takes: ['dataset'] },
  embeddings: { tellsOfLearners: true, takes: ['dataset', 'day', 'stage'] },
  'course-embeddings': CATALOG,
  'video-embeddings': CATALOG,
  'resource-embeddings': CATALOG,
  nodes: VIEW,
  features: VIEW,
  edges: VIEW,
  split: { tellsOfLearners: true, takes: [] },
  'test-predictions': { tellsOfLearners: true, takes: ['days'] },
} as const satisfies Record<string, Traits>;

export type ExportKind = keyof typeof EXPORT_KINDS;
export const EXPORT_KIND_NAMES = Object.keys(EXPORT_KINDS) as ExportKind[];

/** The tables of a model's view. */
export const VIEW_KINDS = ['nodes', 'features', 'edges'] as const;
