import {
  CancellationScope,
  condition,
  getExternalWorkflowHandle,
  log,
  setHandler,
  uuid4,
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
  const ticket = uuid4();
  let isGranted = false;
  setHandler(slotGrantedSignal, (grant) => {
    isGranted ||= (grant?.ticket ?? ticket) === ticket;
  });
  await CancellationScope.nonCancellable(() =>
    desk.signal(requestSlotSignal, { workflowId, ceilingUsd: pin.ceilingUsd, ticket }),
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
