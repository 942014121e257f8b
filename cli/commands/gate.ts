import { runGate } from '../../activities/gate/index.js';
import { OpenReview } from '../../activities/open-review.js';
import { sweepScratch } from '../../adapters/system/scratch.js';
import { factSections } from '../../review/facts/facts.js';
import { type Gate, gateGaps, gateNotices, hasFailed } from '../../review/gate.js';
import type { Pin } from '../../review/pin.js';
import { interruptibly } from '../interruption.js';
import type { RangeOptions } from '../options.js';
import { nothingToReview, pinFromFlags } from '../pin.js';
import { writeChecks } from '../terminal/checks.js';
import { writeFiles } from '../terminal/files.js';
import { Page, printJson, type Span } from '../terminal/page.js';

export async function gate(range: string | undefined, options: RangeOptions): Promise<number> {
  const { operator, pin } = await pinFromFlags(range, options);
  return interruptibly('Interrupted.', async (signal) => {
    const [result] = await Promise.all([runGate(new OpenReview(pin, operator), signal), sweepScratch(operator.home)]);
    const notices = [
      ...(pin.isEmpty ? [nothingToReview(pin)] : []),
      ...pin.notices,
      ...gateNotices(result, pin.policy),
    ];
    const { exitCode, title } = standingOf(result);
    if (options.json) printJson({ base: pin.base, head: pin.head, ...result, notices });
    else printGate(result, title, pin, notices);
    return exitCode;
  });
}

function standingOf(result: Gate): { exitCode: number; title: Span } {
  if (hasFailed(result)) return { exitCode: 1, title: ['Gate failed', 'bold', 'red'] };
  if (gateGaps(result).length > 0) return { exitCode: 3, title: ['Gate incomplete', 'bold', 'yellow'] };
  return { exitCode: 0, title: ['Gate passed', 'bold', 'green'] };
}

function printGate({ facts, checks }: Gate, title: Span, { range, head }: Pin, notices: readonly string[]): void {
  const page = new Page().line(0, title, [`  ${range} at ${head.slice(0, 7)}`, 'dim']);
  writeFiles(page, facts.files);
  for (const section of factSections(facts)) page.list(section.title, section.items);
  writeChecks(page, checks);
  page.list('Notices', notices).print();
}
