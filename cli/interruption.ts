import { constants } from 'node:os';
import { say } from './terminal/page.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const TIDY_MS = 5_000;

/** Gives `work` a moment to stop in order at Ctrl-C. A second Ctrl-C ends the process at once. */
export async function interruptibly(farewell: string, work: (signal: AbortSignal) => Promise<number>): Promise<number> {
  const controller = new AbortController();
  const interrupt = (name: (typeof SIGNALS)[number]): void => {
    const exitCode = 128 + constants.signals[name];
    if (controller.signal.aborted) process.exit(exitCode);
    controller.abort(exitCode);
    setTimeout(() => process.exit(exitCode), TIDY_MS).unref();
  };
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    return await work(controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) throw error;
    say(farewell);
    return controller.signal.reason;
  }
}
