// What a client, the supervisor and the `change` workflow must agree on.
import type { QueryDefinition, SignalDefinition } from '@temporalio/common';
import { defineQuery, defineSignal } from '@temporalio/workflow';
import type { ChangeRef } from '../review/change.js';
import type { Wishes } from '../review/pin.js';
import type { Outcome } from '../review/verdict/outcome.js';

/** How every review of a change is made and delivered. */
export interface Brief extends Wishes {
  maxCostUsd?: number;
  /** Whether a pull request's verdict is staged as a draft. False is shadow mode. */
  stage: boolean;
  /** Whose draft it is: a login among the operator's people. By default the owner of `GITHUB_TOKEN`. */
  person?: string;
}

export interface ChangeInput {
  change: ChangeRef;
  brief: Brief;
  /** The workflow that hands out slots. Without one, a review starts at once. */
  supervisor?: string;
  /** How long to wait for a further push before reviewing. */
  quietSeconds: number;
  /** How long to wait for a signal before ending. The next signal starts it again, from the store. */
  idleSeconds: number;
}

export interface ChangeStatus {
  state: 'idle' | 'settling' | 'queued' | 'reviewing' | 'awaiting-approval' | 'staging' | 'awaiting-person' | 'closed';
  /** The head of the running or last review. */
  head?: string;
  review?: string;
  outcome?: Outcome;
  /** What became of the draft, or why the last round failed. */
  note?: string;
}

/** `head`, when given, lets the workflow ignore a repeat. It always reviews the head that it finds. */
export const newHeadSignal: SignalDefinition<[{ head?: string }?]> = defineSignal('newHead');
export const rerunSignal: SignalDefinition = defineSignal('rerunRepros');
export const reviewAgainSignal: SignalDefinition = defineSignal('reviewAgain');
export const wontFixSignal: SignalDefinition<[{ id: string; reason: string; by: string }]> = defineSignal('wontFix');
/** Without `ceilingUsd`, it approves the estimate with a margin. */
export const approveChangeSpendSignal: SignalDefinition<[{ ceilingUsd?: number }?]> = defineSignal('approveSpend');
export const closedSignal: SignalDefinition = defineSignal('closed');
export const statusQuery: QueryDefinition<ChangeStatus> = defineQuery('status');

/** To the supervisor: this change wants to review, and may spend up to `ceilingUsd`. Asking again replaces the request. */
export const requestSlotSignal: SignalDefinition<[{ workflowId: string; ceilingUsd: number }]> =
  defineSignal('requestSlot');
/** To the change: go ahead. */
export const slotGrantedSignal: SignalDefinition = defineSignal('slotGranted');
/** To the supervisor: the slot, or the wish for one, is given up. `spentUsd` is what was spent while holding it. */
export const releaseSlotSignal: SignalDefinition<[{ workflowId: string; spentUsd: number }]> =
  defineSignal('releaseSlot');
