import { userInfo } from 'node:os';
import type { Command } from 'commander';
import { Trail } from '../api/access/trail.ts';
import { OWNER } from '../domain/access.ts';
import { AuditLog } from '../runtime/audit-log.ts';

/** These touch no data, or leave entries of their own. */
const UNRECORDED = ['doctor', 'architectures', 'query'];

/** A command is one entry in the audit log, under the name of the system's user. */
export async function recordCommand(command: Command): Promise<void> {
  if (UNRECORDED.includes(command.name())) return;
  const positional = command.registeredArguments.map(
    (argument, position) => [argument.name(), command.processedArgs[position]] as const,
  );
  const trail = new Trail(await AuditLog.open(), { ...OWNER, name: `${OWNER.name} (${systemUser()})` });
  trail.record('COMMAND', command.name(), { ...command.opts(), ...Object.fromEntries<unknown>(positional) });
}

/** A container may run as a number that has no name. */
function systemUser(): string {
  try {
    return userInfo().username;
  } catch {
    return String(process.getuid?.());
  }
}
