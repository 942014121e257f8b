// Asks a change for a round, follows it, and prints what came of it.
import type { Operator } from '../adapters/settings/operator.js';
import type { ChangeHandle } from '../client/changes.js';
import type { ChangeRef } from '../review/change.js';
import { type Brief, type ChangeStatus, errorOf } from '../review/change-status.js';
import { EruError } from '../review/errors.js';
import { EXIT_CODES } from '../review/verdict/outcome.js';
import { driveChange } from '../worker/local-change.js';
import { announce, askToSpend, canAsk, sayNothingToReview } from './attend.js';
import { interruptibly } from './interruption.js';
import type { OutputOptions } from './options.js';
import { say } from './terminal/page.js';
import type { ProgressView } from './terminal/progress.js';
import { printDelivered } from './terminal/staging.js';

export interface Errand {
  brief: Brief;
  send(change: ChangeHandle): Promise<void>;
  /** Its signal cancels a running review, so it does not wait for another command to finish. */
  isUrgent?: boolean;
  /** Takes the status at which the change came to rest, and returns the exit code. */
  conclude(status: ChangeStatus): Promise<number>;
}

export async function runErrand(operator: Operator, change: ChangeRef, errand: Errand): Promise<number> {
  const { brief, send, isUrgent, conclude } = errand;
  if (change.kind === 'pull' && brief.stage) {
    const { checkDraftOwner } = await import('../activities/stage/index.js');
    await checkDraftOwner(operator, change.origin, brief.person);
  }
  return interruptibly('Interrupted. The same command resumes this review.', async (signal) => {
    const board = new Board(operator);
    const drive = async (handle: ChangeHandle): Promise<ChangeStatus> => {
      await send(handle);
      return attend(board, handle, signal);
    };
    const cutIn = isUrgent ? send : undefined;
    return conclude(
      await driveChange(operator, change, drive, {
        brief,
        cutIn,
        onPinned: (review) => board.turnTo(review),
        onNotice: say,
        signal,
      }),
    );
  });
}

/** The progress of whichever review the change has come to. */
class Board {
  view?: ProgressView;
  private review?: string;

  constructor(private readonly operator: Operator) {}

  async turnTo(review: string): Promise<void> {
    if (review === this.review) return;
    this.review = review;
    this.view?.settle();
    this.view = announce(await this.operator.store.read(review, 'pin'));
  }
}

async function attend(board: Board, handle: ChangeHandle, signal: AbortSignal): Promise<ChangeStatus> {
  const status = await showProgress(board, handle, signal);
  const approval = status.state === 'awaiting-approval' && canAsk() ? status.approval : undefined;
  const raisedUsd = approval && (await askToSpend(approval, signal));
  if (!raisedUsd) return status;
  await handle.approveSpend(raisedUsd);
  return attend(board, handle, signal);
}

async function showProgress(board: Board, handle: ChangeHandle, signal: AbortSignal): Promise<ChangeStatus> {
  let last: ChangeStatus = { state: 'settling' };
  try {
    for await (const { progress, ...status } of handle.watch(signal)) {
      const { review, state } = status;
      if (review && (state === 'queued' || state === 'reviewing')) await board.turnTo(review);
      if (state === 'queued' && last.state !== 'queued') say('Waiting for a slot from the supervisor.');
      if (progress) board.view?.show(progress);
      last = status;
    }
    return last;
  } finally {
    board.view?.settle();
  }
}

/** Prints the verdict if there is one, even when it could not be delivered. */
export async function printRound({ store }: Operator, status: ChangeStatus, options: OutputOptions): Promise<number> {
  const { review, outcome, failure } = status;
  if (review && outcome) {
    printDelivered(await store.read(review, 'report'), status, options);
    return EXIT_CODES[outcome] || (failure ? errorOf(failure).exitCode : 0);
  }
  if (failure) throw errorOf(failure);
  if (review && status.state === 'idle') return sayNothingToReview(await store.read(review, 'pin'), options);
  throw new EruError('temporal', 'The change was closed before its verdict.', 'The same command reviews it anyway.');
}
