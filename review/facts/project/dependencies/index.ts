import { groupBy, unique } from '../../../collections.js';
import type { Side } from '../../../diff.js';
import { compareText } from '../../../text.js';
import type { DependencyChange } from '../types.js';
import { manifestReader, type Requirement } from './manifests.js';

/** Nothing for a file that is no manifest, or is not valid on one side. A side that lacks the file has no text. */
export async function dependencyChanges(
  path: string,
  texts: Partial<Record<Side, string>>,
): Promise<DependencyChange[]> {
  const read = manifestReader(path);
  if (!read) return [];
  const [base, head] = await Promise.all(
    [texts.base, texts.head].map((text) => (text === undefined ? [] : read(text))),
  );
  if (!base || !head) return [];
  const [before, after] = [versionsByName(base), versionsByName(head)];
  return unique([...before.keys(), ...after.keys()])
    .sort(compareText)
    .map((name) => ({ path, name, from: before.get(name), to: after.get(name) }))
    .filter(({ from, to }) => from !== to);
}

/** A package may be required twice, such as for development and as a peer. */
function versionsByName(requirements: Requirement[]): Map<string, string> {
  const groups = [...groupBy(requirements, ([name]) => name)];
  return new Map(
    groups.map(([name, group]) => [
      name,
      unique(group.map(([, version]) => version || '*'))
        .sort(compareText)
        .join(' and '),
    ]),
  );
}
