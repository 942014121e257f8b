// A small process of its own, which outlives the command that started the server and stops that when it is idle.
import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { ServerFiles, signalProcess } from './state.js';

const [home = '', serverPid, idleMinutes] = process.argv.slice(2);
const pid = Number(serverPid);
const idleMs = Number(idleMinutes) * 60_000;
const files = new ServerFiles(home);

for (; signalProcess(pid, 0); await sleep(Math.min(idleMs, 5_000))) {
  const lastUse = statSync(files.usersLock, { throwIfNoEntry: false })?.mtimeMs;
  // With its folder deleted, no command could ever find this server to stop it.
  if (lastUse === undefined) signalProcess(pid, 'SIGKILL');
  if (lastUse === undefined || (await files.state())?.pid !== pid) break;
  if (Date.now() - lastUse > idleMs && (await files.stopUnlessUsed()) !== 'in-use') break;
}
