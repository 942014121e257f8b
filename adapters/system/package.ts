import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const ROOT = dirname(createRequire(import.meta.url).resolve('eru-review/package.json'));

/** A file that ships with Eru. The command is bundled, so no path may be taken from a module's own place. */
export function packagePath(...parts: string[]): string {
  return join(ROOT, ...parts);
}
