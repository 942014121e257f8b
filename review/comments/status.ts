import { groupBy } from '../collections.js';
import { clip, plural } from '../text.js';
import { EXIT_CODES } from '../verdict/outcome.js';
import type { Report } from '../verdict/report.js';
import { OUTCOME_TITLES } from '../verdict/wording.js';

const MAX_DESCRIPTION_LENGTH = 140;

export interface CommitStatus {
  state: 'pending' | 'success' | 'failure' | 'error';
  description: string;
}

export const STATUS_WITHOUT_VERDICT: Record<'reviewing' | 'awaiting-approval' | 'failed', CommitStatus> = {
  reviewing: { state: 'pending', description: 'Reviewing' },
  'awaiting-approval': { state: 'pending', description: 'Over the cost ceiling: waiting for /eru approve-spend' },
  failed: { state: 'error', description: 'The review stopped before its verdict' },
};

/** Everyone can see it while the review is still a draft, so it holds counts and none of a model's words. */
export function statusOf({ outcome, plan, findings, repros, gaps }: Report): CommitStatus {
  if (plan.quick) return { state: 'error', description: 'A quick check is no merge verdict' };
  const reruns = [...groupBy(repros, ({ status }) => status)].map(([status, own]) => `${own.length} ${status}`);
  const blocking = findings.filter((finding) => finding.blocking).length;
  const parts = [
    OUTCOME_TITLES[outcome],
    reruns.length > 0 && `repros: ${reruns.join(', ')}`,
    findings.length > 0 && `${plural(findings.length, 'finding')}, ${blocking} blocking`,
    gaps.length > 0 && plural(gaps.length, 'gap'),
  ];
  const state = ({ 0: 'success', 1: 'failure', 3: 'error' } as const)[EXIT_CODES[outcome]];
  return { state, description: clip(parts.filter(Boolean).join('; '), MAX_DESCRIPTION_LENGTH) };
}
