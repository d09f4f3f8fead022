import { readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, stop } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = path.join(root, 'dist');

/** The folders of dist that hold browser code. Each is built on its own. */
const PAGES = ['dashboard', 'playground'];

/**
 * TF.js is bundled, and so is only a development dependency: installing learnergraph must never run
 * the install script of @tensorflow/tfjs-node-gpu. Every other package stays outside.
 * @type {import('esbuild').Plugin}
 */
const bundleOnlyTensorFlow = {
  name: 'bundle-only-tensorflow',
  setup(builder) {
    builder.onResolve({ filter: /^[^.]/ }, ({ path: name, importer, kind }) => {
      const isBundled =
        kind === 'entry-point' || name.startsWith('@tensorflow/') || importer.includes('node_modules');
      return isBundled ? null : { external: true };
    });
  },
};

/**
 * esbuild's own process would otherwise live as long as the server that is started next.
 * @param {import('esbuild').BuildOptions} options
 */
async function bundle(options) {
  await build({
    absWorkingDir: root,
    bundle: true,
    splitting: true,
    format: 'esm',
    logLevel: 'error',
    ...options,
  }).finally(stop);
}

export async function buildPrograms() {
  for (const name of await readdir(dist).catch(() => [])) {
    if (!PAGES.includes(name)) await rm(path.join(dist, name), { recursive: true });
  }
  await bundle({
    entryPoints: {
      cli: 'src/cli/main.ts',
      worker: 'src/jobs/worker/main.ts',
      watchdog: 'src/jobs/worker/watchdog.ts',
      keeper: 'src/runtime/neo4j/keeper.ts',
      'tools/bench': 'scripts/bench/main.ts',
      'tools/app-tgn-epochs': 'scripts/bench/app-tgn-epochs.ts',
      'tools/early-warning-training': 'scripts/bench/early-warning-training.ts',
      'tools/fixture': 'scripts/make-backup-fixture.ts',
      'tools/graph-training': 'scripts/bench/graph-training.ts',
      'tools/mooc-training': 'scripts/bench/mooc-training.ts',
      'tools/schema': 'scripts/emit-schema.ts',
    },
    outdir: dist,
    chunkNames: 'chunks/[name]-[hash]',
    platform: 'node',
    target: 'node20',
    sourcemap: true,
    sourcesContent: false,
    // The bundled CommonJS calls `require` for Node's own modules.
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
    plugins: [bundleOnlyTensorFlow],
  });
}

export async function buildPlayground() {
  const outdir = path.join(dist, 'playground');
  await rm(outdir, { recursive: true, force: true });
  await bundle({
    entryPoints: {
      index: 'src/playground/index.html',
      main: 'src/playground/main.tsx',
      style: 'graphiql/style.css',
      'editor.worker': 'monaco-editor/editor/editor.worker.js',
      'json.worker': 'monaco-editor/languages/features/json/json.worker.js',
      'graphql.worker': 'monaco-graphql/esm/graphql.worker.js',
    },
    outdir,
    minify: true,
    loader: { '.html': 'copy', '.ttf': 'file' },
  });
}

export async function buildDashboard() {
  const outdir = path.join(dist, 'dashboard');
  await rm(outdir, { recursive: true, force: true });
  await bundle({
    entryPoints: ['index.html', 'icon.svg', 'main.tsx', 'style.css'].map((name) => `src/dashboard/${name}`),
    outdir,
    // These names change with their content, so browsers may keep the files for good.
    chunkNames: 'hashed/[name]-[hash]',
    assetNames: 'hashed/[name]-[hash]',
    minify: true,
    loader: { '.html': 'copy', '.svg': 'copy', '.woff2': 'file' },
  });
}
