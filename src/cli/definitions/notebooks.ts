import { Argument, Option } from 'commander';
import { EXPORT_FORMATS, EXPORT_KIND_NAMES } from '../../jobs/exports/kinds.ts';
import { command } from '../command.ts';
import { number, repeated } from '../options.ts';

command(
  'export',
  "write predictions, embeddings or a model's inputs as CSV or Parquet",
  () => import('../commands/export.ts'),
)
  .addArgument(
    new Argument('<kind>', 'what to write; a view is nodes, features and edges').choices([
      ...EXPORT_KIND_NAMES,
      'view',
    ]),
  )
  .requiredOption('--out <file>', 'a .csv or .parquet file; for a view, a folder')
  .option('--model <id>', "the model (default: the dataset's current one)")
  .option('--dataset <name>', "the dataset (default: the model's)")
  .option('--courses <glob>', 'the courses (default: all)')
  .option('--day <day>', 'the day; for predictions, repeat it for more', repeated(number))
  .option('--stage <number>', 'instead of a day: each course at the end of this stage', number)
  .addOption(
    new Option('--format <format>', "(default: the file's ending; for a view, parquet)").choices(
      EXPORT_FORMATS,
    ),
  )
  .option('--no-protected', 'leave out what comes from protected attributes');

command(
  'evaluate <file>',
  "score predictions made elsewhere on a model's test set, beside the model's",
  () => import('../commands/evaluate.ts'),
)
  .requiredOption('--model <id>', 'the model whose split they were made for')
  .option('--day <day>', 'the day of the predictions, if the file has no such column or more days', number)
  .option('--partial', 'allow test learners to be missing, and compare on the others');
