import { simulationJob } from '../../jobs/requests.ts';
import type { Simulation } from '../../sources/simulator/options.ts';
import { runImport } from './import.ts';

export async function run({
  name,
  json,
  ...simulation
}: Partial<Simulation> & { name: string; json?: boolean }): Promise<void> {
  await runImport(simulationJob({ name, simulation }), { json });
}
