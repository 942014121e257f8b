import { CancellationScope, isCancellation, sleep, startChild, TemporalFailure } from '@temporalio/workflow';
import { type ChangeStatus, failed, type PinnedRound } from '../review/change-status.js';
import type { Staging } from '../review/comments/staging.js';
import type { VerdictSummary } from '../review/steps.js';
import { dollars } from '../review/text.js';
import type { Agenda } from './change-agenda.js';
import type { Memory } from './change-memory.js';
import { withSlot } from './change-slot.js';
import { changeSteps } from './change-steps.js';
import { failureOf } from './failure.js';
import type { review } from './review.js';
import { reviewOptions } from './review-options.js';

const APPROVAL_SECONDS = 86_400;
const BLANK = { outcome: undefined, note: undefined, staging: undefined, failure: undefined };

const STATE_AFTER: Record<Staging['status'], ChangeStatus['state']> = {
  staged: 'idle',
  posted: 'idle',
  nothing: 'idle',
  'head-moved': 'settling',
  'left-alone': 'awaiting-person',
  closed: 'closed',
};

/** Takes the head that it finds to a verdict, unless a push cancels it. A failure is only a note. */
export async function runRound(agenda: Agenda, memory: Memory): Promise<void> {
  await memory.save({ ...BLANK, state: 'settling' });
  if (agenda.due !== 'round') return;
  agenda.round = new CancellationScope();
  try {
    await agenda.round.run(() => reviewHead(agenda, memory));
  } catch (error) {
    if (isCancellation(error) && agenda.round.consideredCancelled && !CancellationScope.current().consideredCancelled)
      return;
    noteFailure(error, agenda, memory);
  } finally {
    agenda.round = undefined;
  }
  agenda.finishRound();
}

async function reviewHead(agenda: Agenda, memory: Memory): Promise<void> {
  const { change, supervisor, quietSeconds } = agenda.input;
  if (quietSeconds > 0) await sleep(quietSeconds * 1000, { summary: 'further pushes' });

  const { brief, again } = agenda.beginRound();
  const pin = await changeSteps.pinChange({ change, brief, again, approvedUsd: memory.record.approvedUsd });
  agenda.pinned(pin.head, again);
  memory.keep({ brief });
  memory.show({ head: pin.head, review: pin.id });
  if (pin.isEmpty)
    return memory.show({ state: 'idle', note: 'Nothing to review: no file changes.', approval: undefined });

  if (supervisor) await memory.save({ state: 'queued' });
  const verdict = await withSlot(supervisor, pin, () => runReview(pin, memory));
  memory.show({ outcome: verdict.outcome, approval: undefined });
  if (verdict.halt === 'over-ceiling') return memory.show(awaitingApproval(verdict, pin, agenda));
  await memory.save({ state: 'staging' });
  agenda.due ??= 'staging';
}

async function runReview(pin: PinnedRound, memory: Memory): Promise<VerdictSummary> {
  const child = await startChild<typeof review>('review', {
    ...reviewOptions(pin),
    args: [{ id: pin.id, overCeiling: 'stop' }],
    // Pinning waited for any command that was running this review, so one that is still open has lost its worker.
    workflowIdReusePolicy: 'TERMINATE_IF_RUNNING',
  });
  await memory.save({ state: 'reviewing' });
  return child.result();
}

function awaitingApproval(
  { estimateUsd }: VerdictSummary,
  { ceilingUsd }: PinnedRound,
  { input }: Agenda,
): ChangeStatus {
  const expiresAt = Date.now() + (input.approvalSeconds ?? APPROVAL_SECONDS) * 1000;
  const note = `The estimate of ${dollars(estimateUsd)} is over the ceiling of ${dollars(ceilingUsd)}.`;
  return { state: 'awaiting-approval', note, approval: { estimateUsd, ceilingUsd, expiresAt } };
}

/** Stages the last verdict. No push cancels it, since GitHub would be left with half a draft. */
export async function stageDraft(agenda: Agenda, memory: Memory): Promise<void> {
  const { status, brief } = memory.record;
  agenda.due = undefined;
  if (!(status.review && brief && agenda.mayStage(brief)))
    return memory.show({ state: 'idle', note: undefined, staging: undefined });
  memory.show({ state: 'staging' });
  try {
    const staging = await changeSteps.stageChange({ id: status.review, person: brief.person });
    memory.show({ state: STATE_AFTER[staging.status], note: staging.note, staging });
    if (staging.status === 'head-moved') agenda.due ??= 'round';
    if (staging.status === 'closed') agenda.forgetHead();
  } catch (error) {
    noteFailure(error, agenda, memory);
  }
}

function noteFailure(error: unknown, agenda: Agenda, memory: Memory): void {
  if (isCancellation(error) || !(error instanceof TemporalFailure)) throw error;
  memory.show({ ...failed(failureOf(error)), staging: undefined });
  agenda.forgetHead();
}
