#!/usr/bin/env node
import { CommanderError } from 'commander';
import { UserError } from '../domain/errors.ts';
import { noticeOf } from '../runtime/faults.ts';
import { explainFullDisk } from '../runtime/disk.ts';
import { program } from './program.ts';
import { printable } from './printable.ts';

const [FAILURE, WRONG_CALL] = [1, 2];

function exitStatusOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_CALL;
  if (!(error instanceof UserError)) {
    console.error(`error: ${noticeOf(error)}`);
    return FAILURE;
  }
  console.error(`error: ${printable(error.message)}`);
  return error.code === 'BAD_USER_INPUT' ? WRONG_CALL : FAILURE;
}

// A reader such as `head` may stop listening, and the command must still tidy up.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

await program.parseAsync().catch((error: unknown) => {
  process.exitCode = exitStatusOf(explainFullDisk(error));
});
