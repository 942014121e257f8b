import {
  CancellationScope,
  condition,
  getExternalWorkflowHandle,
  log,
  setHandler,
  workflowInfo,
} from '@temporalio/workflow';
import type { PinnedRound } from '../review/change-status.js';
import { releaseSlotSignal, requestSlotSignal, slotGrantedSignal } from './change-contract.js';
import { changeSteps } from './change-steps.js';

/** Does `work` in one of the supervisor's slots, and gives the slot back whatever happens. */
export async function withSlot<Result>(
  supervisor: string | undefined,
  pin: PinnedRound,
  work: () => Promise<Result>,
): Promise<Result> {
  if (!supervisor) return work();
  const desk = getExternalWorkflowHandle(supervisor);
  const { workflowId } = workflowInfo();
  let isGranted = false;
  setHandler(slotGrantedSignal, () => {
    isGranted = true;
  });
  // Setting a handler delivers what was buffered, and a grant from before the request is none.
  isGranted = false;
  await CancellationScope.nonCancellable(() =>
    desk.signal(requestSlotSignal, { workflowId, ceilingUsd: pin.ceilingUsd }),
  );
  try {
    await condition(() => isGranted);
    return await work();
  } finally {
    await CancellationScope.nonCancellable(async () => {
      const spentUsd = isGranted ? await spentSince(pin) : 0;
      await desk.signal(releaseSlotSignal, { workflowId, spentUsd }).catch(() => log.warn('The supervisor is gone.'));
    });
  }
}

/** When the store cannot say, the review counts for all that it could have spent. */
function spentSince({ id, spentUsd, ceilingUsd }: PinnedRound): Promise<number> {
  return changeSteps.readSpend({ id }).then(
    (totalUsd) => totalUsd - spentUsd,
    () => ceilingUsd,
  );
}
