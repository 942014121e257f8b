import { allHandlersFinished, type CancellationScope, CancelledFailure } from '@temporalio/workflow';
import { type Brief, type ChangeStatus, ceilingFor, isAtRest, noteOn, shapeOf } from '../review/change-status.js';
import type { ChangeInput, RoundRequest } from './change-contract.js';
import type { Memory } from './change-memory.js';
import { changeSteps } from './change-steps.js';
import { failureOf } from './failure.js';

const MAX_HEARD = 100;

/** What each signal means, and so what a change has to do next. */
export class Agenda {
  due?: 'round' | 'staging' | 'closing';
  /** The latest round, which a push cancels. */
  round?: CancellationScope;
  /** The head that was last announced or pinned. Another announcement of it is a repeat. */
  private head?: string;
  private again = false;
  /** A person's request outlasts pushes, until a round has answered it. */
  private request?: Partial<Brief>;
  /** The request that the latest round took up. */
  private answering?: Partial<Brief>;

  constructor(
    public input: ChangeInput,
    private readonly memory: Memory,
  ) {
    const { state, head, failure, approval } = memory.status;
    if (!failure && state !== 'closed') this.head = head;
    if (state === 'awaiting-person') this.due = 'staging';
    if (approval && approval.expiresAt <= Date.now()) this.expireApproval();
  }

  get isRecording(): boolean {
    return !allHandlersFinished();
  }

  get isBusy(): boolean {
    return this.due !== undefined || this.memory.isUnsaved || this.isRecording;
  }

  /** At rest only when every signal has been answered, which is how a client knows that its own has. */
  get status(): ChangeStatus {
    const { status } = this.memory;
    return isAtRest(status) && this.isBusy ? { ...status, state: 'settling' } : status;
  }

  /** Whether GitHub hears of the last round. Shadow mode overrules what the round was asked for. */
  get isDelivered(): boolean {
    const { stage = false, quick } = this.memory.record.brief ?? {};
    return this.input.change.kind === 'pull' && this.input.brief.stage && stage && !quick;
  }

  /** The last round was asked to stage nothing, and the brief now wants a draft. */
  private get isDraftOwed(): boolean {
    const { change, brief } = this.input;
    const { status, brief: last } = this.memory.record;
    return change.kind === 'pull' && brief.stage && !last?.stage && status.state === 'idle' && !this.due;
  }

  replaceBrief(brief: Brief): void {
    if (typeof brief?.stage === 'boolean') this.input = { ...this.input, brief };
    else this.memory.show({ note: 'A brief needs "stage": true or false.' });
  }

  askForRound(): void {
    this.due = 'round';
  }

  newHead(head: unknown): void {
    if (head !== undefined && head === this.head && !this.isDraftOwed) return;
    this.head = typeof head === 'string' ? head : undefined;
    this.askForRound();
    this.round?.cancel();
  }

  requestReview(request: RoundRequest | undefined): void {
    const { again, ...wishes } = request ?? {};
    this.request = wishes;
    this.again ||= again === true;
    if (wishes.maxCostUsd !== undefined) this.memory.keep({ approvedUsd: undefined });
    this.askForRound();
  }

  reviewAgain(once: string | undefined): void {
    const { heard = [] } = this.memory.record;
    if (once && heard.includes(once)) return;
    if (once) this.memory.keep({ heard: [...heard, once].slice(-MAX_HEARD) });
    this.again = true;
    this.askForRound();
  }

  async wontFix(waiver: unknown): Promise<void> {
    try {
      await changeSteps.waiveFinding({ change: this.input.change, waiver });
      if (this.due !== 'closing' && this.memory.status.state !== 'closed') this.askForRound();
    } catch (error) {
      this.memory.show({ note: noteOn(failureOf(error)) });
    }
  }

  approveSpend(ceilingUsd: unknown): void {
    const { status, brief, shape } = this.memory.record;
    const approvedUsd = Number(ceilingUsd ?? ceilingFor(status.approval?.estimateUsd ?? 0));
    if (!status.approval) this.memory.show({ note: 'No estimate is waiting for approval.' });
    else if (!(approvedUsd > 0 && Number.isFinite(approvedUsd))) this.memory.show({ note: 'Approve dollars above 0.' });
    else {
      this.memory.keep({ approvedUsd });
      this.request ??= { ...shape, stage: brief?.stage, maxCostUsd: brief?.maxCostUsd };
      this.askForRound();
    }
  }

  close(): void {
    this.due = 'closing';
    this.forgetHead();
    this.round?.cancel();
  }

  /** Every signal so far is answered by this round. A later one asks for another. */
  beginRound(): { brief: Brief; again: boolean } {
    if (this.round?.consideredCancelled) throw new CancelledFailure('A signal overtook this round.');
    this.due = undefined;
    this.answering = this.request;
    return { brief: { ...this.input.brief, ...(this.request ?? this.memory.record.shape) }, again: this.again };
  }

  pinned(head: string, isNewPass: boolean): void {
    if (isNewPass) this.again = false;
    if (this.answering) this.memory.keep({ shape: shapeOf(this.answering) });
    if (!this.round?.consideredCancelled) this.head = head;
  }

  finishRound(): void {
    if (this.request === this.answering) this.request = undefined;
  }

  /** After a failure or a close, the same head is news again. */
  forgetHead(): void {
    this.head = undefined;
  }

  expireApproval(): void {
    this.memory.show({ approval: undefined });
    if (this.memory.status.state !== 'awaiting-approval') return;
    this.memory.show({ state: 'idle', note: 'The estimate was not approved in time. A rerun asks again.' });
  }

  finishClosing(): void {
    this.due = undefined;
    this.request = undefined;
    this.again = false;
    this.memory.show({ state: 'closed', note: undefined, failure: undefined, approval: undefined });
  }
}
