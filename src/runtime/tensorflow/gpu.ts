import { execa } from 'execa';
import { UserError } from '../../domain/errors.ts';
import type { Device } from '../../domain/model.ts';
import { hasCudaBuild, type TensorFlowBuild } from './engine.ts';

/** What TensorFlow 2.18 opens before it will use a card, and the package that supplies each. */
const CUDA_LIBRARIES = {
  'libcuda.so.1': 'the NVIDIA driver',
  'libcudart.so.12': 'CUDA 12',
  'libcublas.so.12': 'CUDA 12',
  'libcublasLt.so.12': 'CUDA 12',
  'libcufft.so.11': 'CUDA 12',
  'libcusolver.so.11': 'CUDA 12',
  'libcusparse.so.12': 'CUDA 12',
  'libcudnn.so.9': 'cuDNN 9',
};

/** The names of this machine's NVIDIA cards. */
export async function listCards(): Promise<string[]> {
  const { failed, stdout } = await execa('nvidia-smi', ['--query-gpu=name', '--format=csv,noheader'], {
    reject: false,
    lines: true,
    timeout: 20_000,
  });
  return failed ? [] : stdout;
}

/** The CUDA build is half a gigabyte, so it is chosen only where there is a card. */
export function chooseBuild(device: Device, cards: string[]): TensorFlowBuild {
  if (device !== 'CPU' && cards.length > 0 && hasCudaBuild) return 'cuda';
  if (device !== 'GPU') return 'cpu';
  const cause = cards.length > 0 ? NO_CUDA_BUILD : 'nvidia-smi finds no NVIDIA card on this machine.';
  throw new UserError('UNAVAILABLE', `A GPU was asked for, but ${cause} Use --device cpu or auto.`);
}

const NO_CUDA_BUILD = 'TensorFlow has a CUDA build only for Linux on x86-64.';

/** Why TensorFlow lists no GPU on a machine that has a card. */
export async function whyCardIsUnused(): Promise<string> {
  if (!hasCudaBuild) return NO_CUDA_BUILD;
  const { default: koffi } = await import('koffi');
  const missing = Object.entries(CUDA_LIBRARIES).filter(([library]) => {
    try {
      koffi.load(library);
      return false;
    } catch {
      return true;
    }
  });
  if (missing.length === 0) {
    return 'Its CUDA libraries all load. Check CUDA_VISIBLE_DEVICES, and that the driver supports CUDA 12.';
  }
  const names = missing.map(([library, source]) => `${library} (${source})`).join(', ');
  return `These libraries are missing: ${names}. Install them, or add their folder to LD_LIBRARY_PATH.`;
}
