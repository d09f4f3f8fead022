/** A folder of src imports only from rows below its own. */
const ROWS = [
  ['cli'],
  ['api'],
  ['jobs'],
  ['learning', 'analytics', 'sources', 'store'],
  ['models'],
  ['features', 'tensor'],
  ['numeric', 'runtime'],
  ['domain'],
];

const folders = (names) => `^src/(${names.join('|')})/`;

/** The only folders that may use each package. */
const OWNERS = {
  'neo4j-driver': ['store'],
  '@duckdb/': ['sources'],
  '@tensorflow/': ['tensor', 'models', 'learning'],
};

module.exports = {
  forbidden: [
    ...ROWS.flatMap((row, index) =>
      row.map((folder) => ({
        name: `${folder}-imports-only-from-below`,
        severity: 'error',
        from: { path: folders([folder]) },
        to: { path: '^src/', pathNot: folders([folder, ...ROWS.slice(index + 1).flat()]) },
      })),
    ),
    ...Object.entries(OWNERS).map(([name, owners]) => ({
      name: `${name.replace(/\W/g, '')}-stays-in-its-folders`,
      severity: 'error',
      from: { path: '^src/', pathNot: folders(owners) },
      to: { path: `node_modules/${name}` },
    })),
    {
      name: 'other-folders-stand-alone',
      comment: 'A folder in no row, such as a browser app, imports nothing from those in one.',
      severity: 'error',
      from: { path: '^src/', pathNot: folders(ROWS.flat()) },
      to: { path: folders(ROWS.flat()) },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only', 'dynamic-import'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
