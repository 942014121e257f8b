import type { Gap } from '../checks.js';
import type { Location } from '../location.js';
import type { Rerun } from '../repros.js';
import type { AnchoredFinding } from '../tally/finding.js';
import { linesOf } from '../text.js';
import type { Finding } from '../verdict/findings.js';
import { relocate } from './relocate.js';

export interface Closed {
  id: string;
  title: string;
  reason: string;
}

/** Where a review stands among the rounds of its change. */
export interface Lineage {
  /** The review whose open findings it takes over. */
  previous?: string;
  /** The last head that a full review read without a gap. */
  settledHead?: string;
}

/** What a review inherits, with the repros already rerun at its head. */
export interface Round extends Lineage {
  open: AnchoredFinding[];
  closed: Closed[];
  repros: Rerun[];
}

/** The text of a file on one side of this round's change. */
export type TextAt = (place: Location) => string | undefined;

export function hasWorkingRepro({ evidence }: Finding): boolean {
  return evidence === 'verified' || evidence === 'reproduced';
}

export function citedCode({ excerpt }: Finding): string | undefined {
  return excerpt.find(({ isCited }) => isCited)?.text.trim();
}

/** A finding whose repro now passes is closed by code. The rest enter the new ledger under their old ids. */
export function carryOver(
  findings: readonly Finding[],
  repros: readonly Rerun[],
  textAt: TextAt,
): Pick<Round, 'open' | 'closed'> {
  const statusOf = (finding: Finding): Rerun['status'] | undefined =>
    repros.find(({ id }) => id === finding.id)?.status;
  return {
    open: findings
      .filter((one) => statusOf(one) !== 'fixed')
      .map((one) => reopen(one, statusOf(one) === 'still-failing', textAt)),
    closed: findings
      .filter((one) => statusOf(one) === 'fixed')
      .map(({ id, title }) => ({ id, title, reason: 'Fixed: its repro passes.' })),
  };
}

/** Otherwise a judge could close a verified finding that nobody has tried again. */
export function rerunGaps({ repros }: Round): Gap[] {
  const unrun = repros.filter(({ run }) => run.exitCode === undefined);
  return unrun.map(({ id, run }) => ({ reason: `The repro of ${id} did not run: ${linesOf(run.output)[0]}` }));
}

function reopen(finding: Finding, isStillFailing: boolean, textAt: TextAt): AnchoredFinding {
  const { id, dimension, title, claim, blocking, path, side, line, endLine } = finding;
  const location = relocate(finding, citedCode(finding), textAt(finding)) ?? { path, side, line, endLine };
  return {
    source: `earlier ${id}`,
    dimension,
    seat: 0,
    concern: finding.sources[0]?.concern ?? dimension,
    title,
    claim,
    rationale: finding.reason,
    severity: finding.severity ?? 'advisory',
    ...location,
    location,
    earlier: { id, blocking, isStillFailing, trial: hasWorkingRepro(finding) ? finding.repro : undefined },
  };
}
