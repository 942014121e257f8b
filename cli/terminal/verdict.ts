import { sumOf } from '../../review/collections.js';
import { describeLocation } from '../../review/location.js';
import { leadOf } from '../../review/tally/finding.js';
import { describeQuorum } from '../../review/tally/tally.js';
import { dollars, linesOf, plural } from '../../review/text.js';
import type { Finding } from '../../review/verdict/findings.js';
import type { Outcome } from '../../review/verdict/outcome.js';
import type { Cost, Report } from '../../review/verdict/report.js';
import type { OutputOptions } from '../options.js';
import { writeChecks } from './checks.js';
import { Page, printJson, type Span, type Tone } from './page.js';

export const OUTCOMES: Record<Outcome, { title: string; tone: Tone }> = {
  blocked: { title: 'Blocked by a hard check', tone: 'red' },
  invalid: { title: 'Invalid: no judge gave a valid ledger', tone: 'yellow' },
  'changes-requested': { title: 'Changes requested', tone: 'red' },
  incomplete: { title: 'Incomplete', tone: 'yellow' },
  commented: { title: 'Commented: nothing blocks', tone: 'green' },
  clean: { title: 'Clean', tone: 'green' },
};

export function printVerdict(report: Report, { json, explainRejections }: OutputOptions, shown = report.maxKept): void {
  if (json) printJson(report);
  else verdictPage(report, shown, explainRejections ?? false).print();
}

function verdictPage(report: Report, shown: number, explainRejections: boolean): Page {
  const page = new Page();
  writeOpening(page, report);
  writeFindings(page, report, shown);
  const unjudged = report.unjudged.map(leadOf).map(({ location, title }) => `${describeLocation(location)} ${title}`);
  page.list('Claims that nobody judged', unjudged, 'yellow');
  if (explainRejections) writeRejections(page, report);
  page.list(
    'Gaps',
    report.gaps.map(({ reason }) => reason),
    'yellow',
  );
  writeChecks(page, report.checks);
  const contested = report.quorum.filter(
    ({ planned, answered, votesForChanges }) => answered < planned || votesForChanges > 0,
  );
  page.list('Votes', contested.map(describeQuorum)).list('Notices', report.notices);
  writeClosing(page, report, explainRejections);
  return page;
}

export function describeCost({ usd, calls, unpricedCalls }: Cost): string {
  if (unpricedCalls === 0) return dollars(usd);
  const unpriced = plural(unpricedCalls, 'unpriced call');
  return unpricedCalls === calls ? unpriced : `${dollars(usd)} and ${unpriced}`;
}

function writeOpening(page: Page, report: Report): void {
  const { outcome, plan, range, head, summary } = report;
  const { title, tone } = OUTCOMES[outcome];
  const label = plan.quick ? ' (quick check, not a merge verdict)' : '';
  page.line(0, [title + label, 'bold', tone], [`  ${range} at ${head.slice(0, 7)}`, 'dim']);
  if (summary) page.gap().text(0, summary);
  if (outcome === 'clean') page.gap().text(0, approval(report));
  for (const { title: claim, reason } of [...report.findings, ...report.rejected].filter(
    (finding) => finding.overruledMajority,
  )) {
    page.gap().text(0, ['The judge overruled a majority', 'yellow'], ` on "${claim}": ${reason}`);
  }
}

function approval({ plan, quorum, checks }: Report): string {
  const passed = `${plural(checks.length, 'hard check')} passed`;
  if (quorum.length === 0) return `${passed}. No reviewer had anything to read, so code owners must judge this change.`;
  const reviewers = `${plural(
    sumOf(quorum, ({ answered }) => answered),
    'reviewer',
  )} in ${plural(quorum.length, 'dimension')}`;
  const evidence = `${reviewers} found nothing that stood, and ${passed}.`;
  return plan.quick ? evidence : `Eru would approve: ${evidence} Code owners must still approve.`;
}

function writeFindings(page: Page, { findings, id }: Report, shown: number): void {
  for (const [index, finding] of findings.slice(0, shown).entries()) writeFinding(page, finding, index + 1);
  const rest = findings.slice(shown);
  const blockers = rest.filter((finding) => finding.blocking);
  page.list(
    'Also blocking',
    blockers.map((one) => `${describeLocation(one)} ${one.title} (${one.dimension}, ${one.id})`),
    'red',
  );
  if (rest.length > blockers.length) {
    page.gap().line(0, `${plural(rest.length - blockers.length, 'more finding')} that would not block: eru show ${id}`);
  }
}

function writeFinding(page: Page, finding: Finding, number: number): void {
  page.gap().text(0, [`${number}. ${finding.title}`, 'bold']);
  page
    .line(
      3,
      standing(finding),
      ` · ${finding.dimension} · `,
      [describeLocation(finding), 'cyan'],
      [` · ${finding.id}`, 'dim'],
    )
    .gap();
  const digits = String(finding.excerpt.at(-1)?.number).length;
  for (const { number: at, text, isCited } of finding.excerpt) {
    const gutter = `${isCited ? '>' : ' '} ${String(at).padStart(digits)} │ `;
    page.line(
      3,
      [gutter, isCited ? 'bold' : 'dim'],
      isCited ? text.replaceAll('\t', '  ') : [text.replaceAll('\t', '  '), 'dim'],
    );
  }
  page.gap().text(3, finding.claim).gap();
  if (finding.suggestion) {
    page.line(3, ['Suggested:', 'bold']);
    for (const row of linesOf(finding.suggestion)) page.line(3, [`+ ${row.replaceAll('\t', '  ')}`, 'green']);
  }
  page.text(3, ['Judge: ', 'bold'], finding.reason).text(3, ['Votes: ', 'bold'], describeVotes(finding));
  if (finding.blocksBecause) page.text(3, ['Blocks: ', 'bold'], finding.blocksBecause);
}

function standing({ blocking, disposition }: Finding): Span {
  if (blocking) return ['blocking', 'red', 'bold'];
  return disposition === 'note' ? ['note', 'dim'] : ['advisory', 'yellow'];
}

function describeVotes({ votes, challenges }: Finding): string {
  const seats = votes.map(
    ({ dimension, raised, seats, blocking }) =>
      `${dimension} ${raised}/${seats}${blocking > 0 ? ` (${blocking} blocking)` : ''}`,
  );
  const refuted = challenges.filter(({ stands }) => !stands).length;
  return (
    seats.join(', ') +
    (challenges.length > 0 ? `; refuted by ${refuted} of ${plural(challenges.length, 'challenge')}` : '')
  );
}

function writeRejections(page: Page, { rejected, dropped }: Report): void {
  page.gap().line(0, [`Rejected by the judge: ${rejected.length}`, 'bold']);
  for (const finding of rejected) {
    page.text(2, [describeLocation(finding), 'cyan'], ` ${finding.title}`, [` · ${finding.id}`, 'dim']);
    page
      .text(4, ['Claim: ', 'bold'], finding.claim)
      .text(4, ['Judge: ', 'bold'], finding.reason)
      .text(4, ['Votes: ', 'bold'], describeVotes(finding));
  }
  page.gap().line(0, [`Dropped by the tally: ${dropped.length}`, 'bold']);
  for (const { title, claim, reason, dimension, seat } of dropped) {
    page
      .text(2, title, [` · ${dimension} seat ${seat}`, 'dim'])
      .text(4, ['Claim: ', 'bold'], claim)
      .text(4, ['Reason: ', 'bold'], reason);
  }
}

function writeClosing(page: Page, { id, plan, rejected, dropped, cost }: Report, isExplained: boolean): void {
  page.gap().text(0, [`Review ${id} · ${plan.depth} depth, width ${plan.width} · ${describeCost(cost)}`, 'dim']);
  page.text(0, [`Risk is ${plan.risk}: ${plan.reasons.join('; ')}.`, 'dim']);
  if (isExplained || rejected.length + dropped.length === 0) return;
  page.text(0, [
    `${rejected.length} rejected and ${dropped.length} dropped: eru show ${id} --explain-rejections`,
    'dim',
  ]);
}
