import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import writeFileAtomic from 'write-file-atomic';
import { readIfPresent } from '../../adapters/system/files.js';
import { isLocked, tryLock, withLock } from '../../adapters/system/lock.js';

const GRACE_MS = 5_000;

export interface ServerState {
  pid: number;
  port: number;
  uiPort: number;
  isReady: boolean;
}

/** The files through which the commands of one `ERU_HOME` share one Temporal server. */
export class ServerFiles {
  readonly folder: string;
  readonly database: string;
  readonly log: string;
  /** Held by the server process itself, for exactly as long as it lives: two on one database corrupt it. */
  readonly serverLock: string;
  /** Held while starting or stopping it. */
  readonly changeLock: string;
  /** Shared by every command that is using it. Its date is that of the last use. */
  readonly usersLock: string;

  constructor(home: string) {
    this.folder = join(home, 'temporal');
    this.database = join(this.folder, 'temporal.db');
    this.log = join(this.folder, 'server.log');
    this.serverLock = join(this.folder, 'server.lock');
    this.changeLock = join(this.folder, 'change.lock');
    this.usersLock = join(this.folder, 'users.lock');
  }

  isRunning(): boolean {
    return isLocked(this.serverLock);
  }

  /** Of the running server, or of the last one. */
  async state(): Promise<ServerState | undefined> {
    const text = await readIfPresent(join(this.folder, 'server.json'));
    return text === undefined ? undefined : JSON.parse(text);
  }

  saveState(state: ServerState): Promise<void> {
    return writeFileAtomic(join(this.folder, 'server.json'), JSON.stringify(state));
  }

  stopUnlessUsed(): Promise<'stopped' | 'not-running' | 'in-use'> {
    return withLock(this.changeLock, async () => {
      if (!this.isRunning()) return 'not-running';
      const soleUse = tryLock(this.usersLock);
      if (!soleUse) return 'in-use';
      await this.kill().finally(soleUse.release);
      return 'stopped';
    });
  }

  async kill(): Promise<void> {
    const state = await this.state();
    if (!state) return;
    signalProcess(state.pid, 'SIGTERM');
    for (const deadline = Date.now() + GRACE_MS; this.isRunning(); await sleep(25)) {
      if (Date.now() > deadline) signalProcess(state.pid, 'SIGKILL');
    }
  }
}

/** False when there is no such process. */
export function signalProcess(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}
