import type { SandboxSettings } from '../../review/settings/checks.js';
import type { Registries } from './registries.js';

/** Paths as a command sees them. */
export const INSIDE = { checkout: '/eru/repo', home: '/eru/home', objects: '/eru/objects' };

/** What every command's environment starts from. Nothing else of the worker's gets in unless it is named. */
export const BASE_VARIABLES = { CI: 'true', LANG: 'C.UTF-8' };

export interface SandboxContext {
  settings: SandboxSettings;
  /** `ERU_HOME`. */
  home: string;
  /** The user's work tree, in a local review. */
  workTree?: string;
  /** The worker's environment. */
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

/** A file or folder of the host, and the relative path at which a command finds it. */
export interface Graft {
  source: string;
  path: string;
}

/** The files of one commit, ready to run. Any number of commands can share it: none sees another's writes. */
export interface Workspace {
  checkout: string;
  /** The git object folders that the checkout reads from. */
  objects: string[];
  /** Installed dependencies, placed in the checkout. */
  dependencies: Graft[];
  /** The user's package caches, placed in the command's home folder. */
  caches: Graft[];
  /** Caches that save time, but break their tool when they are read-only. They are used only under an overlay. */
  buildCaches?: Graft[];
  /**
   * The work tree that lent the dependencies. The checkout appears at its path, so that editable installs and
   * workspace links lead to the commit's code.
   */
  lender?: string;
  /** The folder of the host in which the dependencies were installed. */
  installedAt?: string;
  /** The home folder that `setup` filled. */
  home?: string;
}

export interface Job {
  workspace: Workspace;
  /** Given to `sh -c` at the checkout's root. */
  command: string;
  timeoutSeconds: number;
  variables?: Record<string, string>;
  /** For `setup`: these are in reach, and writes to the checkout and the home folder are kept. */
  installs?: Registries;
}

export interface NotRun {
  kind: 'not-run';
  cause: 'no-start' | 'stalled' | 'died' | 'time' | 'memory' | 'missing-tool';
  problem: string;
  remedy: string;
  output: string;
}

/** `exited` is the command's own answer. Whatever went wrong around the command is `not-run`. */
export type Outcome = { kind: 'exited'; exitCode: number; output: string } | NotRun;

export interface Sandbox {
  /** Such as "bubblewrap". */
  name: string;
  /** Throws an `EruError` when the job cannot be prepared, and the signal's reason when it is cancelled. */
  run(job: Job): Promise<Outcome>;
}

export function checkoutPathOf(workspace: Workspace): string {
  return workspace.lender ?? INSIDE.checkout;
}
