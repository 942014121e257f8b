import type { FileDiff } from '../diff.js';
import { digest } from '../digest.js';
import type { Location } from '../location.js';
import { Anchors } from '../tally/citations.js';
import type { Finding } from '../verdict/findings.js';
import type { Report } from '../verdict/report.js';
import { foldFindings } from '../verdict/wording.js';
import { reviewBody, type Submitted } from './body.js';
import { findingBlocks } from './finding.js';
import { document } from './markdown.js';
import { mark, sayTheSame } from './marker.js';

/** Each file comment is a write of its own, and GitHub allows 80 a minute. */
const MAX_COMMENTS = 50;

export interface InlineComment extends Location {
  body: string;
}

/** A finding as a comment on its lines, where GitHub's patch has them, and as a comment on its file. */
export interface Remark {
  finding: Finding;
  inline?: InlineComment;
  onFile: string;
}

/** The same for two verdicts that tell a person the same, whichever commit they were reached on. */
export function verdictKey({ id, outcome, findings, checks, gaps }: Report): string {
  const standing = findings.map((finding) => [finding.id, finding.blocking]);
  return digest([id, outcome, standing, checks.map(({ status }) => status), gaps.length]);
}

/** A verdict as the review that GitHub should hold. */
export class Draft {
  readonly remarks: Remark[];

  constructor(
    private readonly report: Report,
    patches: readonly FileDiff[],
    private readonly submitted: Submitted,
  ) {
    const anchors = new Anchors(patches);
    const { full } = foldFindings(report.findings, Math.min(report.maxKept, MAX_COMMENTS));
    const words = (finding: Finding, anchor?: Location): string =>
      mark(finding.id, document(findingBlocks(finding, report, anchor), report.id));
    this.remarks = full
      .filter(({ id }) => !submitted.has(id))
      .map((finding) => {
        const anchor = anchors.inDiff(finding);
        return { finding, inline: anchor && { ...anchor, body: words(finding, anchor) }, onFile: words(finding) };
      });
  }

  body(unplaced: readonly Remark[] = []): string {
    const findings = unplaced.map(({ finding }) => finding);
    return mark(verdictKey(this.report), reviewBody(this.report, this.submitted, findings));
  }

  /** What an untouched review of ours lacks to be this draft. Undefined when it says something else. */
  missingFrom({ body, comments }: { body: string; comments: readonly string[] }): Remark[] | undefined {
    const missing = this.remarks.filter(
      ({ inline, onFile }) =>
        !comments.some((text) => sayTheSame(text, onFile) || sayTheSame(text, inline?.body ?? '')),
    );
    const hasNoOthers = comments.length + missing.length === this.remarks.length;
    if (hasNoOthers && sayTheSame(body, this.body(missing))) return [];
    return hasNoOthers && sayTheSame(body, this.body()) ? missing : undefined;
  }
}
