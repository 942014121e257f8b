import { loadOperator, type Operator } from '../../adapters/settings/operator.js';
import { readChangeRecord } from '../../adapters/store/changes.js';
import type { ChangeHandle } from '../../client/changes.js';
import { type ChangeRef, describeChange } from '../../review/change.js';
import { type ChangeStatus, shapeOf } from '../../review/change-status.js';
import { EruError } from '../../review/errors.js';
import type { GlobalOptions, OutputOptions, SIGNAL_NAMES } from '../options.js';
import { printRound, runErrand } from '../round.js';
import { changeNamed, headOf } from '../target.js';
import { say } from '../terminal/page.js';
import { printStatus } from './status.js';

type SignalName = (typeof SIGNAL_NAMES)[number];

interface SignalOptions extends GlobalOptions, OutputOptions {
  maxCostUsd?: number;
}

export async function signal(name: SignalName, target: string | undefined, options: SignalOptions): Promise<number> {
  const operator = await loadOperator(options);
  const change = await changeNamed(target, options, operator.store);
  const { maxCostUsd } = options;
  if (maxCostUsd && name !== 'approve-spend') {
    throw new EruError('bad-usage', `--max-cost-usd does not go with ${name}.`, 'It is the amount of approve-spend.');
  }
  const head = name === 'new-head' ? await headOf(operator, change) : undefined;
  const senders: Record<SignalName, (handle: ChangeHandle) => Promise<void>> = {
    'new-head': (handle) => handle.newHead(head),
    rerun: (handle) => handle.rerunRepros(),
    'review-again': (handle) => handle.reviewAgain(),
    'approve-spend': (handle) => handle.approveSpend(maxCostUsd),
    closed: (handle) => handle.closed(),
  };
  const last = await readChangeRecord(operator.store, change);
  if (name === 'approve-spend') checkAwaitsApproval(change, last?.status);
  const stage = name === 'approve-spend' ? Boolean(last?.brief?.stage) : name !== 'closed';
  return runErrand(operator, change, {
    brief: { ...shapeOf(last?.brief), stage },
    send: senders[name],
    isUrgent: name === 'new-head' || name === 'closed',
    conclude: async (status) =>
      name === 'closed' ? printStatus(change, status, options) : printRound(operator, status, options),
  });
}

/** Refreshes a pull request's draft, if its last round was to have one. It returns the exit code. */
export async function refreshAfterWontFix(
  operator: Operator,
  { change, ...waiver }: { change: ChangeRef; id: string; reason: string; by: string },
): Promise<number> {
  const { brief } = (await readChangeRecord(operator.store, change)) ?? {};
  if (change.kind !== 'pull' || !brief?.stage) return 0;
  return runErrand(operator, change, {
    brief: { ...shapeOf(brief), stage: true },
    send: (handle) => handle.wontFix(waiver),
    async conclude({ note, failure }): Promise<number> {
      if (failure) throw new EruError(failure.code, `The draft was not refreshed. ${failure.problem}`, failure.remedy);
      if (note) say(note);
      return 0;
    },
  });
}

function checkAwaitsApproval(change: ChangeRef, status: ChangeStatus | undefined): void {
  if (status?.approval && status.approval.expiresAt > Date.now()) return;
  const problem = `No estimate is waiting for approval on ${describeChange(change)}.`;
  throw new EruError('bad-usage', problem, '`eru status` shows where it stands, and `eru signal rerun` asks again.');
}
