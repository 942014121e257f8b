import { isApplicationCode } from '../../review/facts/project/readers.js';
import type { DroppedColumn } from '../../review/facts/project/types.js';
import { inRunOrder, type Migration, parseMigrations } from '../../review/migrations/migration.js';
import { removesName } from '../../review/migrations/operation.js';
import { migrationKind, schemaDumpKind } from '../../review/migrations/paths.js';
import { ReaderSearch } from '../../review/migrations/readers/index.js';
import { replay } from '../../review/migrations/replay.js';
import type { Change } from '../git/change.js';

const FILES_PER_READ = 500;

/** The tables and columns that the `changed` migrations take away, with the code at the head that still uses them. */
export async function findDropped(change: Change, changed: Migration[]): Promise<DroppedColumn[]> {
  if (!changed.some(({ steps }) => steps.some(({ step, isNew }) => isNew && removesName(step)))) return [];
  const { losses, tables } = replay(inRunOrder([...changed, ...(await otherMigrations(change, changed))]));
  const search = new ReaderSearch(losses, tables);
  const { repository, head } = change;
  const matches = await repository.search(head, { patterns: search.clues(), as: 'literals', maxPerFile: 1 });
  const paths = matches.map(({ path }) => path).filter(isApplicationCode);
  for (let at = 0; at < paths.length; at += FILES_PER_READ) {
    for (const [path, text] of await repository.read(head, paths.slice(at, at + FILES_PER_READ)))
      search.add(path, text);
  }
  return search.results();
}

/** They tell which columns a rebuilt table had, what comes back later, and which other tables use a name. */
async function otherMigrations({ repository, head }: Change, changed: Migration[]): Promise<Migration[]> {
  const known = new Set(changed.map(({ path }) => path));
  const paths = [...(await repository.tree(head)).keys()].filter((path) => migrationKind(path) ?? schemaDumpKind(path));
  return parseMigrations(
    await repository.read(
      head,
      paths.filter((path) => !known.has(path)),
    ),
  );
}
