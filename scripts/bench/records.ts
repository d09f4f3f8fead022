import { tmpdir } from 'node:os';
import type { CourseRecord } from '../../src/domain/course.ts';
import { NOTHING_STORED } from '../../src/domain/stored-dataset.ts';
import { readInto } from '../../src/sources/read.ts';
import { type Simulation, simulationSchema } from '../../src/sources/simulator/options.ts';
import { simulate } from '../../src/sources/simulator/simulator.ts';
import { Stage } from '../../src/sources/stage.ts';
import { openStagedData } from '../../src/sources/staged-courses.ts';
import type { ColumnOptions } from '../../src/sources/table/options.ts';
import { validate } from '../../src/sources/validation.ts';

/** The courses that an import would store, without a database. */
export function readRecords(paths: string[], options: ColumnOptions, keys = /./): Promise<CourseRecord[]> {
  const known = { stored: NOTHING_STORED, secret: 'bench' };
  return recordsOf((stage) => readInto(stage, { ...options, paths }, known, () => undefined), keys);
}

export function simulatedRecords(options: Partial<Simulation>): Promise<CourseRecord[]> {
  return recordsOf((stage) => simulate(simulationSchema.parse(options), stage, () => undefined), /./);
}

function recordsOf(fill: (stage: Stage) => Promise<unknown>, keys: RegExp): Promise<CourseRecord[]> {
  return Stage.with(tmpdir(), async (stage) => {
    await fill(stage);
    await validate(stage);
    const staged = await openStagedData(stage);
    const records: CourseRecord[] = [];
    for (const { key } of staged.courses) if (keys.test(key)) records.push(await staged.read(key));
    return records;
  });
}
