// What the log of `eru serve` says.
import { type ChangeRef, describeChange, type PullRef } from '../change.js';
import type { ChangeStatus } from '../change-status.js';
import { dollars } from '../text.js';
import type { Caps, SlotNews } from './slots.js';

export function shortName({ owner, repo, number }: PullRef): string {
  return `${owner}/${repo}#${number}`;
}

export function describeSlotNews({ event, ceilingUsd }: SlotNews, { dailyCapUsd }: Caps): string {
  const [ceiling, cap] = [`its ceiling of ${dollars(ceilingUsd)}`, `the daily cap of ${dollars(dailyCapUsd)}`];
  switch (event) {
    case 'over-the-cap':
      return `cannot run: ${ceiling} is over ${cap}. Raise serve.dailyCapUsd and restart.`;
    case 'spent-for-today':
      return `waits until midnight UTC: ${ceiling} is more than is left of ${cap}.`;
    case 'reclaimed':
      return `ended without giving up its slot. The slot is free, and ${ceiling} counts as spent.`;
  }
}

/** Logs each status of a change that says something new. */
export function statusLogger(log: (line: string) => void): (change: ChangeRef, status: ChangeStatus) => void {
  const said = new Map<string, string | undefined>();
  return (change, status) => {
    const name = change.kind === 'pull' ? shortName(change) : describeChange(change);
    const news = describeStatus(status);
    if (news && news !== said.get(name)) log(`${name} ${news}`);
    if (status.state === 'closed') said.delete(name);
    else said.set(name, news);
  };
}

/** Undefined for a state that passes too quickly to be worth a line. */
function describeStatus(status: ChangeStatus): string | undefined {
  const { state, head = '', review, outcome, note = '', failure } = status;
  if (failure) return `failed: ${note}`;
  const verdict = outcome && `is ${outcome} at ${head.slice(0, 7)} (review ${review}). ${note}`;
  return {
    idle: verdict ?? (note || undefined),
    settling: undefined,
    queued: 'asks for a slot.',
    reviewing: `is being reviewed at ${head.slice(0, 7)}.`,
    'awaiting-approval': `waits for /eru approve-spend. ${note}`,
    staging: undefined,
    'awaiting-person': verdict,
    closed: 'is closed.',
  }[state];
}
