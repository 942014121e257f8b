import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { readChange } from '../../adapters/git/change.js';
import { configEnvironment } from '../../adapters/git/git.js';
import { Repository } from '../../adapters/git/repository.js';

/** A file's content by its path; null deletes it. */
export type Files = Record<string, string | Buffer | null>;

/** A folder that is removed when the test ends. */
export function tempFolder() {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'eru-test-')));
  onTestFinished(() => rmSync(path, { recursive: true, force: true, maxRetries: 3 }));
  return path;
}

export function writeFiles(root: string, files: Files, mode?: number) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    if (content === null) rmSync(join(root, path));
    else writeFileSync(join(root, path), content, { mode });
  }
}

const GIT_ENVIRONMENT = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  ...configEnvironment({ 'gc.auto': '0' }),
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

export class TestRepo {
  constructor(readonly root = tempFolder()) {
    this.git('init', '--quiet', '--initial-branch=main');
  }

  /** `main` holds `base`; the checked-out branch `feature` adds one commit with `edits`. */
  static withBranch(base: Files, edits: Files, root?: string) {
    const repo = new TestRepo(root);
    repo.commit(base, 'Start');
    repo.git('checkout', '--quiet', '-b', 'feature');
    repo.commit(edits);
    return repo;
  }

  git(...args: string[]) {
    return execFileSync('git', args, { cwd: this.root, env: GIT_ENVIRONMENT, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  write(files: Files) {
    writeFiles(this.root, files);
  }

  commit(files: Files, message = 'Change things') {
    this.write(files);
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '-m', message);
    return this.git('rev-parse', 'HEAD');
  }

  /** The change from `main` to the current commit, as the gate sees it. */
  async change(setAside: string[] = []) {
    const home = tempFolder();
    const repository = await Repository.borrowing(join(this.root, '.git/objects'), join(home, 'repo.git'), 'sha1');
    const commits = { base: this.git('rev-parse', 'main'), head: this.git('rev-parse', 'HEAD') };
    return readChange(repository, commits, { setAside, home });
  }
}

export function changeOf(base: Files, edits: Files) {
  return TestRepo.withBranch(base, edits).change();
}

export function numberedLines(count: number, line = (n: number) => `export const value${n} = ${n};`) {
  return Array.from({ length: count }, (_, index) => `${line(index + 1)}\n`).join('');
}
