import type { Command } from 'commander';
import { METRIC_NAMES, SPLITTINGS } from '../../domain/experiment.ts';
import { TARGETS } from '../../domain/model.ts';
import { command } from '../command.ts';
import { commaList, experimentKind, rival, varied } from '../experiment-options.ts';
import { choice, constantName, deviceOption, number, repeated, setting } from '../options.ts';
import { withReadingOptions } from './data.ts';

/** The options that say what is trained. */
function withTrainingOptions(trainer: Command): Command {
  return trainer
    .requiredOption('--dataset <name>', 'the dataset to learn from')
    .option('--architecture <name>', 'the network; `learnergraph architectures` lists them', constantName)
    .addOption(choice('--target <target>', 'what to predict', TARGETS))
    .option('--attribute <name>', 'for --target attribute: which one to complete')
    .option('--day <day>', 'train for this day alone (default: every day, or each stage)', number)
    .option('--courses <glob>', "the courses to use, such as 'FFF-*'")
    .option('--test-courses <glob>', 'the courses to test on (default: the latest finished runs)')
    .option('--test-learners <file>', 'a file of the learners to test on, one key a line')
    .option('--seed <seed>', 'the same seed gives the same model', number)
    .option('--set <key=value>', 'a setting; repeat it for more', repeated(setting))
    .addOption(deviceOption());
}

withTrainingOptions(command('train', 'train and measure a model', () => import('../commands/train.ts')));

withTrainingOptions(
  command(
    'experiment',
    'measure variants of a training on the same splits, and keep no model',
    () => import('../commands/experiment.ts'),
  ).addArgument(experimentKind()),
)
  .option(
    '--variant <variant>',
    "one more to try, such as mlp or 'gcn layers=1'; repeat it for more",
    repeated(rival),
  )
  .option(
    '--vary <key=values>',
    'for a sweep or a search: layers=1,2,3, or in a Bayesian search also width=16..256; repeat it for more',
    repeated(varied),
  )
  .option(
    '--weeks <weeks>',
    'for by-week, such as 5,10,15 (default: five, spread over a course)',
    commaList(number),
  )
  .option('--sizes <shares>', 'for by-size (default: 0.1,0.25,0.5,0.75,1)', commaList(number))
  .option(
    '--inputs <names>',
    'for omit (default: the activity types or columns that are read)',
    commaList(String),
  )
  .option('--most-inputs <count>', 'for omit without --inputs: how many at most (default: 50)', number)
  .option('--points <count>', 'how many a Bayesian search tries (default: 20)', number)
  .addOption(choice('--metric <metric>', 'what to compare or choose by, by default the first', METRIC_NAMES))
  .addOption(
    choice('--splitting <how>', 'what to test on, by default folds or a chosen test set', SPLITTINGS),
  )
  .option('--folds <count>', 'into how many folds the people are dealt (default: 5)', number)
  .option('--repeats <count>', 'how often the splitting is repeated (default: 1)', number)
  .option('--title <text>', 'what to call it')
  .option('--out <file>', 'also write the scores as CSV');

command('experiments [id]', 'list the experiments, or show one', () => import('../commands/experiments.ts'))
  .option('--dataset <name>', "list only this dataset's")
  .addOption(choice('--metric <metric>', 'what to compare by', METRIC_NAMES))
  .option('--out <file>', 'also write the scores as CSV');

withReadingOptions(
  command(
    'reproduce',
    "run a paper's experiments, and print its figures beside ours",
    () => import('../commands/reproduce.ts'),
  )
    .argument('<paper>', 'app-tgn, a-mtgcn, social-gcn, ra-hgn or lie-dropout', constantName)
    .option('--data <paths...>', 'the files, folders or zip archives to import, unless they have been')
    .option('--dataset <name>', "the dataset to use, or to import into (default: the path's name)")
    .option('--list', 'only list the experiments, and how many trainings they take')
    .option('--only <names>', 'the experiments to run, with commas between them', commaList(String))
    .option('--quick', 'one split and two epochs: it shows that all works, and measures nothing well')
    .option('--repeats <count>', 'how often each splitting is repeated (default: as in the paper)', number)
    .option('--courses <glob>', "the courses to use (default: the paper's, if they are there)")
    .option('--day <day>', "the day to predict at (default: the paper's, or the middle of a course)", number)
    .option('--seed <seed>', 'the same seed gives the same figures', number)
    .option('--set <key=value>', 'a setting; repeat it for more', repeated(setting))
    .option('--out <file>', 'also write the scores as CSV')
    .addOption(deviceOption()),
);
