import { describeChange, type PullRef } from '../../review/change.js';
import { clip } from '../../review/text.js';
import type { Connection } from './connection.js';

const MAX_ISSUE_LENGTH = 4_000;

const QUERY = `query ($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) {
    nameWithOwner
    pullRequest(number: $number) {
      title body state headRefOid baseRefName baseRefOid
      closingIssuesReferences(first: 10) { nodes { number title body repository { nameWithOwner } } }
    }
  }
}`;

interface Issue {
  number: number;
  title: string;
  body: string;
  repository: { nameWithOwner: string };
}

interface Answer {
  repository: {
    nameWithOwner: string;
    pullRequest: Record<'title' | 'body' | 'state' | 'headRefOid' | 'baseRefName' | 'baseRefOid', string> & {
      closingIssuesReferences: { nodes: (Issue | null)[] } | null;
    };
  };
}

/** What a pull request proposes, and why. */
export interface Proposal {
  /** `owner/repo` as it is called now, which after a rename is not what the address says. */
  repository: string;
  head: string;
  /** The ref or commit that it is to be merged into. */
  target: string;
  intent: string;
}

export async function readProposal(connection: Connection, ref: PullRef): Promise<Proposal> {
  const { owner, repo, number } = ref;
  const { repository } = await connection.query<Answer>(describeChange(ref), QUERY, { owner, repo, number });
  const { nameWithOwner, pullRequest: pull } = repository;
  // The token may read issues elsewhere that the author may not, and a review can repeat what it was told.
  const issues = (pull.closingIssuesReferences?.nodes ?? [])
    .filter((issue): issue is Issue => issue?.repository.nameWithOwner === nameWithOwner)
    .map((issue) => `Linked issue #${issue.number}: ${issue.title}\n\n${clip(issue.body, MAX_ISSUE_LENGTH)}`);
  return {
    repository: nameWithOwner,
    head: pull.headRefOid,
    // `baseRefOid` can be stale. But once closed, the branch may be gone or may contain the head.
    target: pull.state === 'OPEN' ? `refs/heads/${pull.baseRefName}` : pull.baseRefOid,
    intent: [pull.title, pull.body, ...issues].filter(Boolean).join('\n\n'),
  };
}
