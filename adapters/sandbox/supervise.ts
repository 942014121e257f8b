import type { Duplex } from 'node:stream';
import { clip, linesOf, plural } from '../../review/text.js';
import { runTethered } from '../system/tethered.js';
import { memoryExceeded } from './memory.js';
import { BoundedOutput } from './output.js';
import type { Job, NotRun, Outcome, SandboxContext } from './sandbox.js';

/**
 * Runs inside the sandbox. It reports the command's start and exit code on stdout, which the command cannot reach, so
 * no failure of the sandbox can pass for the command's own. The output goes to stderr through a real pipe, because
 * Node's pipes are sockets, on which `> /dev/stderr` fails. The traps let it outlast a script that ends in `kill 0`.
 */
const REPORTER = `trap : TERM; exec 3>&1; echo started || exit
{ trap : TERM; sh -c "$1" </dev/null 2>&1 3>&- 4>&-; echo "exited $?" >&3; } | { trap "" TERM; cat >&2; }`;

/** How long a command's leftover processes may hold its output open. */
const DRAIN_SECONDS = 1;
const KILLED = 137;

export interface Launch {
  /** The program that starts the sandbox and its arguments. The command is appended. */
  prefix: string[];
  cwd?: string;
  env: NodeJS.ProcessEnv;
  /** False when the sandbox limits memory itself. */
  watchMemory: boolean;
  /** What to do when it cannot start. */
  remedy: string;
  onChannel?: (channel: Duplex) => void;
}

interface Observed {
  started: boolean;
  exitCode?: number;
  stoppedFor?: 'stalled' | 'time' | 'memory';
  output: string;
}

/** Runs a job's command within its limits, and says whose ending it was: the command's or the sandbox's. */
export async function supervise(launch: Launch, job: Job, context: SandboxContext): Promise<Outcome> {
  const observed = await observe(launch, job, context);
  const { exitCode, output } = observed;
  if (exitCode !== undefined && ![126, 127, KILLED].includes(exitCode)) return { kind: 'exited', exitCode, output };
  const cause = causeOf(observed);
  const [problem, remedy] = explain(cause, observed, launch, job, context);
  return { kind: 'not-run', cause, problem, remedy, output };
}

async function observe(launch: Launch, job: Job, { settings, signal }: SandboxContext): Promise<Observed> {
  const seen: Omit<Observed, 'output'> = { started: false };
  const output = new BoundedOutput();
  const stopper = new AbortController();
  const stop = (reason?: Observed['stoppedFor']): void => {
    seen.stoppedFor ??= reason;
    stopper.abort();
  };
  let deadline: NodeJS.Timeout | undefined;
  const stopAfter = (seconds: number, reason?: Observed['stoppedFor']): void => {
    clearTimeout(deadline);
    deadline = setTimeout(stop, seconds * 1000, reason);
  };
  const onReport = (chunk: Buffer): void => {
    if (!seen.started && chunk.includes('started\n')) {
      seen.started = true;
      stopAfter(job.timeoutSeconds, 'time');
    }
    const exit = /^exited (\d+)$/m.exec(chunk.toString());
    if (!exit) return;
    seen.exitCode = Number(exit[1]);
    stopAfter(DRAIN_SECONDS);
  };
  const watchMemory = (pid: number): void =>
    void memoryExceeded(pid, settings.memoryMb, stopper.signal).then(
      () => stop('memory'),
      () => {},
    );

  stopAfter(settings.startSeconds, 'stalled');
  try {
    await runTethered([...launch.prefix, 'sh', '-c', REPORTER, 'sh', job.command], {
      cwd: launch.cwd,
      env: launch.env,
      signal: AbortSignal.any(signal ? [signal, stopper.signal] : [stopper.signal]),
      timeoutSeconds: settings.startSeconds + job.timeoutSeconds + DRAIN_SECONDS,
      onStdout: onReport,
      onStderr: (chunk) => output.add(chunk),
      onSpawn: launch.watchMemory ? watchMemory : undefined,
      onChannel: launch.onChannel,
    });
  } catch (error) {
    if (signal?.aborted || !stopper.signal.aborted) throw error;
  } finally {
    clearTimeout(deadline);
    stopper.abort();
  }
  return { ...seen, output: output.text() };
}

function causeOf({ started, exitCode, stoppedFor }: Observed): NotRun['cause'] {
  if (exitCode !== undefined) return exitCode === KILLED ? 'died' : 'missing-tool';
  return stoppedFor ?? (started ? 'died' : 'no-start');
}

function explain(
  cause: NotRun['cause'],
  { exitCode, output }: Observed,
  launch: Launch,
  job: Job,
  { settings }: SandboxContext,
): [problem: string, remedy: string] {
  const lastWords = clip(linesOf(output).at(-1) ?? 'it gave no reason', 300);
  switch (cause) {
    case 'no-start':
      return [`The sandbox could not start (${lastWords}).`, launch.remedy];
    case 'stalled':
      return [
        `The sandbox did not start within ${plural(settings.startSeconds, 'second')}.`,
        'Run `eru doctor`. On a slow machine, raise `sandbox.startSeconds`.',
      ];
    case 'died':
      return ['The command was killed before it ended.', 'If it ran out of memory, raise `sandbox.memoryMb`.'];
    case 'time':
      return [
        `It timed out after ${plural(job.timeoutSeconds, 'second')}.`,
        `Raise \`${job.installs ? 'sandbox.setupSeconds' : 'timeoutSeconds'}\` if it needs longer.`,
      ];
    case 'memory':
      return [`It used more than ${settings.memoryMb} MB of memory.`, 'Raise `sandbox.memoryMb` if it needs more.'];
    case 'missing-tool':
      return [
        `A tool is missing or cannot be run (exit ${exitCode}).`,
        "Install it or the project's dependencies, or set `setup` or `image` in .eru.yml.",
      ];
  }
}
