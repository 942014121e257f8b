import type { Change } from '../../adapters/git/change.js';
import { MAX_FILE_BYTES } from '../../adapters/git/repository.js';
import { scanForSecrets } from '../../adapters/secrets/index.js';
import type { Secret } from '../../adapters/secrets/secret.js';
import type { CheckProblem } from '../../review/checks.js';
import { groupBy, unique } from '../../review/collections.js';
import { isRegularFile } from '../../review/diff.js';
import { lineFinder } from '../../review/facts/project/source.js';
import { compareText } from '../../review/text.js';

const MAX_SCANNED_BYTES = 50 * 1024 * 1024;

interface Sighting extends Secret {
  path: string;
  line: number;
}

/** `problems` are the secrets that the change brings in. `values` are those of either side, to mask and never to store. */
export async function findSecrets(change: Change): Promise<{ problems: CheckProblem[]; values: string[] }> {
  const atBase = sightingsIn(change.texts.base);
  const atHead = [...sightingsIn(change.texts.head), ...(await sightingsInOversized(change))];
  const candidates = notAmong(new Set(atBase.flatMap(valuesOf)), atHead).filter((secret) => secret.isCertain);
  const introduced = notAmong(await foundAtBase(change, candidates.flatMap(valuesOf)), candidates);
  const values = unique([...atBase, ...atHead].flatMap(valuesOf)).filter(isDistinctive);
  return { problems: problemsOf(introduced), values: values.sort(compareText) };
}

function sightingsIn(texts: Map<string, string>): Sighting[] {
  return [...texts].flatMap(([path, text]) => {
    const secrets = scanForSecrets(text);
    if (secrets.length === 0) return [];
    const lineAt = lineFinder(text);
    return secrets.map((secret) => ({ ...secret, path, line: lineAt(secret.spans[0]?.start ?? 0) }));
  });
}

/** Git does not diff these, so the change holds no text of theirs. They are read one at a time, to bound memory. */
async function sightingsInOversized({ repository, head, files, texts }: Change): Promise<Sighting[]> {
  const tree = await repository.tree(head);
  const unread = files
    .flatMap(({ path }) => tree.get(path) ?? [])
    .filter(({ path, mode }) => isRegularFile(mode) && !texts.head.has(path));
  const sizes = await repository.sizes(unread.map(({ objectId }) => objectId));
  const sightings: Sighting[][] = [];
  for (const [index, { path, objectId }] of unread.entries()) {
    const size = sizes[index] ?? 0;
    if (size <= MAX_FILE_BYTES || size > MAX_SCANNED_BYTES) continue;
    sightings.push(sightingsIn(new Map([[path, await repository.text(['cat-file', 'blob', objectId])]])));
  }
  return sightings.flat();
}

function valuesOf(secret: Secret): string[] {
  return secret.spans.map((span) => span.value);
}

function notAmong(old: ReadonlySet<string>, secrets: Sighting[]): Sighting[] {
  return secrets.filter((secret) => valuesOf(secret).some((value) => !old.has(value)));
}

/** A secret may have been copied from a file that the change leaves alone. */
async function foundAtBase({ repository, base }: Change, values: string[]): Promise<Set<string>> {
  const matches = await repository.search(base, { patterns: values, as: 'literals' });
  const lines = matches.map((match) => match.text).join('\n');
  return new Set(values.filter((value) => lines.includes(value)));
}

/** A weak password is masked where it stands. To mask it everywhere would blot out an ordinary word. */
function isDistinctive(value: string): boolean {
  return value.length >= 8 && !/^[a-z_-]{0,15}$/.test(value);
}

function problemsOf(secrets: Sighting[]): CheckProblem[] {
  const inOrder = secrets.toSorted((a, b) => compareText(a.path, b.path) || a.line - b.line);
  return [...groupBy(inOrder, ({ path, line }) => `${path}:${line}`).values()]
    .flatMap((sameLine) => sameLine.slice(0, 1))
    .map(({ path, line, kind }) => ({
      path,
      line,
      message: `This adds ${kind}. Revoke it, since it stays in the history, and read the new one from the environment.`,
    }));
}
