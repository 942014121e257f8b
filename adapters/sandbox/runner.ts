import { join } from 'node:path';
import type { Side } from '../../review/diff.js';
import { EruError } from '../../review/errors.js';
import type { Policy } from '../../review/settings/schema.js';
import type { Change } from '../git/change.js';
import { openSandbox } from './open.js';
import type { Outcome, Sandbox, SandboxContext } from './sandbox.js';
import { SetupFailure } from './setup.js';
import { type PreparedWorkspace, prepareWorkspace } from './workspace.js';

export type CommandRunner = (
  side: Side,
  command: string,
  timeoutSeconds: number,
) => Promise<{ outcome: Outcome; missingSubmodules: string[] }>;

/** Runs commands on either side of a change. The sandbox, and each side's workspace in `folder`, are made on first use. */
export function commandRunner(change: Change, policy: Policy, folder: string, context: SandboxContext): CommandRunner {
  let opening: Promise<Sandbox> | undefined;
  const workspaces: Partial<Record<Side, Promise<PreparedWorkspace>>> = {};
  return async (side, command, timeoutSeconds) => {
    try {
      opening ??= openSandbox(policy, { repository: change.repository, commit: change.base }, context);
      const sandbox = await opening;
      context.signal?.throwIfAborted();
      workspaces[side] ??= prepareWorkspace(change, side, { folder: join(folder, side), policy, sandbox }, context);
      const workspace = await workspaces[side];
      return {
        outcome: await sandbox.run({ workspace, command, timeoutSeconds }),
        missingSubmodules: workspace.missingSubmodules,
      };
    } catch (error) {
      if (!(error instanceof EruError)) throw error;
      const { problem, remedy } = error;
      const output = error instanceof SetupFailure ? error.output : '';
      return { outcome: { kind: 'not-run', cause: 'no-start', problem, remedy, output }, missingSubmodules: [] };
    }
  };
}
