import { Option } from 'commander';
import { RULE_PRESETS } from '../../domain/intervention-rule.ts';
import { command } from '../command.ts';
import { choice, number } from '../options.ts';

command(
  'interventions',
  "count who gets each of the rules' suggestions",
  () => import('../commands/interventions.ts'),
)
  .requiredOption('--dataset <name>', 'the dataset to look at')
  .option('--courses <glob>', 'the courses to look at')
  .option('--day <day>', "read only what came before this day (default: each course's latest)", number)
  .option('--out <file>', 'also write each learner, suggestion and reason as CSV');

command(
  'rules',
  'print the intervention rules as a file to edit, or change them',
  () => import('../commands/rules.ts'),
)
  .requiredOption('--dataset <name>', 'whose rules')
  .addOption(
    new Option('--from <file>', 'replace them with those in a YAML or JSON file').conflicts(['add', 'reset']),
  )
  .addOption(choice('--add <preset>', 'add ready-made rules', RULE_PRESETS).conflicts('reset'))
  .option(
    '--least-confidence <share>',
    'let the added rules read inferred values this sure, from 0 to 1',
    number,
  )
  .option('--reset', 'go back to the default rules');
