import { unique } from '../collections.js';
import type { ReportedFinding } from '../protocol.js';
import { compareText } from '../text.js';
import type { Anchors } from './citations.js';
import {
  type AnchoredFinding,
  type Candidate,
  candidateOf,
  type DroppedFinding,
  leadOf,
  type RawFinding,
} from './finding.js';
import { groupFindings } from './group.js';
import { countVotes, isMajority } from './votes.js';

/** What one reviewer job came back with. `findings` is absent when it did not answer. */
export interface Ballot {
  key: string;
  dimension: string;
  seat: number;
  findings?: ReportedFinding[];
}

export interface Quorum {
  dimension: string;
  planned: number;
  answered: number;
  /** Seats with at least one blocking finding. */
  votesForChanges: number;
  majority: boolean;
}

export interface Tally {
  candidates: Candidate[];
  dropped: DroppedFinding[];
  quorum: Quorum[];
}

/** What keeps ids apart between changes, and the same from round to round. */
export interface Continuity {
  change: string;
  open: readonly AnchoredFinding[];
}

/** Puts every finding in exactly one candidate, or drops it with a reason. Lack of agreement drops nothing. */
export function tally(
  ballots: readonly Ballot[],
  anchors: Anchors,
  dimensions: readonly string[],
  { change, open }: Continuity,
): Tally {
  const anchored: AnchoredFinding[] = [];
  const dropped: DroppedFinding[] = [];
  for (const finding of ballots.toSorted((a, b) => compareText(a.key, b.key)).flatMap(rawFindingsOf)) {
    const anchoring = anchors.anchor(finding, finding.dimension);
    if ('reason' in anchoring) dropped.push({ ...finding, ...anchoring });
    else anchored.push({ ...finding, ...anchoring });
  }
  const taken = open.map(({ source }) => source);
  const candidates = groupFindings([...anchored, ...open]).map((statements) =>
    candidateOf(statements, [change, taken]),
  );
  return {
    // In file order: any other order could hint at the votes.
    candidates: candidates.sort(byPlace),
    dropped,
    quorum: dimensions.map((dimension) => quorumOf(dimension, ballots, anchored)),
  };
}

function rawFindingsOf({ key, dimension, seat, findings = [] }: Ballot): RawFinding[] {
  return findings.map((finding, index) => ({ ...finding, source: `${key}#${index + 1}`, dimension, seat }));
}

function byPlace(a: Candidate, b: Candidate): number {
  const [left, right] = [leadOf(a).location, leadOf(b).location];
  return compareText(left.path, right.path) || left.line - right.line || compareText(a.id, b.id);
}

function quorumOf(dimension: string, ballots: readonly Ballot[], findings: readonly AnchoredFinding[]): Quorum {
  const own = ballots.filter((ballot) => ballot.dimension === dimension);
  const planned = unique(own.map((ballot) => ballot.seat)).length;
  const silent = unique(own.filter((ballot) => !ballot.findings).map((ballot) => ballot.seat)).length;
  const blocking = countVotes(findings, planned).find((votes) => votes.dimension === dimension)?.blocking ?? 0;
  const majority = isMajority({ blocking, seats: planned });
  return { dimension, planned, answered: planned - silent, votesForChanges: blocking, majority };
}

export function describeQuorum({ dimension, planned, answered, votesForChanges, majority }: Quorum): string {
  return `${dimension}: ${answered}/${planned} answered, ${votesForChanges} for changes${majority ? ', a majority' : ''}`;
}
