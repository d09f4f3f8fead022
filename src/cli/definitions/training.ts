import { TARGETS } from '../../domain/model.ts';
import { command } from '../command.ts';
import { choice, constantName, deviceOption, number, repeated, setting } from '../options.ts';

command('train', 'train and measure a model', () => import('../commands/train.ts'))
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
