#!/usr/bin/env node
import { CommanderError } from 'commander';
import { EruError, messageOf } from '../review/errors.js';
import { inert } from '../review/inert.js';
import { createProgram } from './program.js';

function exitCodeAfter(error: unknown): number {
  // Commander has already printed its message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const known = error instanceof EruError;
  const detail = process.env.ERU_DEBUG && error instanceof Error ? error.stack : messageOf(error);
  const remedy = known ? '' : '\nThis is a fault in Eru. Run again with ERU_DEBUG=1 to see where.';
  process.stderr.write(`eru: ${inert(`${detail}`)}${remedy}\n`);
  return known ? error.exitCode : 3;
}

// A reader that leaves early, such as `head`, must not change the exit code.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
// Node's own exit code for a crash is 1, which would read as a verdict.
process.on('uncaughtException', (error) => process.exit(exitCodeAfter(error)));

// Until a command has answered, an exit is no success.
process.exitCode = 3;
createProgram((exitCode) => {
  process.exitCode = exitCode;
})
  .parseAsync()
  .catch((error) => {
    process.exitCode = exitCodeAfter(error);
  });
