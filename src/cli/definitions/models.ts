import { command } from '../command.ts';
import { deviceOption, number, repeated } from '../options.ts';

command('predict', 'score courses with a model', () => import('../commands/predict.ts'))
  .requiredOption('--model <id>', 'the model to score with')
  .option('--dataset <name>', "the dataset to score (default: the model's)")
  .option('--courses <glob>', 'the courses to score')
  .option(
    '--day <day>',
    "a day to score; repeat it for more (default: the model's stages or day, else each course's latest)",
    repeated(number),
  )
  .option('--as-of <date>', 'score each course that runs on this date, YYYY-MM-DD, at its own day of it')
  .option('--weekly', 'score every seventh day, and the latest')
  .option('--out <file>', 'also write the predictions, as .csv or .parquet')
  .addOption(deviceOption());

command(
  'use <model>',
  'make a model the one that answers when a query names none',
  () => import('../commands/use.ts'),
);

command(
  'card <model>',
  "print a model's card: how far to trust it, and for whom",
  () => import('../commands/card.ts'),
).option('--out <file>', 'write the Markdown to a file instead');

command('models', 'list the models', () => import('../commands/models.ts'));
command(
  'architectures',
  'list the networks and their settings',
  () => import('../commands/architectures.ts'),
);
