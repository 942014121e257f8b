import { readdir } from 'node:fs/promises';
import { join } from 'node:path/posix';
import { EruError } from '../../review/errors.js';
import type { RuleFile } from '../../review/pin.js';
import { compareText, withLineFeeds } from '../../review/text.js';
import type { Repository } from '../git/repository.js';
import type { WorkTree } from '../git/work-tree.js';

const MAX_RULE_FILE_LENGTH = 256 * 1024;

/** The files that judge a change. They come from its base, so that it cannot rewrite them. */
export class BaseFiles {
  /** The files that the base lacks and the work tree supplied. */
  readonly fromWorkTree: string[] = [];

  constructor(
    private readonly repository: Repository,
    private readonly base: string,
    private readonly workTree?: WorkTree,
  ) {}

  /** The files whose name matches, directly in any of `folders`. The work tree counts only if the base has none. */
  async find(name: RegExp, folders: readonly string[]): Promise<RuleFile[]> {
    const atBase = await this.pathsAtBase(name, new Set(folders));
    const texts = atBase.length > 0 ? await this.repository.read(this.base, atBase) : await this.borrow(name, folders);
    return [...texts].sort(([a], [b]) => compareText(a, b)).map(([path, text]) => ruleFile(path, text));
  }

  private async pathsAtBase(name: RegExp, folders: Set<string>): Promise<string[]> {
    return [...(await this.repository.tree(this.base)).keys()].filter((path) => {
      const slash = path.lastIndexOf('/');
      return name.test(path.slice(slash + 1)) && folders.has(path.slice(0, Math.max(slash, 0)));
    });
  }

  private async borrow(name: RegExp, folders: readonly string[]): Promise<Map<string, string>> {
    const texts = new Map<string, string>();
    if (!this.workTree) return texts;
    for (const folder of folders) {
      const names = await readdir(join(this.workTree.root, folder)).catch(() => []);
      for (const path of names.filter((entry) => name.test(entry)).map((entry) => join(folder, entry))) {
        const text = await this.workTree.readFile(path);
        if (text !== undefined) texts.set(path, text);
      }
    }
    this.fromWorkTree.push(...texts.keys());
    return texts;
  }
}

function ruleFile(path: string, text: string): RuleFile {
  if (text.length <= MAX_RULE_FILE_LENGTH) return { path, text: withLineFeeds(text) };
  const remedy = 'Every reviewer reads it whole: shorten it, or split it by folder.';
  throw new EruError('over-limit', `${path} is over the limit of ${MAX_RULE_FILE_LENGTH / 1024} KiB.`, remedy);
}
