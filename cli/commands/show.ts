import { eruHome } from '../../adapters/settings/home.js';
import { ReviewStore } from '../../adapters/store/reviews.js';
import { readReport } from '../../client/reports.js';
import type { OutputOptions } from '../options.js';
import { printVerdict } from '../terminal/verdict.js';

export async function show(id: string, options: OutputOptions): Promise<number> {
  printVerdict(await readReport(ReviewStore.at(eruHome(process.env)), id), options, Infinity);
  return 0;
}
