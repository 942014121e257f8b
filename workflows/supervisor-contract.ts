// What `eru serve` and the `supervisor` workflow must agree on. The signals for slots are in change-contract.ts.
import type { QueryDefinition, SignalDefinition } from '@temporalio/common';
import { defineQuery, defineSignal } from '@temporalio/workflow';
import type { Caps, SlotBook } from '../review/supervisor/slots.js';

export interface Orders extends Caps {
  /** Each as `owner/name`. */
  repositories: string[];
  pollSeconds: number;
}

export interface SupervisorInput {
  orders: Orders;
  /** From the previous run. */
  book?: SlotBook;
}

export const ordersSignal: SignalDefinition<[Orders]> = defineSignal('orders');
/** Look at this repository now, instead of at the next poll. */
export const lookNowSignal: SignalDefinition<[repository: string]> = defineSignal('lookNow');
export const slotsQuery: QueryDefinition<SlotBook> = defineQuery('slots');
