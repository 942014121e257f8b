import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import type { z } from 'zod';
import { EruError, messageOf } from '../../review/errors.js';
import { entriesOf, isFolder } from '../sandbox/paths.js';

const AUTOMATION = [
  'Makefile',
  'justfile',
  '.pre-commit-config.yaml',
  '.gitlab-ci.yml',
  '.golangci.yml',
  '.golangci.yaml',
];

/** One folder of the user's work tree, as `eru init` looks at it. */
export class ProjectFolder {
  constructor(
    private readonly root: string,
    /** From the repository's root, which is `.`. */
    readonly path: string,
    /** The files at any depth below it that git does not ignore, by their paths from here. */
    readonly files: readonly string[],
    readonly env: NodeJS.ProcessEnv,
  ) {}

  /** True when one of `names` is on disk, whether or not git ignores it. */
  has(...names: string[]): boolean {
    return names.some((name) => existsSync(join(this.root, this.path, name)));
  }

  hasFile(pattern: RegExp): boolean {
    return this.files.some((file) => pattern.test(file));
  }

  /** The text of those of `names` that exist. */
  text(...names: string[]): string {
    const paths = names.filter((name) => this.has(name)).map((name) => join(this.root, this.path, name));
    return paths
      .filter((path) => !isFolder(path))
      .map((path) => new TextDecoder().decode(readFileSync(path)))
      .join('\n');
  }

  /** True when the CI, hooks or task files of this folder or of the repository mention `pattern`. */
  automates(pattern: RegExp): boolean {
    const top = new ProjectFolder(this.root, '.', [], this.env);
    const workflows = entriesOf(join(this.root, '.github/workflows')).map(({ name }) => `.github/workflows/${name}`);
    return pattern.test(this.text(...AUTOMATION) + top.text(...AUTOMATION, ...workflows));
  }

  hasProgram(name: string): boolean {
    return which.sync(name, { path: this.env.PATH, nothrow: true }) !== null;
  }

  parse<Shape>(name: string, parser: (text: string) => unknown, schema: z.ZodType<Shape>): Shape {
    try {
      return schema.parse(parser(this.text(name)));
    } catch (error) {
      const problem = `${join(this.path, name)} cannot be read: ${messageOf(error)}`;
      throw new EruError('bad-usage', problem, 'Correct it, and run `eru init` again.');
    }
  }
}
