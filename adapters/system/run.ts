import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { buffer, text } from 'node:stream/consumers';
import { EruError } from '../../review/errors.js';

export interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string | Buffer;
  signal?: AbortSignal;
}

export interface RunResult {
  /** Null when a signal ended the program. */
  exitCode: number | null;
  stdout: Buffer;
  stderr: string;
}

/** Runs a trusted tool to its end. The caller decides what its exit code means. */
export async function run(program: string, args: readonly string[], options: RunOptions = {}): Promise<RunResult> {
  const { input, ...spawnOptions } = options;
  const child = spawn(program, args, spawnOptions);
  // A program may exit without reading its input; its exit code tells the story.
  child.stdin.on('error', () => {}).end(input);
  try {
    const [[exitCode], stdout, stderr] = await Promise.all([
      once(child, 'close'),
      buffer(child.stdout),
      text(child.stderr),
    ]);
    return { exitCode, stdout, stderr };
  } catch (error) {
    if (!hasCode(error, 'ENOENT')) throw error;
    throw new EruError('missing-tool', `${program} was not found.`, `Install ${program} and put it on PATH.`);
  }
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}
