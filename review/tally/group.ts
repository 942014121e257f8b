import { groupBy, overlap, sumOf } from '../collections.js';
import { linesBetween } from '../location.js';
import { compareText } from '../text.js';
import { termsOf } from '../words.js';
import type { AnchoredFinding, Candidate, Statement } from './finding.js';

/**
 * Low, because a wrong join costs less than a wrong split: the judge can split a candidate,
 * but a blocker scattered over three never reaches its quorum.
 */
const JOIN_AT = 0.3;
/** One close pair joins two groups, unless they are much less close on average. */
const AVERAGE_SHARE = 2 / 3;
const SAME_CONCERN = 0.15;
const SAME_QUESTION_SAME_LINES = 0.1;
const NEARNESS = { overlapping: 0.2, near: 0.1, far: -0.1 };
const NEAR_LINES = 5;
/** Wordings this alike are one statement, so that their number does not tell the judge the vote. */
const SAME_STATEMENT_AT = 0.45;

interface Item {
  finding: AnchoredFinding;
  terms: Set<string>;
  concern: string;
}

/** Groups findings by file, nearness, concern and wording. Their order does not matter. */
export function groupFindings(findings: readonly AnchoredFinding[]): Candidate['statements'][] {
  const items = findings.toSorted((a, b) => compareText(a.source, b.source)).map(itemOf);
  const byFile = groupBy(items, (item) => item.finding.location.path);
  return [...byFile.values()].flatMap((inFile) => cluster(inFile, affinity, JOIN_AT)).map(statementsOf);
}

/** Whether `finding` would have joined these, had it been among them. */
export function wouldGroup(finding: AnchoredFinding, group: readonly AnchoredFinding[]): boolean {
  return cluster([finding, ...group].map(itemOf), affinity, JOIN_AT).some(
    (items) => items.length > 1 && items.some((item) => item.finding === finding),
  );
}

function itemOf(finding: AnchoredFinding): Item {
  const concern = [...termsOf(finding.concern)].sort().join(' ');
  return { finding, concern, terms: termsOf(`${finding.title} ${finding.claim}`) };
}

function affinity(a: Item, b: Item): number {
  if (a.finding.earlier && b.finding.earlier) return -Infinity;
  const gap = linesBetween(a.finding.location, b.finding.location);
  const isSameQuestion = a.finding.dimension === b.finding.dimension;
  if (isSameQuestion && a.finding.seat === b.finding.seat) {
    // A seat that lists two findings has told them apart, unless it is repeating itself.
    return gap === 0 && a.concern === b.concern && likeness(a, b) >= SAME_STATEMENT_AT ? 1 : -Infinity;
  }
  if (gap === 0) return likeness(a, b) + NEARNESS.overlapping + (isSameQuestion ? SAME_QUESTION_SAME_LINES : 0);
  return likeness(a, b) + (gap <= NEAR_LINES ? NEARNESS.near : NEARNESS.far);
}

function likeness(a: Item, b: Item): number {
  return overlap(a.terms, b.terms) + (a.concern === b.concern ? SAME_CONCERN : 0);
}

/** Takes pairs from the closest down, and joins their groups when the rest of them agree. */
function cluster(items: readonly Item[], score: (a: Item, b: Item) => number, joinAt: number): Item[][] {
  const groupOf = new Map(items.map((item) => [item, [item]]));
  const pairs = items.flatMap((a, index) =>
    items.slice(index + 1).flatMap((b) => (score(a, b) >= joinAt ? [{ a, b, closeness: score(a, b) }] : [])),
  );
  for (const { a, b } of pairs.sort((x, y) => y.closeness - x.closeness)) {
    const [left = [], right = []] = [groupOf.get(a), groupOf.get(b)];
    if (left === right) continue;
    const total = sumOf(left, (x) => sumOf(right, (y) => score(x, y)));
    if (total < joinAt * AVERAGE_SHARE * left.length * right.length) continue;
    left.push(...right);
    for (const item of right) groupOf.set(item, left);
  }
  return [...new Set(groupOf.values())];
}

function statementsOf(group: Item[]): Candidate['statements'] {
  const typicality = new Map(group.map((item) => [item, sumOf(group, (other) => likeness(item, other))]));
  const byTypicality = (a: Item, b: Item): number => (typicality.get(b) ?? 0) - (typicality.get(a) ?? 0);
  const statements = cluster(group.toSorted(byTypicality), likeness, SAME_STATEMENT_AT);
  const worded = statements.map((items) => items.sort(byTypicality).map((item) => item.finding) as Statement);
  return worded as Candidate['statements'];
}
