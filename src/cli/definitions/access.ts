import { ROLES } from '../../domain/access.ts';
import { command } from '../command.ts';
import { choice, number } from '../options.ts';

command('token <name>', 'issue a named token, and print it once', () => import('../commands/token.ts'))
  .addOption(choice('--role <role>', 'what it may do', ROLES).makeOptionMandatory())
  .option('--protected-attributes', 'let it read protected attributes too; an analyst then gets Cypher')
  .option('--dataset <name>', "the dataset of a teacher's courses")
  .option('--courses <glob>', "a teacher's courses, beside those that a staff table gives the name")
  .option('--days <count>', 'how long it lasts (default: until it is revoked)', number);

command('tokens', 'list the named tokens', () => import('../commands/tokens.ts'));

command('revoke <name>', 'end a named token', () => import('../commands/revoke.ts'));

command(
  'staff <file>',
  "replace the table of who teaches a dataset's courses",
  () => import('../commands/staff.ts'),
).requiredOption('--dataset <name>', 'whose courses they are');

command('audit', 'show who read learners, and who changed what', () => import('../commands/audit.ts'))
  .option('--since <date>', 'the first day, as YYYY-MM-DD (default: a week ago)')
  .option('--who <name>', "only this token's, or this person's")
  .option('--learner <key>', 'only what concerns this learner, by key, e-mail address or name');
