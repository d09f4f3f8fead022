import path from 'node:path';
import { messageOf, UserError } from '../../domain/errors.ts';
import { type Engine, engineFolder } from '../engines.ts';
import { withZip } from '../zip.ts';

export type TensorFlowBuild = 'cpu' | 'cuda';

/** TensorFlow for Java carries the native library; its 1.1.0 is TensorFlow 2.18. */
const ARTIFACT = { group: 'org.tensorflow', name: 'tensorflow-core-native', version: '1.1.0' };
const LINUX_LIBRARIES = ['libtensorflow_framework.so.2', 'libtensorflow_cc.so.2'];

/** Libraries are in load order, and the last holds the C API. */
const PLATFORMS: Partial<Record<string, { classifier: string; libraries: string[] }>> = {
  'linux-x64': { classifier: 'linux-x86_64', libraries: LINUX_LIBRARIES },
  'linux-arm64': { classifier: 'linux-arm64', libraries: ['libomp-6196b3b5.so.5', ...LINUX_LIBRARIES] },
  'darwin-arm64': {
    classifier: 'macosx-arm64',
    libraries: ['libtensorflow_framework.2.dylib', 'libtensorflow_cc.2.dylib'],
  },
  'win32-x64': { classifier: 'windows-x86_64', libraries: ['libiomp5md.dll', 'tensorflow.dll'] },
};

const platformName = `${process.platform}-${process.arch}`;

export const hasCudaBuild = platformName === 'linux-x64';

function platform() {
  const found = PLATFORMS[platformName];
  if (found) return found;
  const others = Object.keys(PLATFORMS).join(', ');
  throw new UserError('UNAVAILABLE', `TensorFlow has no build for ${platformName}. Use one of: ${others}.`);
}

export function tensorFlowEngine(build: TensorFlowBuild): Engine {
  const classifier = platform().classifier + (build === 'cuda' ? '-gpu' : '');
  const jarName = `${ARTIFACT.name}-${ARTIFACT.version}-${classifier}.jar`;
  return {
    title: `TensorFlow 2.18${build === 'cuda' ? ' for CUDA 12' : ''}`,
    name: `tensorflow-2.18-${classifier}`,
    artifacts: [{ ...ARTIFACT, classifier, withDependencies: false }],
    async unpack(jars, folder) {
      try {
        await withZip(jars.find((jar) => jar.endsWith(jarName)) ?? jarName, async (entries) => {
          for (const library of platform().libraries) {
            const entry = entries.find(({ name }) => name.endsWith(`/${library}`));
            if (!entry) throw new Error(`it lacks ${library}`);
            await entry.extractTo(path.join(folder, library));
          }
        });
      } catch (error) {
        throw new UserError(
          'UNAVAILABLE',
          `Cannot unpack ${jarName}: ${messageOf(error)}. If the disk has room, delete org/tensorflow from Maven's repository (~/.m2/repository) and try again.`,
        );
      }
    },
  };
}

export function tensorFlowLibraries(build: TensorFlowBuild): string[] {
  return platform().libraries.map((library) => path.join(engineFolder(tensorFlowEngine(build)), library));
}
