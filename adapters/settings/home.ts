import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** The folder that holds all of Eru's state. */
export function eruHome(env: NodeJS.ProcessEnv): string {
  return resolve(env.ERU_HOME || join(env.XDG_STATE_HOME || join(env.HOME || homedir(), '.local/state'), 'eru'));
}

export function configFolder(env: NodeJS.ProcessEnv): string {
  return join(env.XDG_CONFIG_HOME || join(env.HOME || homedir(), '.config'), 'eru');
}
