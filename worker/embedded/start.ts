import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Connection } from '@temporalio/client';
import { msToTs } from '@temporalio/common';
import getPort, { clearLockedPorts } from 'get-port';
import type { Operator } from '../../adapters/settings/operator.js';
import { waitForLock } from '../../adapters/system/lock.js';
import { packagePath } from '../../adapters/system/package.js';
import { PROBE_QUERY, SEARCH_ATTRIBUTE_NAMES } from '../../client/search-attributes.js';
import { EruError } from '../../review/errors.js';
import type { ServerFiles, ServerState } from './state.js';

export const LOOPBACK = '127.0.0.1';

const RETENTION = '90 days';
const START_TIMEOUT_MS = 60_000;

const TUNING = [
  ['--sqlite-pragma', 'journal_mode=WAL'],
  ['--sqlite-pragma', 'synchronous=NORMAL'],
  // The default throttle adds tens of milliseconds to every activity.
  ['--dynamic-config-value', 'history.transferProcessorMaxPollRPS=1000'],
  ['--dynamic-config-value', 'system.enableActivityEagerExecution=true'],
  // It would report to Temporal's servers.
  ['--dynamic-config-value', 'frontend.enableServerVersionCheck=false'],
  // Every review has a task queue of its own, and one partition starts sooner than four.
  ['--dynamic-config-value', 'matching.numTaskqueueReadPartitions=1'],
  ['--dynamic-config-value', 'matching.numTaskqueueWritePartitions=1'],
].flat();

/** Starts the server in the background, on the ports of the last one if they are free, so that links keep working. */
export async function spawnServer(program: string, files: ServerFiles, operator: Operator): Promise<ServerState> {
  const last = await files.state();
  // Or a restart would avoid the very port on which this process's worker is waiting.
  clearLockedPorts();
  const port = await getPort({ host: LOOPBACK, port: last?.port });
  const uiPort = await getPort({ host: LOOPBACK, port: last?.uiPort });
  const args = [
    ...['server', 'start-dev', '--disable-config-file', '--ip', LOOPBACK, '--db-filename', files.database],
    ...['--port', `${port}`, '--ui-port', `${uiPort}`],
    ...TUNING,
    ...SEARCH_ATTRIBUTE_NAMES.flatMap((name) => ['--search-attribute', `${name}=Keyword`]),
  ];
  const lock = await waitForLock(files.serverLock);
  const log = openSync(files.log, 'w');
  // Neither process needs the keys in our environment.
  const background = { detached: true, cwd: files.folder, env: { PATH: operator.env.PATH, HOME: files.folder } };
  const server = spawn(program, args, { ...background, stdio: ['ignore', log, log, lock.fd] });
  closeSync(log);
  lock.release();
  await once(server, 'spawn');
  server.unref();

  const state = { pid: server.pid as number, port, uiPort, isReady: false };
  await files.saveState(state);
  const watch = [
    packagePath('dist/worker/embedded/idle-watch.js'),
    operator.home,
    state.pid,
    operator.settings.value.idleMinutes,
  ];
  spawn(process.execPath, watch.map(String), { ...background, stdio: 'ignore' }).unref();
  return state;
}

/** Waits until the server answers, and lengthens its retention from one day. */
export async function awaitReady(state: ServerState, files: ServerFiles): Promise<void> {
  for (const deadline = Date.now() + START_TIMEOUT_MS; files.isRunning() && Date.now() < deadline; await sleep(50)) {
    if (await setRetention(state.port)) return files.saveState({ ...state, isReady: true });
  }
  if (files.isRunning()) await files.kill();
  const remedy = `Its log is ${files.log}. Deleting that folder loses only the histories; reports stay in the store.`;
  throw new EruError('temporal', 'The embedded Temporal server did not start.', remedy);
}

async function setRetention(port: number): Promise<boolean> {
  const connection = Connection.lazy({ address: `${LOOPBACK}:${port}`, interceptors: [] });
  const config = { workflowExecutionRetentionTtl: msToTs(RETENTION) };
  const { workflowService } = connection;
  try {
    return await connection.withDeadline(Date.now() + 5_000, async () => {
      // The attributes are registered a moment after the port opens.

      await workflowService.countWorkflowExecutions({ namespace: 'default', query: PROBE_QUERY });
      await workflowService.updateNamespace({ namespace: 'default', config });
      return true;
    });
  } catch {
    return false;
  } finally {
    await connection.close();
  }
}
