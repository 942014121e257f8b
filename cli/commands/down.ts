import { eruHome } from '../../adapters/settings/home.js';
import { EruError } from '../../review/errors.js';
import { ServerFiles } from '../../worker/embedded/state.js';
import { Page } from '../terminal/page.js';

export async function down(): Promise<number> {
  const result = await new ServerFiles(eruHome(process.env)).stopUnlessUsed();
  if (result === 'in-use') {
    const remedy = 'Let it finish or stop it with Ctrl-C, then run `eru down` again.';
    throw new EruError('bad-usage', 'A review is still using the embedded Temporal server.', remedy);
  }
  new Page()
    .line(0, `The embedded Temporal server ${result === 'stopped' ? 'has stopped' : 'is not running'}.`)
    .print();
  return 0;
}
