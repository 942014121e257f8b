import { userInfo } from 'node:os';
import { WorkTree } from '../../adapters/git/work-tree.js';
import { loadOperator, type Operator } from '../../adapters/settings/operator.js';
import { listWontFixes, recordWontFix, type StoredWontFix, undoWontFix } from '../../adapters/store/wont-fix.js';
import { describeChange } from '../../review/change.js';
import { EruError } from '../../review/errors.js';
import { describeWontFix } from '../../review/rounds/wont-fix.js';
import type { GlobalOptions, OutputOptions } from '../options.js';
import { Page, printJson } from '../terminal/page.js';

interface WontFixOptions extends GlobalOptions, OutputOptions {
  reason?: string;
  list?: boolean;
  undo?: boolean;
}

export async function wontfix(id: string | undefined, options: WontFixOptions): Promise<number> {
  const operator = await loadOperator(options);
  const entries = options.list ? await listWontFixes(operator.store) : [await decide(operator, id, options)];
  if (options.json) printJson(options.list ? entries : entries[0]);
  else printEntries(entries, options);
  const [entry] = entries;
  if (options.list || options.undo || entry?.change.kind !== 'pull') return 0;
  return (await import('./signal.js')).refreshAfterWontFix(operator, entry);
}

async function decide(
  { store }: Operator,
  id: string | undefined,
  { reason, undo, repo }: WontFixOptions,
): Promise<StoredWontFix> {
  if (id && undo) return undoWontFix(store, id);
  if (id && reason !== undefined) return recordWontFix(store, { id, reason, by: await whoAmI(repo) });
  const remedy = 'Use `eru wontfix ID --reason TEXT`, `eru wontfix ID --undo` or `eru wontfix --list`.';
  throw new EruError('bad-usage', `A won't-fix needs ${id ? 'a reason' : "a finding's id"}.`, remedy);
}

async function whoAmI(repo: string | undefined): Promise<string> {
  const workTree = await WorkTree.open(repo).catch(() => undefined);
  return (await workTree?.ask(['config', 'user.name'])) || userInfo().username;
}

function printEntries(entries: readonly StoredWontFix[], { list, undo }: WontFixOptions): void {
  const page = new Page();
  for (const entry of entries) {
    page.text(0, [entry.id, 'bold'], ` ${entry.path}:${entry.line} ${entry.title}`, [
      ` · ${describeChange(entry.change)}`,
      'dim',
    ]);
    page.text(2, undo ? 'No longer waived.' : describeWontFix(entry));
  }
  if (entries.length === 0) page.line(0, 'Nothing is waived.');
  if (!list) page.gap().text(0, '`eru rerun` prints the new verdict. While the code is the same, it calls no model.');
  page.print();
}
