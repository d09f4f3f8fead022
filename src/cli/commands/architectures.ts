import { commandLineName } from '../../domain/wording.ts';
import { describeArchitectures, type SettingDescription } from '../../learning/settings.ts';
import { printJson } from '../json.ts';
import { table } from '../table.ts';

export function run({ json }: { json?: boolean }): void {
  const architectures = describeArchitectures();
  if (json) {
    printJson({ architectures });
    return;
  }
  for (const { name, description, settings } of architectures) {
    const rows = settings.map((setting) => [
      setting.name,
      String(setting.default),
      valuesOf(setting),
      setting.description,
    ]);
    console.log(
      `${commandLineName(name)}: ${description}\n\n${table(['setting', 'default', 'values', 'meaning'], rows)}\n`,
    );
  }
}

function valuesOf({ choices, minimum, maximum, type }: SettingDescription): string {
  if (choices) return choices.join(', ');
  return minimum === null
    ? type === 'boolean'
      ? 'true, false'
      : 'names, with commas'
    : `${minimum} to ${maximum}`;
}
