import open from 'open';
import { loadOperator } from '../../adapters/settings/operator.js';
import { EruError } from '../../review/errors.js';
import { plural } from '../../review/text.js';
import { holdServer } from '../../worker/embedded/server.js';
import type { GlobalOptions } from '../options.js';
import { Page, say } from '../terminal/page.js';

export async function ui(options: GlobalOptions): Promise<number> {
  const operator = await loadOperator(options);
  if (operator.env.TEMPORAL_ADDRESS) {
    const problem = 'TEMPORAL_ADDRESS names an outside server, which has a UI of its own.';
    throw new EruError('bad-usage', problem, 'Open that one, or unset TEMPORAL_ADDRESS to see the embedded server.');
  }
  const { uiUrl, release } = await holdServer(operator, say);
  release();
  new Page().line(0, uiUrl).print();
  say('Filter reviews by EruRepository, EruHead and EruOutcome.');
  say(
    `The server stops at \`eru down\`, or after ${plural(operator.settings.value.idleMinutes, 'minute')} without a command.`,
  );
  // On a machine without a browser, the address is all there is to give.
  if (process.stdout.isTTY) await open(uiUrl).catch(() => {});
  return 0;
}
