import { Argument } from 'commander';
import { command } from '../command.ts';

command(
  'forget <keys...>',
  'erase learners, by key, e-mail address or name, and keep them out of later imports',
  () => import('../commands/forget.ts'),
)
  .requiredOption('--dataset <name>', 'their dataset')
  .option('--allow', 'instead, let the next import bring them back');

command('delete', 'delete a dataset, a model or an experiment', () => import('../commands/delete.ts'))
  .addArgument(new Argument('<kind>', 'what to delete').choices(['dataset', 'model', 'experiment']))
  .argument('<name>', "a dataset's name, or the id of a model or an experiment")
  .option('--yes', 'do not ask first');
