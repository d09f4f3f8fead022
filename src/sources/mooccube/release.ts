// The files of MOOCCube and MOOCCubeX, which share many names.
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { UserError } from '../../domain/errors.ts';
import type { Progress } from '../../domain/progress.ts';
import { listOf } from '../../domain/wording.ts';
import type { InputFile } from '../input-files.ts';
import { type JsonLayout, loadJsonLines, loadPairs } from '../lines.ts';
import type { Stage } from '../stage.ts';
import { keyOf } from './keys.ts';

const SAMPLED_BYTES = 65_536;

const ONLY_IN_MOOCCUBE = [
  'user_video_act.json',
  'user-course.json',
  'course-video.json',
  'school-course.json',
  'course-concept.json',
];

/** Which release the files are, if either. MOOCCubeX alone numbers its courses. */
export async function releaseOf(files: InputFile[]): Promise<'mooccube' | 'mooccubex' | null> {
  const users = named(files, 'user.json').at(0);
  if (!users) return null;
  const top = await topOf(users);
  if (/"course_order"\s*:\s*\[\s*("?\d|"C_\d+")/.test(top)) return 'mooccubex';
  if (ONLY_IN_MOOCCUBE.some((name) => named(files, name).length > 0)) return 'mooccube';
  if (/"(gender|year_of_birth)"/.test(top)) return 'mooccubex';
  if (/"course_order"\s*:\s*\[\s*"/.test(top)) return 'mooccube';
  // Even a file that cannot be read gets a better message from the reader than "no known format".
  return top === '' || top.includes('"course_order"') || users.isNamed || /\bentities\b/.test(users.origin)
    ? 'mooccubex'
    : null;
}

/** Loads files by name. One that is absent gives an empty table, so that no query need ask. */
export class Release {
  private loaded = 0;

  constructor(
    private readonly files: InputFile[],
    readonly stage: Stage,
    private readonly progress: Progress,
  ) {
    if (named(files, 'user.json').length > 0) return;
    throw new UserError(
      'BAD_DATA',
      'entities/user.json is missing. Every import needs it, also one that only adds files.',
    );
  }

  async loadJson(name: string, table: string, layout: JsonLayout): Promise<void> {
    await loadJsonLines(this.stage, this.open(name), table, layout);
  }

  /** `prefixes` names the two columns, and gives the prefix of the ids in each. */
  async loadPairs(name: string, table: string, prefixes: Record<string, string>): Promise<void> {
    const columns = Object.entries(prefixes).map(
      ([column, prefix]) => [column, (id: string) => keyOf(prefix, id)] as const,
    );
    await loadPairs(this.stage, this.open(name), table, Object.fromEntries(columns));
  }

  private open(name: string): InputFile | null {
    const found = named(this.files, name);
    if (found.length > 1) {
      throw new UserError(
        'BAD_DATA',
        `There is more than one ${name}: ${listOf(found.map(({ origin }) => origin))}. Import one export at a time.`,
      );
    }
    if (found.length === 0) return null;
    this.progress(this.loaded++ / this.files.length, `Reading ${found[0].name}`);
    return found[0];
  }
}

function named(files: InputFile[], name: string): InputFile[] {
  return files.filter((file) => file.name.toLowerCase().replace(/\.gz$/, '') === name);
}

async function topOf(input: InputFile): Promise<string> {
  return String(await buffer(createReadStream(await input.localPath(), { end: SAMPLED_BYTES })));
}
