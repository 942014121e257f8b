import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { describeChange, type PullRef, repositoryOf } from '../../review/change.js';
import { digest } from '../../review/digest.js';
import { EruError } from '../../review/errors.js';
import { oneLine } from '../../review/text.js';
import type { Commits } from '../git/diff.js';
import { configEnvironment } from '../git/git.js';
import { Repository } from '../git/repository.js';
import type { Operator } from '../settings/operator.js';
import { withLock } from '../system/lock.js';
import { GitHubError } from './failures.js';
import type { Access } from './host.js';
import type { Proposal } from './proposal.js';

const NETWORK_VARIABLE = /^((https?|all|no)_proxy|GIT_SSL_CA(INFO|PATH)|SSL_CERT_(FILE|DIR))$/i;
const NO_ACCESS = /Authentication failed|could not read Username|repository .* not found|returned error: 40[134]/i;

/** A bare git directory that holds what has been reviewed of one hosted repository. */
export class Mirror {
  readonly repository: Repository;
  private readonly lock: string;

  constructor(
    private readonly operator: Operator,
    private readonly access: Access,
    private readonly ref: PullRef,
  ) {
    const name = `${ref.repo}-${digest(repositoryOf(ref))}`;
    this.repository = new Repository(join(operator.home, 'mirrors', `${name}.git`));
    this.lock = join(operator.home, 'locks', `mirror-${name}`);
  }

  /** Fetches from the base repository alone, which keeps the head even when the fork is gone. */
  update({ repository, head, target }: Proposal, signal?: AbortSignal): Promise<Commits> {
    const refs = `refs/pull/${this.ref.number}`;
    const work = async (): Promise<Commits> => {
      await this.create();
      await this.fetch(repository, [`+${refs}/head:${refs}/head`, `+${target}:${refs}/target`], signal);
      return { base: await this.mergeBase(`${refs}/target`, head), head };
    };
    return withLock(this.lock, work, { signal });
  }

  private async create(): Promise<void> {
    const { gitDir } = this.repository;
    // Git makes this folder last.
    if (existsSync(join(gitDir, 'objects/info'))) return;
    await mkdir(gitDir, { recursive: true, mode: 0o700 });
    await this.repository.bytes(['init', '--quiet', '--bare', '--template=']);
  }

  private async fetch(name: string, refspecs: string[], signal?: AbortSignal): Promise<void> {
    const url = `${this.access.origin}/${name}.git`;
    const args = ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', url, ...refspecs];
    try {
      await this.repository.bytes(args, { env: this.environment(), signal });
    } catch (error) {
      if (!(error instanceof EruError && error.code === 'git')) throw error;
      const problem = oneLine(error.problem);
      throw NO_ACCESS.test(problem)
        ? new GitHubError(
            'forbidden',
            problem,
            `Let the token in ${this.access.variable} read the contents of ${name}.`,
          )
        : new GitHubError('passing', problem, `Check that ${url} can be reached and the disk has room, and try again.`);
    }
  }

  /** The token travels in the environment: other users can read arguments, and a file would outlive the fetch. */
  private environment(): NodeJS.ProcessEnv {
    const credentials = Buffer.from(`x-access-token:${this.access.token}`).toString('base64');
    return {
      ...Object.fromEntries(Object.entries(this.operator.env).filter(([name]) => NETWORK_VARIABLE.test(name))),
      GIT_TERMINAL_PROMPT: '0',
      ...configEnvironment({
        'http.extraHeader': `Authorization: Basic ${credentials}`,
        // Git would send that header to wherever it is redirected.
        'http.followRedirects': 'false',
        'http.lowSpeedLimit': '1',
        'http.lowSpeedTime': '120',
        // Earlier rounds are read again after a force push.
        'gc.pruneExpire': 'never',
        'gc.autoDetach': 'false',
      }),
    };
  }

  private async mergeBase(target: string, head: string): Promise<string> {
    const address = describeChange(this.ref);
    const [size] = await this.repository.sizes([head]);
    if (!size) throw new GitHubError('passing', `GitHub does not serve the head of ${address} yet.`, 'Try again.');
    const base = (await this.repository.text(['merge-base', target, head], { allow: [1] })).trim();
    if (base) return base;
    throw new EruError('no-merge-base', `${address} shares no history with its base branch.`, 'Rebase it.');
  }
}
