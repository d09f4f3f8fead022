import { type Command, Option } from 'commander';
import { DATE_ORDERS } from '../../sources/date-spellings.ts';
import { command } from '../command.ts';
import { deviceOption, number, repeated } from '../options.ts';

/** The options that say how files are read. */
export function withReadingOptions(reader: Command): Command {
  const columns = (text: string, earlier: string[] = []) => [
    ...earlier,
    ...text.split(',').filter((name) => name.trim()),
  ];
  return reader
    .option(
      '--format <format>',
      'the format of the files, such as moodle, files or table (default: recognized from them)',
    )
    .option('--mapping <file>', 'the YAML that describes them (default: a mapping.yaml among them)')
    .addOption(
      new Option('--date-order <order>', 'for dates such as 5/4/26 that could be either').choices(
        DATE_ORDERS,
      ),
    )
    .option('--key <column>', "a table's column of learner ids (default: the row number)")
    .option('--outcome <column>', 'its column of outcomes (default: the one with an obvious header)')
    .option('--grade <column>', 'its column of final grades (default: the outcome, if that is a number)')
    .option('--course <column>', 'its column of courses (default: one course, "all")')
    .option('--categories <columns>', 'columns whose numbers are codes, with commas between them', columns)
    .option('--protected <columns>', 'more columns that a model sees only on request', columns)
    .option('--ignore <columns>', 'columns to leave out', columns)
    .option(
      '--missing <[column=]value>',
      'what stands for a missing value; repeat it for more',
      repeated(String),
    );
}

withReadingOptions(
  command(
    'start [path]',
    'serve; with a path, or in an empty home, first import, train and score',
    () => import('../commands/start.ts'),
  ),
)
  .option('--name <name>', "the dataset's name (default: the path's)")
  .addOption(deviceOption());

withReadingOptions(
  command(
    'import <paths...>',
    'read files, folders or zip archives into a dataset',
    () => import('../commands/import.ts'),
  ),
)
  .option('--name <name>', 'the dataset to create, or to add to (required, but for a dry run)')
  .option(
    '--dry-run',
    'store nothing: show what is understood, and write drafts of the mapping and the overrides',
  )
  .option('--out <folder>', 'where a dry run writes its drafts (default: beside the files)')
  .option('--no-rescore', 'do not score the courses that it changes with the current models');

command('simulate', 'import made-up courses with a planted signal', () => import('../commands/simulate.ts'))
  .option('--name <name>', 'the dataset to create', 'simulated')
  .option('--out <folder>', "import nothing: write an analyst's Moodle exports of two Mondays")
  .option('--learners <count>', 'how many people', number)
  .option('--subjects <count>', 'how many courses run each term', number)
  .option('--terms <count>', 'how many terms; of several, the last is still running', number)
  .option('--days <count>', 'the length of a course', number)
  .option('--signal <share>', 'how far outcomes follow behavior, from 0 to 1', number)
  .option('--seed <seed>', 'the same seed gives the same data', number);

command('datasets', 'list the datasets', () => import('../commands/datasets.ts'));
