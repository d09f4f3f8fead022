import { UserError } from '../../domain/errors.ts';
import { parse, simulationJob } from '../../jobs/requests.ts';
import { type Simulation, simulationSchema } from '../../sources/simulator/options.ts';
import { printJson } from '../json.ts';
import { runImport } from './import.ts';

export async function run({
  name,
  out,
  json,
  ...simulation
}: Partial<Simulation> & { name: string; out?: string; json?: boolean }): Promise<void> {
  if (out === undefined) return runImport(simulationJob({ name, simulation }), { json });
  if (simulation.terms !== undefined)
    throw new UserError('BAD_USER_INPUT', "--out writes last year's term and this one. Leave out --terms.");
  const { writeMondays } = await import('../../sources/simulator/mondays/exports.ts');
  const folders = await writeMondays(parse(simulationSchema, simulation), out);
  if (json) printJson({ folders });
  else console.log(`Wrote ${folders.join(' and ')}. Import them in turn, under one --name.`);
}
