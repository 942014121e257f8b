import { ApplicationFailure } from '@temporalio/common';
import type { Failure } from '../review/change-status.js';
import { isErrorCode, messageOf } from '../review/errors.js';

/** Finds the `EruError` that a step threw inside the failures that Temporal wrapped around it. */
export function failureOf(error: unknown): Failure {
  let root = error;
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if (cause instanceof ApplicationFailure && isErrorCode(cause.type)) {
      return { code: cause.type, problem: cause.message, remedy: String(cause.details?.[0]) };
    }
    root = cause;
  }
  const remedy = 'Run the same command again: finished work is kept. `eru ui` shows the history.';
  return { code: 'temporal', problem: `The review stopped before its end: ${messageOf(root)}`, remedy };
}
