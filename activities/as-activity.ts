import { Context } from '@temporalio/activity';
import { ApplicationFailure } from '@temporalio/common';
import { EruError } from '../review/errors.js';

const HEARTBEAT_MS = 500;

/** Heartbeats are how a cancellation arrives. An `EruError` crosses Temporal by its code, and is not retried. */
export async function asActivity<Output>(work: (signal: AbortSignal) => Promise<Output>): Promise<Output> {
  const context = Context.current();
  const heartbeats = setInterval(() => context.heartbeat(), HEARTBEAT_MS);
  try {
    return await work(context.cancellationSignal);
  } catch (error) {
    context.cancellationSignal.throwIfAborted();
    if (error instanceof EruError) throw ApplicationFailure.nonRetryable(error.problem, error.code, error.remedy);
    throw error;
  } finally {
    clearInterval(heartbeats);
  }
}
