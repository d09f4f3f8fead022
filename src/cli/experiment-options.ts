import { Argument, InvalidArgumentError } from 'commander';
import { EXPERIMENT_KINDS } from '../domain/experiment.ts';
import { commandLineName } from '../domain/wording.ts';
import type { Varied } from '../jobs/search-space.ts';
import { constantName, setting } from './options.ts';

export function experimentKind(): Argument {
  const names = EXPERIMENT_KINDS.map(commandLineName).join(', ');
  return new Argument('<kind>', names).argParser((text) => {
    const kind = EXPERIMENT_KINDS.find((each) => each === constantName(text));
    if (kind) return kind;
    throw new InvalidArgumentError(`Use one of: ${names}.`);
  });
}

/** Values with commas between them. The option may be repeated too. */
export function commaList<Value>(parse: (text: string) => Value) {
  return (text: string, earlier: Value[] = []): Value[] => {
    const items = itemsOf(text);
    if (items.length === 0) throw new InvalidArgumentError('It must list something.');
    return [...earlier, ...items.map((item) => parse(item))];
  };
}

/** An architecture, some `KEY=VALUE`, or both. A value may hold spaces. */
export function rival(text: string): { architecture: string | null; settings: Record<string, unknown> } {
  const words = text.trim().split(/\s+(?=\w+=)/);
  const network = words[0].includes('=') ? undefined : words.shift();
  if (network !== undefined && !/^[\w-]+$/.test(network))
    throw new InvalidArgumentError("Write it as mlp, as layers=1, or as 'mlp layers=1'.");
  return {
    architecture: network === undefined ? null : constantName(network),
    settings: Object.fromEntries(words.map(setting)),
  };
}

/** `KEY=A,B,C`, `KEY=LEAST..MOST`, or for values that hold commas `KEY=` and a JSON list. */
export function varied(text: string): Varied {
  const [name, parsed] = setting(text);
  if (Array.isArray(parsed)) return { setting: name, values: parsed };
  const written = text.slice(name.length + 1);
  const ends = written.split('..').map((end) => (end.trim() ? Number(end) : NaN));
  if (ends.length === 2 && ends.every(Number.isFinite)) return { setting: name, min: ends[0], max: ends[1] };
  return { setting: name, values: itemsOf(written).map((value) => setting(`${name}=${value}`)[1]) };
}

function itemsOf(text: string): string[] {
  return text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}
