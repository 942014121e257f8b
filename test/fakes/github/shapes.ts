// The fake's state in the shapes of the REST API. Required fields that are left out here get filled from the schema.
import { sumOf } from '../../../review/collections.js';
import type { DiffFile } from './diff.js';
import type { Issue, IssueComment } from './issue.js';
import { Pull } from './pull.js';
import type { Repository } from './repository.js';
import type { Comment, Review } from './reviews.js';
import type { Person } from './world.js';

export function nodeId(prefix: string, { id }: { id: number }) {
  return `${prefix}_${id.toString(36)}`;
}

function apiUrl({ world, fullName }: Repository) {
  return `${world.origin}/api/v3/repos/${fullName}`;
}

/** Says nothing of access: a member may well be unable to write. */
export const ASSOCIATION = 'MEMBER';

export function user(person: Person) {
  return { id: person.id, node_id: nodeId('U', person), login: person.login, type: person.type };
}

export function repository(it: Repository) {
  return {
    id: it.id,
    node_id: nodeId('R', it),
    name: it.name,
    full_name: it.fullName,
    owner: { login: it.owner },
    private: true,
    fork: Boolean(it.parent),
    default_branch: 'main',
    url: apiUrl(it),
    html_url: it.url,
    clone_url: `${it.url}.git`,
  };
}

function issueOrPull(it: Issue) {
  return {
    id: it.id,
    number: it.number,
    html_url: it.url,
    state: it.state,
    title: it.title,
    body: it.body,
    user: user(it.author),
    author_association: ASSOCIATION,
    labels: it.labels.map((name) => ({ name })),
    created_at: it.createdAt,
    updated_at: it.updatedAt,
    closed_at: it.closedAt,
  };
}

export function issue(it: Issue) {
  const url = apiUrl(it.repository);
  return {
    ...issueOrPull(it),
    node_id: nodeId(it instanceof Pull ? 'PR' : 'I', it),
    url: `${url}/issues/${it.number}`,
    repository_url: url,
    comments: it.comments.length,
    pull_request: it instanceof Pull ? { url: `${url}/pulls/${it.number}`, html_url: it.url } : undefined,
  };
}

function branch(home: Repository | null, ref: string, sha: string) {
  const label = `${home?.owner ?? 'unknown'}:${ref}`;
  return { label, ref, sha, repo: home && repository(home), user: home && { login: home.owner } };
}

export function listedPull(it: Pull) {
  return {
    ...issueOrPull(it),
    node_id: nodeId('PR', it),
    url: `${apiUrl(it.repository)}/pulls/${it.number}`,
    draft: it.draft,
    merged_at: it.merged ? it.closedAt : null,
    requested_reviewers: it.reviewers.map(user),
    requested_teams: [],
    head: branch(it.headRepository, it.branch, it.head),
    base: branch(it.repository, it.base, it.baseSha),
  };
}

export function pull(it: Pull) {
  const diff = it.diff();
  return {
    ...listedPull(it),
    merged: it.merged,
    comments: it.comments.length,
    commits: it.commits().length,
    changed_files: diff.length,
    additions: sumOf(diff, (file) => file.additions),
    deletions: sumOf(diff, (file) => file.deletions),
  };
}

export function file({ path, previous, status, additions, deletions, patch }: DiffFile) {
  const changes = additions + deletions;
  return { filename: path, previous_filename: previous, status, additions, deletions, changes, patch };
}

export function issueComment(it: IssueComment) {
  const url = apiUrl(it.issue.repository);
  return {
    id: it.id,
    node_id: nodeId('IC', it),
    url: `${url}/issues/comments/${it.id}`,
    html_url: `${it.issue.url}#issuecomment-${it.id}`,
    issue_url: `${url}/issues/${it.issue.number}`,
    user: user(it.author),
    author_association: ASSOCIATION,
    body: it.body,
    created_at: it.createdAt,
    updated_at: it.updatedAt,
  };
}

function inReview(it: Review | Comment) {
  return {
    id: it.id,
    user: user(it.author),
    author_association: ASSOCIATION,
    body: it.body,
    pull_request_url: `${apiUrl(it.pull.repository)}/pulls/${it.pull.number}`,
  };
}

export function review(it: Review) {
  return {
    ...inReview(it),
    node_id: nodeId('PRR', it),
    html_url: `${it.pull.url}#pullrequestreview-${it.id}`,
    state: it.state,
    commit_id: it.commit,
    submitted_at: it.submittedAt,
  };
}

/** Listed under its review, a comment has no line or side. */
export function unanchoredComment(it: Comment) {
  return {
    ...inReview(it),
    node_id: nodeId('PRRC', it),
    html_url: `${it.pull.url}#discussion_r${it.id}`,
    pull_request_review_id: it.review.id,
    in_reply_to_id: it.replyTo?.id,
    path: it.path,
    commit_id: it.outdated ? it.review.commit : it.pull.head,
    original_commit_id: it.review.commit,
    created_at: it.createdAt,
    updated_at: it.updatedAt,
  };
}

export function comment(it: Comment) {
  return {
    ...unanchoredComment(it),
    subject_type: it.subjectType.toLowerCase(),
    line: it.atHead(it.line) ?? undefined,
    original_line: it.line ?? undefined,
    side: it.side,
    start_line: it.atHead(it.startLine),
    start_side: it.startSide,
  };
}

export function status({ sha: _, by, createdAt, ...it }: Repository['statuses'][number]) {
  return { ...it, creator: { login: by }, created_at: createdAt, updated_at: createdAt };
}
