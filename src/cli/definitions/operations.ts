import { command } from '../command.ts';

command(
  'backup <file>',
  'write all data, the secrets and the audit log to one file; a server may be running',
  () => import('../commands/backup.ts'),
);

command('restore <file>', 'fill an empty home from a backup', () => import('../commands/restore.ts')).option(
  '--dry-run',
  'only check that the file is whole, and that this version can read it',
);

command(
  'prune',
  'remove superseded scorings, jobs and audit entries that are past their time',
  () => import('../commands/prune.ts'),
).option('--dry-run', 'only count them');
