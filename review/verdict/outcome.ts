import type { CheckResult, Gap } from '../checks.js';

export const EXIT_CODES = {
  blocked: 1,
  invalid: 3,
  'changes-requested': 1,
  incomplete: 3,
  commented: 0,
  clean: 0,
} as const;

export type Outcome = keyof typeof EXIT_CODES;

interface Standing {
  checks: readonly CheckResult[];
  /** Candidates for which no judge gave a valid ledger. */
  unjudged: readonly unknown[];
  findings: readonly { blocking: boolean }[];
  gaps: readonly Gap[];
}

export function outcomeOf({ checks, unjudged, findings, gaps }: Standing): Outcome {
  if (checks.some((check) => check.status === 'failed')) return 'blocked';
  if (unjudged.length > 0) return 'invalid';
  if (findings.some((finding) => finding.blocking)) return 'changes-requested';
  if (gaps.length > 0) return 'incomplete';
  return findings.length > 0 ? 'commented' : 'clean';
}
