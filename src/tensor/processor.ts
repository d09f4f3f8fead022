import { UserError } from '../domain/errors.ts';
import type { Device } from '../domain/model.ts';
import type { Progress } from '../domain/progress.ts';
import { installEngines } from '../runtime/engines.ts';
import { type CApi, loadTensorFlow } from '../runtime/tensorflow/c-api.ts';
import { tensorFlowEngine } from '../runtime/tensorflow/engine.ts';
import { chooseBuild, listCards, whyCardIsUnused } from '../runtime/tensorflow/gpu.ts';
import { Graph } from './native/graph.ts';
import { Runner } from './native/runner.ts';

/** The device on which sessions run. */
export interface Processor {
  api: CApi;
  isGpu: boolean;
  /** From TensorFlow's own list, such as `GPU:0`. */
  name: string;
  /** Set when the machine has a card that goes unused, though the CPU was not asked for. */
  warning: string | null;
}

/** Fetches and loads the TensorFlow that `device` needs, and asks it what it can really run on. */
export async function openProcessor(device: Device, progress: Progress): Promise<Processor> {
  const cards = device === 'CPU' ? [] : await listCards();
  const build = chooseBuild(device, cards);
  await installEngines([tensorFlowEngine(build)], progress);
  const api = loadTensorFlow(build);

  const devices = listDevices(api, build === 'cuda');
  const gpu = devices.find((name) => name.startsWith('GPU'));
  if (gpu) return { api, isGpu: true, name: gpu, warning: null };

  const problem = cards.length > 0 && `TensorFlow cannot use the ${cards[0]}. ${await whyCardIsUnused()}`;
  if (problem && device === 'GPU') throw new UserError('UNAVAILABLE', `A GPU was asked for, but ${problem}`);
  return { api, isGpu: false, name: devices[0], warning: problem ? `Running on the CPU: ${problem}` : null };
}

function listDevices(api: CApi, useGpu: boolean): string[] {
  const graph = new Graph(api);
  const runner = new Runner(graph, useGpu);
  const devices = runner.devices();
  runner.dispose();
  graph.dispose();
  return devices;
}
