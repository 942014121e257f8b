import { sumOf } from '../collections.js';

/** A review's wish to run, or its right to. */
export interface Slot {
  workflowId: string;
  ceilingUsd: number;
  /** Goes back with the grant, so that a late one is not taken for that of a newer request. */
  ticket?: string;
}

export interface Caps {
  maxReviews: number;
  dailyCapUsd: number;
}

/** All that the supervisor remembers. */
export interface SlotBook {
  running: Slot[];
  /** In the order in which they asked. */
  waiting: Slot[];
  /** The UTC date to which `spentUsd` belongs. */
  day: string;
  spentUsd: number;
}

/** Why no slot that frees today will serve a request. */
export type Obstacle = 'over-the-cap' | 'spent-for-today';

/** What the operator should hear of a slot. */
export interface SlotNews extends Slot {
  event: Obstacle | 'reclaimed';
}

/** Sums of cents are not exact. */
const ROUNDING_USD = 1e-9;

/** Hands out slots, first come first served, within the cap on live reviews and the cap on a day's spend. */
export class Slots {
  constructor(
    private readonly caps: Caps,
    readonly book: SlotBook = { running: [], waiting: [], day: '', spentUsd: 0 },
  ) {}

  /** A review's spend counts on the day that it ends. Until then its ceiling does. */
  turnTo(day: string): void {
    if (day > this.book.day) Object.assign(this.book, { day, spentUsd: 0 });
  }

  /** Whoever waits keeps their place. A holder asks only if its workflow was lost and started again. */
  request(slot: Slot): void {
    const held = this.book.running.find(({ workflowId }) => workflowId === slot.workflowId);
    if (held) this.reclaim(held);
    const place = this.book.waiting.findIndex(({ workflowId }) => workflowId === slot.workflowId);
    if (place === -1) this.book.waiting.push(slot);
    else this.book.waiting[place] = slot;
  }

  release(workflowId: string, spentUsd: number): void {
    const isOthers = (slot: Slot): boolean => slot.workflowId !== workflowId;
    this.book.running = this.book.running.filter(isOthers);
    this.book.waiting = this.book.waiting.filter(isOthers);
    this.book.spentUsd += spentUsd;
  }

  /** Nobody knows what a lost review spent, so it counts for all that it could have. */
  reclaim({ workflowId, ceilingUsd }: Slot): void {
    this.release(workflowId, ceilingUsd);
  }

  /** The request whose turn it is, if there is room for it now. One with an obstacle holds nobody up. */
  next(): Slot | undefined {
    const { running, waiting } = this.book;
    if (running.length >= this.caps.maxReviews) return undefined;
    const first = waiting.find((slot) => !this.obstacleTo(slot));
    return first && this.fitsToday(sumOf([...running, first], ({ ceilingUsd }) => ceilingUsd)) ? first : undefined;
  }

  grant(slot: Slot): void {
    this.book.waiting = this.book.waiting.filter((other) => other !== slot);
    this.book.running.push(slot);
  }

  obstacleTo({ ceilingUsd }: Slot): Obstacle | undefined {
    if (ceilingUsd > this.caps.dailyCapUsd) return 'over-the-cap';
    return this.fitsToday(ceilingUsd) ? undefined : 'spent-for-today';
  }

  private fitsToday(usd: number): boolean {
    return this.book.spentUsd + usd <= this.caps.dailyCapUsd + ROUNDING_USD;
  }
}
