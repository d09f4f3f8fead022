import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Argument, program } from 'commander';
import { table } from '../../src/cli/table.ts';
import { UserError } from '../../src/domain/errors.ts';
import { packageFile } from '../../src/runtime/settings.ts';
import { appTgn } from './app-tgn.ts';
import type { Bench, Benchmark, Measurement } from './benchmark.ts';
import { dashboard } from './dashboard.ts';
import { earlyWarning, kddDefault, nextTerm, parts, peersPart } from './early-warning.ts';
import { eventFormats } from './event-formats.ts';
import { exporting } from './export.ts';
import { firstRun } from './first-run.ts';
import { aMtgcn, socialGcn } from './graph-speed.ts';
import { growth } from './growth.ts';
import { load } from './load.ts';
import { kills } from './kills.ts';
import { monday } from './monday.ts';
import { age, gender, kdd } from './mooc-quality.ts';
import { moocScale } from './mooc-scale.ts';
import { lieDropout, raHgn } from './mooc-speed.ts';
import { copenhagen, plantedPeers } from './peer-effects.ts';
import { peersPython } from './python.ts';
import { ablations, quality } from './quality.ts';
import { stages } from './stages.ts';
import { uci } from './uci.ts';

const BENCHMARKS: Record<string, Benchmark> = {
  'next-term': nextTerm,
  'kdd-default': kddDefault,
  parts,
  'peers-part': peersPart,
  'early-warning': earlyWarning,
  'app-tgn': appTgn,
  'first-run': firstRun,
  quality,
  ablations,
  'a-mtgcn': aMtgcn,
  'social-gcn': socialGcn,
  uci,
  stages,
  copenhagen,
  'planted-peers': plantedPeers,
  growth,
  monday,
  load,
  export: exporting,
  'ra-hgn': raHgn,
  'lie-dropout': lieDropout,
  gender,
  age,
  kdd,
  'mooc-scale': moocScale,
  dashboard,
  'event-formats': eventFormats,
  kills,
};

program
  .name('npm run bench --')
  .addArgument(
    new Argument('[names...]', 'the benchmarks to run (default: all)').choices(Object.keys(BENCHMARKS)),
  )
  .option(
    '--data <folder>',
    'the folder of real data that docs/figures.md lists',
    packageFile('..', 'shared', 'data'),
  )
  .option('--python <path>', "a Python with the peers' packages (default: one made with micromamba)")
  .option('--json', 'print a JSON line for each measurement')
  .parse();

const { data, python, json } = program.opts<{ data: string; python?: string; json?: boolean }>();

const scratch = await mkdtemp(path.join(tmpdir(), 'learnergraph-bench-'));
const bench: Bench = {
  data(name) {
    const file = path.resolve(data, name);
    if (existsSync(file)) return file;
    throw new UserError('NOT_FOUND', `There is no ${file}. Pass --data with the folder that holds it.`);
  },
  newFolder: () => mkdtemp(path.join(scratch, 'folder-')),
  python: () => (python ? Promise.resolve(python) : peersPython()),
};

function show({ name, ...figures }: Measurement): string {
  const shown = Object.entries(figures).filter(([, value]) => value !== null);
  const cells = shown.map(([, value]) =>
    typeof value === 'number' && !Number.isInteger(value) ? value.toPrecision(4) : String(value),
  );
  return `${name}\n${table(
    shown.map(([figure]) => figure),
    [cells],
  )}\n`;
}

try {
  for (const name of program.args.length > 0 ? program.args : Object.keys(BENCHMARKS)) {
    console.error(`Running ${name}…`);
    for await (const measurement of BENCHMARKS[name](bench))
      console.log(json ? JSON.stringify(measurement) : show(measurement));
  }
} catch (error) {
  console.error(error instanceof UserError ? `error: ${error.message}` : error);
  process.exitCode = 1;
} finally {
  await rm(scratch, { recursive: true, force: true });
}
