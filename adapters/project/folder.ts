import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { z } from 'zod';
import { EruError, messageOf } from '../../review/errors.js';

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
    return paths.map((path) => new TextDecoder().decode(readFileSync(path))).join('\n');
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
