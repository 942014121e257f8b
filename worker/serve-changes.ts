import { WorkflowNotFoundError } from '@temporalio/client';
import pLimit from 'p-limit';
import type { Changes } from '../activities/supervisor/parts.js';
import type { Claim, WatchRecords } from '../adapters/store/supervisor.js';
import type { ChangeClient, ChangeHandle } from '../client/changes.js';
import type { ServeSettings } from '../review/settings/serve.js';
import { shortName } from '../review/supervisor/news.js';

/** A failed round is tried again when its workflow has ended, so this is also the pause between tries. */
const IDLE_POLLS = 5;
const CALLS_AT_ONCE = 20;

/** The supervisor's `change` workflows. Each gets the same brief, apart from its person. */
export class SupervisedChanges implements Changes {
  private readonly names = new Map<string, string>();

  constructor(
    private readonly client: ChangeClient,
    private readonly supervisor: string,
    private readonly settings: ServeSettings,
  ) {}

  of({ change, person }: Claim): ChangeHandle {
    const { shadow, width, depth, maxCostUsd, quietSeconds, pollSeconds } = this.settings;
    const handle = this.client.handle({
      change,
      brief: { stage: !shadow, width, depth, maxCostUsd, person },
      supervisor: this.supervisor,
      quietSeconds,
      idleSeconds: IDLE_POLLS * pollSeconds,
      retrySeconds: pollSeconds,
    });
    this.names.set(handle.workflowId, shortName(change));
    return handle;
  }

  /** Gives open workflows today's brief. It stops those no longer watched, and those that no supervisor knows of. */
  async takeOver(records: WatchRecords): Promise<void> {
    const isSupervised = await this.isRunning(this.supervisor);
    for (const { repository, claims } of await records.all()) {
      const isWatched = this.settings.repositories.includes(repository);
      const handles = Object.values(claims).map((claim) => this.of(claim));
      await pLimit(CALLS_AT_ONCE).map(handles, (handle) =>
        isWatched && isSupervised ? handle.updateBrief() : handle.interrupt(),
      );
      if (!isWatched) await records.remove(repository);
    }
  }

  nameOf(workflowId: string): string {
    return this.names.get(workflowId) ?? workflowId;
  }

  async isRunning(workflowId: string): Promise<boolean> {
    try {
      const { status, taskQueue } = await this.client.temporal.workflow.getHandle(workflowId).describe();
      return status.name === 'RUNNING' && taskQueue === this.client.taskQueue;
    } catch (error) {
      if (error instanceof WorkflowNotFoundError) return false;
      throw error;
    }
  }
}
