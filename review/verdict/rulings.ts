import { groupBy } from '../collections.js';
import type { Location } from '../location.js';
import type { Challenge, LedgerEntry, LedgerPart, Severity } from '../protocol.js';
import type { Anchors } from '../tally/citations.js';
import {
  type AnchoredFinding,
  type Candidate,
  candidateOf,
  type Earlier,
  earlierOf,
  findingsOf,
  leadOf,
} from '../tally/finding.js';
import { foldTarget } from './ledger.js';

/** A reviewer's finding, and the candidate in which the challengers and the judge saw it. */
export interface Source extends AnchoredFinding {
  candidate: string;
}

/** The judge's last word on one problem, after splits and folds. */
export interface Ruling extends Location {
  id: string;
  disposition: LedgerPart['disposition'];
  reason: string;
  /** The judge's own rating, when it gave one. */
  severity?: Severity;
  title: string;
  claim: string;
  /** Replaces the cited lines. */
  suggestion?: string;
  sources: Source[];
  challenges: Challenge[];
  /** The candidates folded into this one. */
  duplicates: { id: string; reason: string }[];
  /** Set when an earlier round left it open. */
  earlier?: Earlier;
  /** The id of the won't-fix that rejected it. */
  wontFix?: string;
}

interface Hearing {
  candidates: readonly Candidate[];
  challenges: readonly Challenge[];
  anchors: Anchors;
}

/** Applies a valid ledger, in its order. Every finding of every candidate ends in exactly one ruling. */
export function applyLedger(entries: readonly LedgerEntry[], hearing: Hearing): Ruling[] {
  const entryById = new Map(entries.map((entry) => [entry.id, entry]));
  const candidateById = new Map(hearing.candidates.map((candidate) => [candidate.id, candidate]));
  const duplicates = entries.filter((entry) => entry.disposition === 'duplicate');
  const foldedInto = groupBy(duplicates, (entry) => foldTarget(entry, entryById));

  return entries.flatMap((entry) => {
    const candidate = candidateById.get(entry.id);
    if (!candidate || entry.disposition === 'duplicate') return [];
    if (entry.disposition === 'split') return (entry.parts ?? []).map((part) => rulingOnPart(part, candidate, hearing));
    const folded = foldedInto.get(entry) ?? [];
    const members = [candidate, ...folded.flatMap(({ id }) => candidateById.get(id) ?? [])];
    const ruling = rule(entry.id, { ...entry, disposition: entry.disposition }, members, hearing);
    return [
      {
        ...ruling,
        duplicates: [entry, ...folded].filter(({ id }) => id !== ruling.id).map(({ id, reason }) => ({ id, reason })),
      },
    ];
  });
}

function rulingOnPart(part: LedgerPart, candidate: Candidate, hearing: Hearing): Ruling {
  const statements = candidate.statements.filter((_, index) => part.statements.includes(index + 1));
  const piece = { id: candidate.id, statements } as Candidate;
  return rule(candidateOf(piece.statements, candidate.id).id, part, [piece], hearing);
}

function rule(id: string, word: Omit<LedgerPart, 'statements'>, members: Candidate[], hearing: Hearing): Ruling {
  const lead = leadOf(members[0] as Candidate);
  const location = placement(word, lead.location, hearing.anchors);
  const sources = members.flatMap((member) =>
    findingsOf(member).map((finding) => ({ ...finding, candidate: member.id })),
  );
  const earlier = strongest(sources.flatMap((source) => source.earlier ?? []));
  const isOverruled = earlier?.isStillFailing && word.disposition !== 'confirmed';
  return {
    id: earlier?.id ?? id,
    earlier,
    disposition: isOverruled ? 'confirmed' : word.disposition,
    reason: isOverruled ? `Its repro still fails, so it stays open. The judge had said: ${word.reason}` : word.reason,
    severity: word.severity,
    title: word.title ?? lead.title,
    claim: word.claim ?? lead.claim,
    ...location,
    suggestion: sources.find((source) => source.suggestion && citesExactly(source, location))?.suggestion,
    sources,
    challenges: hearing.challenges.filter((challenge) => members.some((member) => member.id === challenge.id)),
    duplicates: [],
  };
}

/** Folding one open finding into another never sheds a failing repro or a block. */
function strongest(open: readonly Earlier[]): Earlier | undefined {
  const first = open.find(({ isStillFailing }) => isStillFailing) ?? open[0];
  return first && { ...first, blocking: open.some(({ blocking }) => blocking) };
}

/** Without a judge, what was open stays open. */
export function standingLedger(candidates: readonly Candidate[]): LedgerEntry[] {
  return candidates
    .filter(earlierOf)
    .map(({ id }) => ({ id, disposition: 'confirmed', reason: 'No judge ruled on it in this round.' }));
}

/** The judge may move a finding, but only to another line of the diff. */
function placement(word: Partial<Location>, current: Location, anchors: Anchors): Location {
  const { path = current.path, side = current.side, line = current.line } = word;
  const isMoved = path !== current.path || side !== current.side || line !== current.line;
  return (isMoved ? anchors.inDiff({ path, side, line }) : undefined) ?? current;
}

function citesExactly({ line, endLine = line, location: own }: Source, at: Location): boolean {
  return (
    own.path === at.path && own.side === 'head' && at.side === 'head' && line === at.line && endLine === at.endLine
  );
}
