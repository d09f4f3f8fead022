// Reading and checking 500,000 and 5,000,000 events through the command line, beside a script of json and pandas.
// The script knows the one shape that it is given, checks nothing, and is timed from after its imports. Ours is the whole command.
import { createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { inBatches } from '../../src/domain/batches.ts';
import { sum } from '../../src/numeric/statistics.ts';
import type { CourseSummary } from '../../src/sources/summary.ts';
import type { Benchmark } from './benchmark.ts';
import { growthMeter } from './growth.ts';
import { withHome } from './imported.ts';
import { runPeer } from './sides.ts';
import { asCaliper, asOpenEdx, asXapi, type Deed, simulatedDeeds } from './simulated-deeds.ts';

const SIZES = [500_000, 5_000_000];
const FORMATS = { xapi: asXapi, edx: asOpenEdx, caliper: asCaliper };

export const eventFormats: Benchmark = async function* (bench) {
  const measured = growthMeter();
  for (const [format, write] of Object.entries(FORMATS)) {
    for (const size of SIZES) {
      const file = path.join(await bench.newFolder(), 'events.jsonl');
      await pipeline(linesOf(size, write), createWriteStream(file));
      yield* withHome(bench, async function* () {
        const { stdout, measurement } = await measured(`${format}, reading`, size, [
          'import',
          file,
          '--dry-run',
        ]);
        const { courses } = JSON.parse(stdout) as { courses: CourseSummary[] };
        const events = sum(courses.map((course) => course.events));
        const peer =
          size === SIZES[0] &&
          (await runPeer<{ seconds: number; megabytes: number; events: number }>(bench, 'event_formats', [
            format,
            file,
          ]));
        if (events !== size || (peer && peer.events !== size))
          throw new Error(`A side did not find all ${size} events.`);
        yield {
          ...measurement,
          learners: sum(courses.map((course) => course.enrollments)),
          events,
          ...(peer && {
            ratio: peer.seconds / measurement.seconds,
            peerSeconds: peer.seconds,
            peerMegabytes: peer.megabytes,
          }),
        };
      });
      await rm(file);
    }
  }
};

function* linesOf(size: number, write: (deed: Deed) => object[]): Iterable<string> {
  const deeds = simulatedDeeds({ deeds: size, learners: size / 250, courses: 10, days: 98, seed: 1 });
  for (const batch of inBatches(deeds, 1000))
    yield batch
      .flatMap(write)
      .map((record) => `${JSON.stringify(record)}\n`)
      .join('');
}
