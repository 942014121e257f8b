import type { Files } from '../../helpers/repo.js';
import { Browser } from './browser.js';
import { type DiffFile, readDiff } from './diff.js';
import { Issue, type IssueFields } from './issue.js';
import type { Repository } from './repository.js';
import type { Review } from './reviews.js';
import { now, type Person } from './world.js';

export interface PullFields extends IssueFields {
  /** Edits to commit on top of the base. Without them, `branch` must exist already. */
  files?: Files;
  branch?: string;
  base?: string;
  /** The branch lives only in the author's fork. */
  fork?: boolean;
  draft?: boolean;
  reviewers?: Person[];
}

const CLOSING = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +([\w.-]+\/[\w.-]+)?#(\d+)/gi;

export class Pull extends Issue {
  readonly base: string;
  readonly branch: string;
  /** The base's tip when the pull request opened. It goes stale, and need not be the merge base. */
  readonly baseSha: string;
  /** Every head so far, those lost to a force-push too. */
  readonly heads: string[] = [];
  headRepository: Repository | null;
  reviews: Review[] = [];
  reviewers: Person[];
  draft: boolean;
  merged = false;
  private readonly diffs = new Map<string, DiffFile[]>();

  constructor(repository: Repository, fields: PullFields) {
    super(repository, fields);
    this.base = fields.base ?? 'main';
    this.branch = fields.branch ?? `change-${this.number}`;
    this.draft = fields.draft ?? false;
    this.reviewers = [...(fields.reviewers ?? [])];
    this.baseSha = this.bare.git(['rev-parse', `refs/heads/${this.base}`]);
    this.headRepository = fields.fork ? repository.forkFor(this.author) : repository;
    if (fields.files) this.commit(this.baseSha, fields.files, this.title);
    else this.adoptBranch();
    this.changed('opened');
  }

  override get url() {
    return `${this.repository.url}/pull/${this.number}`;
  }

  get head() {
    return this.heads.at(-1)!;
  }

  /** No files make an empty commit. */
  push(files: Files, message = 'Change more things') {
    return this.synchronize(this.head, files, message);
  }

  /** Replaces the branch with one commit on the base's present tip. */
  forcePush(files: Files, message = 'Start again') {
    return this.synchronize(`refs/heads/${this.base}^0`, files, message);
  }

  label(name: string) {
    this.labels.push(name);
    this.changed('labeled', { label: { name } });
  }

  unlabel(name: string) {
    this.labels = this.labels.filter((label) => label !== name);
    this.changed('unlabeled', { label: { name } });
  }

  requestReview(reviewer: Person) {
    this.reviewers.push(reviewer);
    this.changed('review_requested', { reviewer });
  }

  ready() {
    this.draft = false;
    this.changed('ready_for_review');
  }

  override comment(author: Person, body: string) {
    const comment = super.comment(author, body);
    const happening = { action: 'created', pull: this, sender: author, details: { comment } };
    this.repository.world.announce({ event: 'issue_comment', ...happening });
    return comment;
  }

  close() {
    this.closedAt = now();
    this.changed('closed');
  }

  /** Closes it as merged. The base branch does not move. */
  merge() {
    this.merged = true;
    this.close();
  }

  reopen() {
    this.closedAt = null;
    this.changed('reopened');
  }

  deleteFork() {
    const fork = this.headRepository;
    if (!fork?.parent) throw new Error(`${this.url} does not come from a fork`);
    const { repositories } = this.repository.world;
    repositories.splice(repositories.indexOf(fork), 1);
    for (const pull of this.repository.pulls) if (pull.headRepository === fork) pull.headRepository = null;
  }

  browser(person: Person) {
    return new Browser(this, person);
  }

  /** What the pull request changes at `commit`, from its merge base. */
  diff(commit = this.head) {
    return this.diffBetween(this.bare.git(['merge-base', `refs/heads/${this.base}`, commit]), commit);
  }

  diffBetween(from: string, to: string) {
    const key = `${from}..${to}`;
    if (!this.diffs.has(key)) this.diffs.set(key, readDiff(this.bare, from, to));
    return this.diffs.get(key)!;
  }

  commits(heads = [this.head]) {
    return this.bare.git(['rev-list', ...heads, `^${this.baseSha}`, `^refs/heads/${this.base}`]).match(/\w+/g) ?? [];
  }

  /** Closing words link an issue only when the base is the default branch. */
  closingIssues() {
    const mentions = this.base === 'main' ? [...(this.body ?? '').matchAll(CLOSING)] : [];
    const issues = mentions.map(
      ([, name = this.repository.fullName, number]) =>
        this.repository.world.repositoryFor(this.author, name)?.issues[Number(number) - 1],
    );
    return [...new Set(issues)].filter((issue) => issue && !(issue instanceof Pull)) as Issue[];
  }

  private get bare() {
    return this.repository.bare;
  }

  private get ref() {
    return `refs/pull/${this.number}/head`;
  }

  private adoptBranch() {
    const branch = `refs/heads/${this.branch}`;
    const head = this.bare.git(['rev-parse', branch]);
    this.bare.git(['update-ref', this.ref, head]);
    if (this.headRepository !== this.repository) this.bare.git(['update-ref', '-d', branch]);
    this.moveBranch(head);
  }

  private commit(parent: string, files: Files, message: string) {
    this.moveBranch(this.bare.commit(this.ref, parent, files, message));
  }

  private moveBranch(head: string) {
    this.headRepository!.bare.git(['update-ref', `refs/heads/${this.branch}`, head]);
    this.heads.push(head);
  }

  private synchronize(parent: string, files: Files, message: string) {
    const before = this.head;
    this.commit(parent, files, message);
    this.changed('synchronize', { before, after: this.head });
    return this.head;
  }

  private changed(action: string, details?: object) {
    this.updatedAt = now();
    this.repository.world.announce({ event: 'pull_request', action, pull: this, sender: this.author, details });
  }
}
