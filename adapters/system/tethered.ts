import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Duplex } from 'node:stream';
import type { RunOptions } from './run.js';

export interface TetheredOptions extends RunOptions {
  timeoutSeconds: number;
  onStdout: (chunk: Buffer) => void;
  onStderr: (chunk: Buffer) => void;
  onSpawn?: (pid: number) => void;
  /** Gets the other end of the program's descriptor 4. */
  onChannel?: (channel: Duplex) => void;
}

export type Ending = { kind: 'exited'; exitCode: number } | { kind: 'killed' } | { kind: 'timed-out' };

// Descriptor 3 closes when we let go of it or die, even by kill -9. The watcher then kills its process group.
const TETHER = '(trap "" TERM; read -r _ <&3; kill -KILL 0) </dev/null >/dev/null 2>&1 4>&- & exec "$@" 3<&-';
const DRAIN_MS = 1000;

/** Runs a program whose process group cannot outlive this call or this process. Throws when `signal` aborts. */
export async function runTethered(command: readonly string[], options: TetheredOptions): Promise<Ending> {
  const { cwd, env, input, signal } = options;
  signal?.throwIfAborted();
  const child = spawn('/bin/sh', ['-c', TETHER, 'sh', ...command], {
    cwd,
    env,
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe', options.onChannel ? 'pipe' : 'ignore'],
  }) as ChildProcessWithoutNullStreams;
  if (child.pid) options.onSpawn?.(child.pid);
  options.onChannel?.(child.stdio[4] as Duplex);
  child.stdin.on('error', () => {}).end(input);
  child.stdout.on('data', options.onStdout);
  child.stderr.on('data', options.onStderr);

  let timedOut = false;
  const cut = (): void => void child.stdio[3]?.destroy();
  const timer = setTimeout(() => {
    timedOut = true;
    cut();
  }, options.timeoutSeconds * 1000);
  signal?.addEventListener('abort', cut);
  child.once('exit', () => {
    clearTimeout(timer);
    cut();
    // A daemon that left the group can hold the pipes open for ever.
    setTimeout(() => {
      for (const stream of child.stdio) stream?.destroy();
    }, DRAIN_MS).unref();
  });

  try {
    const [exitCode] = await once(child, 'close');
    signal?.throwIfAborted();
    if (timedOut) return { kind: 'timed-out' };
    return exitCode === null ? { kind: 'killed' } : { kind: 'exited', exitCode };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cut);
  }
}

/** Runs `script` with `args` when `work` ends, or when this process does, even by kill -9. */
export async function withCleanup<Result>(
  { script, args, env }: { script: string; args: readonly string[]; env?: NodeJS.ProcessEnv },
  work: () => Promise<Result>,
): Promise<Result> {
  const cleaner = spawn('/bin/sh', ['-c', `read -r _; ${script}`, 'sh', ...args], {
    env,
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  await once(cleaner, 'spawn');
  const cleaned = once(cleaner, 'exit');
  try {
    return await work();
  } finally {
    cleaner.stdin.destroy();
    await cleaned;
  }
}
