import { createRequire } from 'node:module';
import { Command } from 'commander';

const { version } = createRequire(import.meta.url)('learnergraph/package.json') as { version: string };

export const program = new Command('learnergraph')
  .description('Graph networks over learning data in Neo4j, served through GraphQL.')
  .version(version)
  .exitOverride()
  .showHelpAfterError('Add --help to see how it is called.');

/** A command loads its code when it is called, so that --help and a wrong call answer at once. */
export function command(
  usage: string,
  description: string,
  load: () => Promise<{ run(...args: never[]): Promise<void> | void }>,
): Command {
  return program
    .command(usage)
    .description(description)
    .option('--json', 'print one JSON object')
    .hook('preAction', async (called) => (await import('./audited-command.ts')).recordCommand(called))
    .action(async (...args: unknown[]) => (await load()).run(...(args as never[])));
}
