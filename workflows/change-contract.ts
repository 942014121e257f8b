// What a client, the supervisor and the `change` workflow must agree on.
import type { QueryDefinition, SignalDefinition } from '@temporalio/common';
import { defineQuery, defineSignal } from '@temporalio/workflow';
import type { ChangeRef } from '../review/change.js';
import type { Brief, ChangeStatus } from '../review/change-status.js';

export type { Brief, ChangeStatus };

export interface ChangeInput {
  change: ChangeRef;
  brief: Brief;
  /** The workflow that hands out slots. Without one, a review starts at once. */
  supervisor?: string;
  /** How long to wait for a further push before reviewing. */
  quietSeconds: number;
  /** How long to wait for a signal before ending. The next signal starts it again, from the store. */
  idleSeconds: number;
  /** How often to look whether a person's own draft is gone. By default a minute. */
  retrySeconds?: number;
  /** How long an estimate over the ceiling can be approved. By default a day. */
  approvalSeconds?: number;
}

/** A person's own request. What it names overrides the brief: its shape until the next request, the rest for a round. */
export type RoundRequest = Partial<Brief> & { again?: boolean };

/** `head`, when given, lets the workflow ignore a repeat. It always reviews the head that it finds. */
export const newHeadSignal: SignalDefinition<[{ head?: string }?]> = defineSignal('newHead');
export const rerunSignal: SignalDefinition = defineSignal('rerunRepros');
/** Of several signals with the same `once`, only the first counts. */
export const reviewAgainSignal: SignalDefinition<[{ once?: string }?]> = defineSignal('reviewAgain');
export const wontFixSignal: SignalDefinition<[{ id: string; reason: string; by: string }]> = defineSignal('wontFix');
/** Without `ceilingUsd`, it approves the estimate with a margin. */
export const approveChangeSpendSignal: SignalDefinition<[{ ceilingUsd?: number }?]> = defineSignal('approveSpend');
export const closedSignal: SignalDefinition = defineSignal('closed');
export const requestReviewSignal: SignalDefinition<[RoundRequest?]> = defineSignal('requestReview');
/** Replaces the brief from the next round on, and its `stage: false` at once. */
export const briefSignal: SignalDefinition<[Brief]> = defineSignal('brief');
export const statusQuery: QueryDefinition<ChangeStatus> = defineQuery('status');

/** To the supervisor: this change wants to review, and may spend up to `ceilingUsd`. Asking again replaces the request. */
export const requestSlotSignal: SignalDefinition<[{ workflowId: string; ceilingUsd: number; ticket?: string }]> =
  defineSignal('requestSlot');
/** To the change: go ahead. A grant with the `ticket` of an earlier request is ignored. */
export const slotGrantedSignal: SignalDefinition<[{ ticket?: string }?]> = defineSignal('slotGranted');
/** To the supervisor: the slot, or the wish for one, is given up. `spentUsd` is what was spent while holding it. */
export const releaseSlotSignal: SignalDefinition<[{ workflowId: string; spentUsd: number }]> =
  defineSignal('releaseSlot');
