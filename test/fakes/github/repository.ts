import { join } from 'node:path';
import type { Files, TestRepo } from '../../helpers/repo.js';
import { Bare } from './git.js';
import { Issue, type IssueFields } from './issue.js';
import { Pull, type PullFields } from './pull.js';
import { now, type Person, type World } from './world.js';

interface Status {
  state: 'error' | 'failure' | 'pending' | 'success';
  context?: string;
  description?: string | null;
  target_url?: string | null;
}

/** Any further field of GitHub's check run may be given too. */
interface CheckRun {
  name: string;
  workflow?: string;
  status?: string;
  conclusion?: string | null;
  [field: string]: any;
}

export class Repository {
  readonly id: number;
  readonly owner: string;
  readonly name: string;
  readonly bare: Bare;
  /** Pull requests too: they share one run of numbers. */
  readonly issues: Issue[] = [];
  /** Oldest first. */
  readonly statuses: (Status & { id: number; sha: string; by: string; createdAt: string })[] = [];
  readonly checkRuns: (CheckRun & { id: number; head_sha: string })[] = [];
  readonly workflowRuns: { id: number; name: string; head_sha: string; check_suite_id: number }[] = [];

  constructor(
    readonly world: World,
    readonly fullName: string,
    readonly parent?: Repository,
  ) {
    this.id = world.nextId();
    [this.owner, this.name] = fullName.split('/');
    const folder = join(world.folder, `${this.id}.git`);
    this.bare = parent?.bare.fork(folder) ?? new Bare(folder);
    world.repositories.push(this);
  }

  get url() {
    return `${this.world.origin}/${this.fullName}`;
  }

  get pulls() {
    return this.issues.filter((issue) => issue instanceof Pull);
  }

  /** Takes every branch of a local repository. */
  import(source: TestRepo) {
    this.bare.git(['fetch', '--quiet', source.root, '+refs/heads/*:refs/heads/*']);
  }

  /** Commits to a branch; a new one starts from `main`. */
  commit(files: Files, branch = 'main') {
    const parent = this.bare.commitOf(`refs/heads/${branch}`) ?? this.bare.commitOf('refs/heads/main');
    return this.bare.commit(`refs/heads/${branch}`, parent, files, 'Move on');
  }

  forkFor({ login }: Person) {
    const name = `${login}/${this.name}`;
    return this.world.repositories.find(({ fullName }) => fullName === name) ?? new Repository(this.world, name, this);
  }

  issue(fields: IssueFields) {
    return new Issue(this, fields);
  }

  open(fields: PullFields) {
    return new Pull(this, fields);
  }

  status(sha: string, status: Status, by = this.world.person('ci[bot]', 'write', 'Bot')) {
    const stored = { context: 'default', ...status, id: this.world.nextId(), sha, by: by.login, createdAt: now() };
    this.statuses.push(stored);
    return stored;
  }

  /** A job of an Actions workflow. A second one of the same name and workflow is a rerun. */
  checkRun(sha: string, { workflow = 'CI', status = 'completed', ...run }: CheckRun) {
    const conclusion = status === 'completed' ? 'success' : null;
    const check_suite = { id: this.workflowRun(sha, workflow).check_suite_id };
    this.checkRuns.push({ status, conclusion, check_suite, ...run, id: this.world.nextId(), head_sha: sha });
  }

  private workflowRun(sha: string, name: string) {
    const known = this.workflowRuns.find((run) => run.head_sha === sha && run.name === name);
    if (known) return known;
    const run = { id: this.world.nextId(), name, head_sha: sha, check_suite_id: this.world.nextId() };
    this.workflowRuns.push(run);
    return run;
  }
}
