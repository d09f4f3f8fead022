import { Option } from 'commander';
import { RULE_PRESETS } from '../../domain/intervention-rule.ts';
import { command } from '../command.ts';
import { choice, deviceOption, number } from '../options.ts';

const SHORTLIST_RULES = ['top', 'precision', 'recall'];

function shortlistRule(flags: string, description: string): Option {
  const option = new Option(flags, description).argParser(number);
  return option.conflicts(SHORTLIST_RULES.filter((name) => name !== option.name()));
}

command(
  'warnings',
  'list who is most at risk in each course, and why',
  () => import('../commands/warnings.ts'),
)
  .requiredOption('--dataset <name>', 'the dataset to look at')
  .option('--courses <glob>', 'the courses to look at (default: the running ones, else all that are scored)')
  .option('--model <id>', "whose risks (default: the dataset's current model)")
  .option('--day <day>', "a day that is scored (default: each course's latest)", number)
  .addOption(shortlistRule('--top <count>', 'this many of each course (default: 10)'))
  .addOption(shortlistRule('--precision <share>', 'the longest list of which this share should end badly'))
  .addOption(shortlistRule('--recall <share>', 'the shortest list that should hold this share of them'))
  .option('--threshold <risk>', 'those with this risk or more (default with --new-since: 0.5)', number)
  .option('--new-since <date|day>', 'only those who were not at risk on this date, or day of the course')
  .addOption(new Option('--contacted [since]', 'only those contacted, or contacted since a date'))
  .addOption(new Option('--not-contacted [since]', 'only the others').conflicts('contacted'))
  .addOption(new Option('--flagged-wrong', 'only those whose flag was marked wrong'))
  .addOption(new Option('--not-flagged-wrong', 'only the others').conflicts('flaggedWrong'))
  .option('--together', 'make one list of all the courses')
  .option('--reasons <count>', 'how many reasons to give for each learner (default: 3)', number)
  .option('--out <file>', 'write the learners as CSV, and print only the totals');

command(
  'report',
  'write a spreadsheet for each running course, of who is most at risk and why',
  () => import('../commands/report.ts'),
)
  .requiredOption('--out <folder>', 'where to write them; a file of an earlier report is replaced')
  .option('--top <count>', 'how many of each course (default: 10)', number)
  .option('--dataset <name>', 'the dataset to look at (default: the only one)')
  .option('--courses <glob>', 'the courses to look at (default: the running ones, else all)')
  .option('--as-of <date>', "as it stood on this date, YYYY-MM-DD (default: each course's latest)")
  .option('--model <id>', "whose risks (default: the dataset's current model)")
  .option('--reasons <count>', 'how many reasons to give for each learner (default: 3)', number)
  .option('--csv', 'write CSV instead of xlsx')
  .addOption(deviceOption());

command(
  'follow-up <learner>',
  "show a learner's risk history and follow-ups, or record one",
  () => import('../commands/follow-up.ts'),
)
  .requiredOption('--dataset <name>', 'their dataset')
  .option('--course <key>', 'their course, if they have several')
  .addOption(new Option('--contacted', 'record a contact').conflicts(['wrong', 'undo']))
  .addOption(new Option('--wrong', 'mark their flag wrong').conflicts('undo'))
  .option('--note <text>', 'what to keep of it')
  .option('--by <name>', 'who did it')
  .option('--at <time>', 'when: a date, or a time with its zone (default: now)')
  .option('--undo <id>', 'delete one of their follow-ups');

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
