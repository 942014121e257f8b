import { CancellationScope } from '@temporalio/workflow';
import type { ChangeRef } from '../review/change.js';
import { type ChangeRecord, type ChangeStatus, interrupted, isAtRest } from '../review/change-status.js';
import { changeSteps } from './change-steps.js';

/** A change's record, and whether the store has caught up with it. */
export class Memory {
  private saved: ChangeRecord;

  private constructor(
    private readonly change: ChangeRef,
    public record: ChangeRecord,
  ) {
    this.saved = record;
  }

  static async load(change: ChangeRef): Promise<Memory> {
    const memory = new Memory(change, await changeSteps.loadChange({ change }));
    if (!isAtRest(memory.status)) memory.show(interrupted(memory.status));
    return memory;
  }

  get status(): ChangeStatus {
    return this.record.status;
  }

  get isUnsaved(): boolean {
    return this.record !== this.saved;
  }

  keep(facts: Partial<ChangeRecord>): void {
    this.record = { ...this.record, ...facts };
  }

  show(news: Partial<ChangeStatus>): void {
    this.keep({ status: { ...this.status, ...news } });
  }

  async save(news: Partial<ChangeStatus> = {}): Promise<void> {
    this.show(news);
    const { change, record } = this;
    const summary = record.status.state;
    await CancellationScope.nonCancellable(() =>
      changeSteps.saveChange.executeWithOptions({ summary }, [{ change, record }]),
    );
    this.saved = record;
  }
}
