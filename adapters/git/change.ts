import { type FileDiff, pathOn, type Side } from '../../review/diff.js';
import { setAsideReason } from '../../review/facts/set-aside.js';
import { globMatcher } from '../../review/paths.js';
import { linguistAttributes } from './attributes.js';
import { type Commits, readDiff } from './diff.js';
import type { Repository } from './repository.js';

const OPENING_LENGTH = 1_000;

/** A pinned change, read from git objects alone. */
export interface Change extends Commits {
  repository: Repository;
  /** Every changed file, the set-aside ones too. */
  files: FileDiff[];
  /** The whole text of each changed regular file that git could diff, by its path on that side. */
  texts: Record<Side, Map<string, string>>;
}

export async function readChange(
  repository: Repository,
  { base, head }: Commits,
  options: { setAside: readonly string[]; home: string },
): Promise<Change> {
  const [diff] = await Promise.all([
    readDiff(repository, { base, head }),
    repository.tree(base),
    repository.tree(head),
  ]);
  const pathsOn = (side: Side, files: FileDiff[]): string[] => files.map((file) => pathOn(side, file));
  const diffable = diff.filter((file) => !file.setAside);
  const [baseTexts, headTexts, attributes] = await Promise.all([
    repository.read(base, pathsOn('base', diffable)),
    repository.read(head, pathsOn('head', diffable)),
    linguistAttributes(repository, base, pathsOn('base', diff), options.home),
  ]);
  const isSetAsideBySettings = globMatcher(options.setAside);
  const files = diff.map((file) => {
    const basePath = pathOn('base', file);
    const opinion = { ...attributes.get(basePath), opening: baseTexts.get(basePath)?.slice(0, OPENING_LENGTH) };
    return { ...file, setAside: setAsideReason(file, opinion, isSetAsideBySettings) };
  });
  return { repository, base, head, files, texts: { base: baseTexts, head: headTexts } };
}
