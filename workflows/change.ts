import { condition, continueAsNew, setHandler, workflowInfo } from '@temporalio/workflow';
import { Agenda } from './change-agenda.js';
import {
  approveChangeSpendSignal,
  briefSignal,
  type ChangeInput,
  type ChangeStatus,
  closedSignal,
  newHeadSignal,
  requestReviewSignal,
  rerunSignal,
  reviewAgainSignal,
  statusQuery,
  wontFixSignal,
} from './change-contract.js';
import { Memory } from './change-memory.js';
import { Rounds } from './change-round.js';

const RETRY_SECONDS = 60;
/** A few rounds. */
const MAX_HISTORY_EVENTS = 300;

/** One pull request or branch, reviewed in rounds. It remembers through the store, so it can end whenever it is idle. */
export async function change(input: ChangeInput): Promise<ChangeStatus> {
  setHandler(statusQuery, (): ChangeStatus => ({ state: 'settling' }));
  const memory = await Memory.load(input.change);
  const agenda = new Agenda(input, memory);
  const rounds = new Rounds(agenda, memory);

  // A payload may have been typed by hand in the Temporal UI, so any part of it may be missing.
  setHandler(briefSignal, (brief) => agenda.replaceBrief(brief));
  setHandler(newHeadSignal, (push) => agenda.newHead(push?.head));
  setHandler(requestReviewSignal, (request) => agenda.requestReview(request));
  setHandler(rerunSignal, () => agenda.askForRound());
  setHandler(reviewAgainSignal, (request) => agenda.reviewAgain(request?.once));
  setHandler(wontFixSignal, (waiver) => agenda.wontFix(waiver));
  setHandler(approveChangeSpendSignal, (approval) => agenda.approveSpend(approval?.ceilingUsd));
  setHandler(closedSignal, () => agenda.close());
  setHandler(statusQuery, () => agenda.status);

  for (;;) {
    // Nothing is awaited between this test and the end of the run, so no signal is lost.
    if (agenda.isBusy) await takeNextStep(agenda, memory, rounds);
    else if (input.idleSeconds === 0 || memory.status.state === 'closed') return memory.status;
    else if (isHistoryLong()) return continueAsNew<typeof change>(agenda.input);
    else if (!(await awaitWork(agenda, memory.status)) && !agenda.isBusy) return memory.status;
  }
}

async function takeNextStep(agenda: Agenda, memory: Memory, rounds: Rounds): Promise<void> {
  if (agenda.due === 'round') await rounds.review();
  else if (agenda.due === 'staging') await rounds.stage();
  else if (agenda.due === 'closing') agenda.finishClosing();
  else if (memory.isUnsaved) await memory.save();
  else await condition(() => !agenda.isRecording);
}

/** Waits for a signal, or for the timer of whatever the change is waiting for. False when it is idle. */
async function awaitWork(agenda: Agenda, { state, approval }: ChangeStatus): Promise<boolean> {
  const { idleSeconds, retrySeconds = RETRY_SECONDS } = agenda.input;
  const isWokenWithin = (ms: number): Promise<boolean> =>
    condition(() => agenda.isBusy || isHistoryLong(), Math.max(ms, 1));
  if (state === 'awaiting-person') {
    if (!(await isWokenWithin(retrySeconds * 1000))) agenda.due ??= 'staging';
  } else if (state === 'awaiting-approval' && approval) {
    if (!(await isWokenWithin(approval.expiresAt - Date.now()))) agenda.expireApproval();
  } else return isWokenWithin(idleSeconds * 1000);
  return true;
}

function isHistoryLong(): boolean {
  return workflowInfo().historyLength > MAX_HISTORY_EVENTS;
}
