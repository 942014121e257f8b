import { futimesSync } from 'node:fs';
import type { Operator } from '../../adapters/settings/operator.js';
import { isLocked, waitForLock, withLock } from '../../adapters/system/lock.js';
import { awaitReady, LOOPBACK, spawnServer } from './start.js';
import { ServerFiles, type ServerState } from './state.js';
import { obtainTemporalCli } from './temporal-cli.js';

const REVIVE_INTERVAL_MS = 1_000;

export interface HeldServer {
  address: string;
  uiUrl: string;
  release(): void;
}

/** Starts the shared server if need be, and keeps it running until released, even if it is killed meanwhile. */
export async function holdServer(operator: Operator, onNotice?: (notice: string) => void): Promise<HeldServer> {
  const files = new ServerFiles(operator.home);
  const use = await waitForLock(files.usersLock, { shared: true });
  const ensure = (): Promise<ServerState> => withLock(files.changeLock, () => ensureServer(files, operator, onNotice));
  // A restart that fails is tried again at the next tick.
  const reviver = setInterval(
    () => files.isRunning() || isLocked(files.changeLock) || ensure().catch(() => {}),
    REVIVE_INTERVAL_MS,
  );
  const release = (): void => {
    clearInterval(reviver);
    futimesSync(use.fd, new Date(), new Date());
    use.release();
  };
  try {
    const { port, uiPort } = await ensure();
    return { address: `${LOOPBACK}:${port}`, uiUrl: `http://${LOOPBACK}:${uiPort}`, release };
  } catch (error) {
    release();
    throw error;
  }
}

async function ensureServer(
  files: ServerFiles,
  operator: Operator,
  onNotice?: (notice: string) => void,
): Promise<ServerState> {
  const running = files.isRunning() ? await files.state() : undefined;
  const state = running ?? (await spawnServer(await obtainTemporalCli(operator, onNotice), files, operator));
  if (!state.isReady) await awaitReady(state, files);
  return state;
}
