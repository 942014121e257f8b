import type { ExcerptLine } from '../excerpt.js';
import { type Gate, gateGaps, gateNotices } from '../gate.js';
import { type JobRecord, spentOn } from '../jobs.js';
import type { Location } from '../location.js';
import type { Pin } from '../pin.js';
import type { Plan } from '../plan/plan.js';
import type { Proceedings } from '../steps.js';
import type { Tally } from '../tally/tally.js';
import { weighRulings } from './findings.js';
import { jobGaps } from './gaps.js';
import { outcomeOf } from './outcome.js';
import type { Cost, Report } from './report.js';
import type { Ruling } from './rulings.js';

export interface Case {
  pin: Pin;
  gate: Gate;
  plan: Plan;
  tally: Tally;
  proceedings: Proceedings;
  records: ReadonlyMap<string, JobRecord>;
  /** Absent when no judge gave a valid ledger. */
  judgment?: { summary: string; rulings: Ruling[] };
  excerptAt(location: Location): ExcerptLine[];
}

/** Computes the outcome, and gathers everything behind it. */
export function reachVerdict({ pin, gate, plan, tally, proceedings, records, judgment, excerptAt }: Case): Report {
  const { dimensions, width } = plan;
  const weighed = weighRulings(judgment?.rulings ?? [], { dimensions, width, blockOn: pin.policy.blockOn, excerptAt });
  const standing = {
    checks: gate.checks,
    findings: weighed.filter((finding) => finding.disposition !== 'rejected'),
    unjudged: judgment ? [] : tally.candidates,
    gaps: [...gateGaps(gate), ...plan.gaps, ...jobGaps(proceedings, records, plan)],
  };
  return {
    id: pin.id,
    outcome: outcomeOf(standing),
    summary: judgment?.summary,
    change: pin.change,
    repository: pin.repository,
    range: pin.range,
    base: pin.base,
    head: pin.head,
    protocol: pin.protocol,
    plan,
    ...standing,
    rejected: weighed.filter((finding) => finding.disposition === 'rejected'),
    closed: [],
    repros: [],
    dropped: tally.dropped,
    quorum: tally.quorum,
    notices: [...pin.notices, ...gateNotices(gate, pin.policy), ...plan.notices],
    cost: costOfJobs([...records.values()]),
    facts: gate.facts,
    maxKept: pin.policy.maxKept,
  };
}

function costOfJobs(records: readonly JobRecord[]): Cost {
  const charges = records.flatMap((record) => record.charges);
  const unpricedCalls = charges.filter((charge) => charge.usd === undefined).length;
  return { usd: Number(spentOn(records).toFixed(6)), calls: charges.length, unpricedCalls };
}
