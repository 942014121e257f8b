import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Files } from '../../helpers/repo.js';

export const GIT_ENVIRONMENT = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

/** A bare repository on the fake's disk. */
export class Bare {
  private commits = 0;

  constructor(readonly folder: string) {
    execFileSync('git', ['init', '--quiet', '--bare', '--template=', '--initial-branch=main', folder], {
      env: GIT_ENVIRONMENT,
    });
  }

  git(args: string[], input?: Buffer) {
    const options = { cwd: this.folder, env: GIT_ENVIRONMENT, input, maxBuffer: Number.POSITIVE_INFINITY };
    return execFileSync('git', args, { ...options, encoding: 'utf8', stdio: 'pipe' }).replace(/\n$/, '');
  }

  /** As on GitHub, a fork shares the objects of its parent. */
  fork(folder: string) {
    const fork = new Bare(folder);
    writeFileSync(join(folder, 'objects/info/alternates'), join(this.folder, 'objects'));
    return fork;
  }

  commitOf(revision: string) {
    const [sha, type] = this.git(['cat-file', '--batch-check'], Buffer.from(`${revision}\n`)).split(' ');
    return type === 'commit' ? sha : undefined;
  }

  /** Points `ref` at a new commit, with one process and no work tree. */
  commit(ref: string, parent: string | undefined, files: Files, message: string) {
    // Each commit has its own second, so that the same files pushed twice get two SHAs.
    const seconds = 1_700_000_000 + this.commits++;
    const stream = [
      `commit ${ref}\nmark :1\ncommitter Test <test@example.com> ${seconds} +0000\n`,
      ...data(message),
      parent ? `from ${parent}\n` : '',
      ...Object.entries(files).flatMap(([path, content]) =>
        content === null
          ? [`D ${JSON.stringify(path)}\n`]
          : [`M 644 inline ${JSON.stringify(path)}\n`, ...data(content)],
      ),
      '\nget-mark :1\n',
    ];
    return this.git(['fast-import', '--quiet', '--force'], Buffer.concat(stream.map((part) => Buffer.from(part))));
  }
}

function data(content: string | Buffer) {
  return [`data ${Buffer.byteLength(content)}\n`, content, '\n'];
}
