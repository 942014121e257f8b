import { condition, getExternalWorkflowHandle, setHandler, sleep } from '@temporalio/workflow';
import { type Caps, type Slot, type SlotBook, type SlotNews, Slots } from '../review/supervisor/slots.js';
import { releaseSlotSignal, requestSlotSignal, slotGrantedSignal } from './change-contract.js';
import { slotsQuery } from './supervisor-contract.js';
import { attempt, chores } from './supervisor-steps.js';

/** Where `change` workflows ask for slots and give them back. */
export class SlotDesk {
  private readonly slots: Slots;
  private readonly news: SlotNews[] = [];
  private readonly toldOf = new WeakSet<Slot>();

  constructor(caps: Caps, book?: SlotBook) {
    this.slots = new Slots(caps, book);
    setHandler(slotsQuery, () => this.book);
    // Either may be typed by hand in the Temporal UI.
    setHandler(requestSlotSignal, (slot) => {
      if (slot?.workflowId && slot.ceilingUsd > 0) this.today().request(slot);
    });
    setHandler(releaseSlotSignal, (slot) => {
      this.today().release(slot?.workflowId, Number(slot?.spentUsd) || 0);
    });
  }

  get book(): SlotBook {
    return this.slots.book;
  }

  async serveUntil(isOver: () => boolean): Promise<void> {
    while (!isOver()) {
      const slot = this.today().next();
      if (slot) await this.grant(slot);
      else if (this.hasNews()) await attempt(chores.announce(this.news.splice(0)));
      else await condition(() => isOver() || this.today().next() !== undefined || this.hasNews());
    }
  }

  /** Takes back the slots of workflows that ended without releasing them. Its timer also notices midnight. */
  async patrol(seconds: number): Promise<never> {
    for (;;) {
      const held = [...this.book.running];
      const gone = held.length > 0 ? await attempt(chores.findGone(held.map(({ workflowId }) => workflowId))) : [];
      for (const slot of held.filter((slot) => gone?.includes(slot.workflowId) && this.book.running.includes(slot))) {
        this.today().reclaim(slot);
        this.news.push({ ...slot, event: 'reclaimed' });
      }
      await sleep(seconds * 1000);
    }
  }

  private async grant(slot: Slot): Promise<void> {
    this.slots.grant(slot);
    const signal = getExternalWorkflowHandle(slot.workflowId).signal(slotGrantedSignal, { ticket: slot.ticket });
    const isDelivered = await attempt(signal.then(() => true));
    if (!isDelivered && this.book.running.includes(slot)) this.slots.release(slot.workflowId, 0);
  }

  /** Each request that the daily cap holds back is told of once in a run. */
  private hasNews(): boolean {
    for (const slot of this.book.waiting) {
      const event = this.slots.obstacleTo(slot);
      if (!event || this.toldOf.has(slot)) continue;
      this.toldOf.add(slot);
      this.news.push({ ...slot, event });
    }
    return this.news.length > 0;
  }

  private today(): Slots {
    this.slots.turnTo(new Date().toISOString().slice(0, 10));
    return this.slots;
  }
}
