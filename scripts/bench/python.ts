import { existsSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { UserError } from '../../src/domain/errors.ts';
import { cacheFolder } from '../../src/runtime/settings.ts';

const PACKAGES = [
  'python=3.12',
  'pytorch=*=cpu_mkl*',
  'pytorch_geometric',
  'scikit-learn',
  'lightgbm',
  'pandas',
  'pyarrow',
  'neo4j-python-driver',
];

/** An environment in the cache, made with micromamba on first use. */
export async function peersPython(): Promise<string> {
  const environment = path.join(cacheFolder(), 'peers-python');
  const python = path.join(environment, 'bin', 'python');
  if (
    existsSync(python) &&
    !(
      await execa(python, ['-c', 'import lightgbm, neo4j, pandas, sklearn, torch_geometric'], {
        reject: false,
      })
    ).failed
  )
    return python;

  console.error("Installing the peers' Python…");
  const { failed, shortMessage } = await execa(
    'micromamba',
    ['create', '-y', '-q', '-p', environment, '-c', 'conda-forge', ...PACKAGES],
    { reject: false },
  );
  if (!failed) return python;
  throw new UserError(
    'UNAVAILABLE',
    `${shortMessage ?? ''}\nInstall micromamba, or pass --python with a Python that has torch, torch_geometric, scikit-learn, lightgbm, pandas, pyarrow and neo4j.`,
  );
}
