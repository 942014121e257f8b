import { z } from 'zod';
import type { Operator } from '../../adapters/settings/operator.js';
import { readChangeRecord, writeChangeRecord } from '../../adapters/store/changes.js';
import { recordWontFix } from '../../adapters/store/wont-fix.js';
import type { ChangeRef, PullRef } from '../../review/change.js';
import type { ChangeRecord, ChangeStatus, PinnedRound } from '../../review/change-status.js';
import type { Staging } from '../../review/comments/staging.js';
import { asActivity } from '../as-activity.js';
import type { ReviewState } from '../stage/index.js';
import { parsePayload } from './payload.js';
import { type PinOrder, pinChange, readSpend } from './pin.js';

export interface ChangeActivities {
  loadChange(input: { change: ChangeRef }): Promise<ChangeRecord>;
  saveChange(input: { change: ChangeRef; record: ChangeRecord }): Promise<void>;
  pinChange(order: PinOrder): Promise<PinnedRound>;
  readSpend(input: { id: string }): Promise<number>;
  stageChange(input: { id: string; person?: string }): Promise<Staging>;
  showOnCommit(input: { pull: PullRef; head: string; state: ReviewState; person?: string }): Promise<void>;
  waiveFinding(input: { change: ChangeRef; waiver: unknown }): Promise<void>;
}

const words = z.string().trim().min(1);
const waiverSchema = z.object({ id: words, reason: words, by: words });
const WAIVER_EXAMPLE = '{"id": "f1a2b3c4d", "reason": "why", "by": "who"}';

/** `onStatus` hears of each status that a change saves. */
export function createChangeActivities(
  operator: Operator,
  onStatus?: (change: ChangeRef, status: ChangeStatus) => void,
): ChangeActivities {
  const { store } = operator;
  return {
    loadChange: ({ change }) =>
      asActivity(async () => (await readChangeRecord(store, change)) ?? { status: { state: 'idle' } }),
    saveChange: ({ change, record }) =>
      asActivity(async () => {
        await writeChangeRecord(store, change, record);
        onStatus?.(change, record.status);
      }),
    pinChange: (order) => asActivity((signal) => pinChange(operator, order, signal)),
    readSpend: ({ id }) => asActivity(() => readSpend(store, id)),
    stageChange: ({ id, person }) =>
      asActivity(async () => (await import('../stage/index.js')).stageReview(operator, id, { mode: 'draft', person })),
    showOnCommit: ({ pull, head, state, person }) =>
      asActivity(async () => (await import('../stage/index.js')).reportStatus(operator, pull, head, state, person)),
    waiveFinding: ({ change, waiver }) =>
      asActivity(async () => {
        await recordWontFix(store, { ...parsePayload(waiverSchema, waiver, "won't-fix", WAIVER_EXAMPLE), change });
      }),
  };
}
