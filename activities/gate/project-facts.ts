import type { Change } from '../../adapters/git/change.js';
import { type FileDiff, pathOn, type Side } from '../../review/diff.js';
import { dependencyChanges } from '../../review/facts/project/dependencies/index.js';
import type { DroppedKey, ProjectFacts } from '../../review/facts/project/index.js';
import { type KeyFile, lostKeys } from '../../review/facts/project/keys/dropped.js';
import { isTranslation, keyFormatOf, keysOf } from '../../review/facts/project/keys/files.js';
import { clueTo, withReaders } from '../../review/facts/project/keys/readers.js';
import { ownersOf } from '../../review/facts/project/owners.js';

const MAX_MATCHES_PER_FILE = 200;

/** `codeOwners` is the text of the base's `CODEOWNERS`. */
export async function gatherProjectFacts(
  change: Change,
  codeOwners: string | undefined,
): Promise<Pick<ProjectFacts, 'droppedKeys' | 'dependencies' | 'owners'>> {
  const files = change.files.filter((file) => !file.setAside);
  const [droppedKeys, dependencies] = await Promise.all([
    findDroppedKeys(change, files),
    Promise.all(files.map((file) => dependencyChanges(file.path, textsOf(change, file)))),
  ]);
  return { droppedKeys, dependencies: dependencies.flat(), owners: ownersOf(change.files, codeOwners ?? '') };
}

function textsOf({ texts }: Change, file: FileDiff): Partial<Record<Side, string>> {
  return { base: texts.base.get(pathOn('base', file)), head: texts.head.get(file.path) };
}

async function findDroppedKeys(change: Change, files: FileDiff[]): Promise<DroppedKey[]> {
  // To remove a language is not to drop its keys.
  const keyFiles = files.filter(
    ({ path, status }) => keyFormatOf(path) && !(status === 'deleted' && isTranslation(path)),
  );
  if (!keyFiles.some(({ hunks }) => hunks.some(({ lines }) => lines.some(({ kind }) => kind === 'removed')))) return [];
  const lost = lostKeys((await Promise.all(keyFiles.map((file) => readKeys(change, file)))).flat());
  const patterns = lost.map(clueTo).filter(Boolean);
  const lines = await change.repository.search(change.head, {
    patterns,
    as: 'literals',
    maxPerFile: MAX_MATCHES_PER_FILE,
  });
  return withReaders(lost, lines);
}

/** Nothing when a side is not valid, since every key would then seem dropped. */
async function readKeys(change: Change, file: FileDiff): Promise<KeyFile[]> {
  const texts = textsOf(change, file);
  const [base, head] = await Promise.all(
    [texts.base, texts.head].map((text) => (text === undefined ? new Map() : keysOf(file.path, text))),
  );
  return base && head ? [{ path: file.path, base, head }] : [];
}
