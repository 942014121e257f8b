import { eruHome } from '../../adapters/settings/home.js';
import { readChangeStatus } from '../../adapters/store/changes.js';
import { ReviewStore } from '../../adapters/store/reviews.js';
import { type ChangeRef, describeChange } from '../../review/change.js';
import type { ChangeStatus } from '../../review/change-status.js';
import type { GlobalOptions, OutputOptions } from '../options.js';
import { changeNamed } from '../target.js';
import { Page, printJson, type Span } from '../terminal/page.js';

const UNSEEN: ChangeStatus = { state: 'idle', note: 'It has had no signal. `eru list` shows reviews that ran alone.' };

export async function status(target: string | undefined, options: GlobalOptions & OutputOptions): Promise<number> {
  const store = ReviewStore.at(eruHome(process.env));
  const change = await changeNamed(target, options, store);
  return printStatus(change, (await readChangeStatus(store, change)) ?? UNSEEN, options);
}

export function printStatus(change: ChangeRef, status: ChangeStatus, { json }: OutputOptions): number {
  const { state, head, review, outcome, note, warning } = status;
  const facts = Object.entries({ state, head: head?.slice(0, 12), review, outcome, note, warning });
  const rows = facts.flatMap(([name, value]): Span[][] => (value ? [[[name, 'dim'], value]] : []));
  if (json) printJson({ change, ...status });
  else
    new Page()
      .line(0, [describeChange(change), 'bold'])
      .table(2, rows)
      .print();
  return 0;
}
