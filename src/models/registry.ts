import { UserError } from '../domain/errors.ts';
import { commandLineName, listOf } from '../domain/wording.ts';
import { appTgn } from './app-tgn/index.ts';
import type { Architecture } from './architecture.ts';

export const ARCHITECTURES: Readonly<Record<string, Architecture>> = {
  APP_TGN: appTgn,
};

export const DEFAULT_ARCHITECTURE = 'APP_TGN';

export function architectureNamed(name: string): Architecture {
  if (Object.hasOwn(ARCHITECTURES, name)) return ARCHITECTURES[name];
  const known = listOf(Object.keys(ARCHITECTURES).map(commandLineName));
  throw new UserError(
    'BAD_USER_INPUT',
    `There is no architecture "${commandLineName(name)}". Use one of: ${known}.`,
  );
}
