import { InvalidArgumentError, Option } from 'commander';
import { DEVICES } from '../domain/model.ts';
import { commandLineName } from '../domain/wording.ts';

export function number(text: string): number {
  if (/^[-+]?\d*\.?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError(
    `It must be ${text.includes(',') ? 'one number, without commas' : 'a number'}.`,
  );
}

export function repeated<Value>(parse: (text: string) => Value) {
  return (text: string, earlier: Value[] | undefined): Value[] => [...(earlier ?? []), parse(text)];
}

/** `app-tgn` as GraphQL spells it: `APP_TGN`. */
export function constantName(text: string): string {
  return text.toUpperCase().replaceAll('-', '_');
}

export function choice(flags: string, description: string, constants: readonly string[]): Option {
  const names = constants.map(commandLineName).join(', ');
  return new Option(flags, `${description}: ${names}`).argParser((text) => {
    if (constants.includes(constantName(text))) return constantName(text);
    throw new InvalidArgumentError(`Use one of: ${names}.`);
  });
}

export function deviceOption(): Option {
  return choice('--device <device>', 'where TensorFlow runs', DEVICES);
}

/** `KEY=VALUE`, where the value is JSON if it reads as JSON, and text otherwise. */
export function setting(text: string): [string, unknown] {
  const [, key, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!key) throw new InvalidArgumentError('Write it as KEY=VALUE.');
  try {
    return [key, JSON.parse(value)];
  } catch {
    return [key, value];
  }
}

export function jsonObject(text: string): Record<string, unknown> {
  const [, value] = setting(`json=${text}`);
  if (typeof value === 'object' && value !== null && !Array.isArray(value))
    return value as Record<string, unknown>;
  throw new InvalidArgumentError(`It must be a JSON object, such as '{"name": "oulad"}'.`);
}
