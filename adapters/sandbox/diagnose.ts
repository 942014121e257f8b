import { EruError } from '../../review/errors.js';
import type { Policy, Settings } from '../../review/settings/schema.js';
import { withTetheredScratch } from '../system/scratch.js';
import { openSandbox } from './open.js';

export interface Diagnosis {
  ok: boolean;
  detail: string;
  remedy?: string;
}

/** Starts the sandbox that a local review would use, and runs a command in it. */
export async function diagnoseSandbox(options: {
  policy: Policy;
  sandbox: Settings['sandbox'];
  home: string;
  env: NodeJS.ProcessEnv;
}): Promise<Diagnosis> {
  const { policy, sandbox: settings, home, env } = options;
  try {
    return await withTetheredScratch(home, async (checkout) => {
      const sandbox = await openSandbox(policy, undefined, { settings, home, env, workTree: checkout });
      const workspace = { checkout, objects: [], dependencies: [], caches: [] };
      const outcome = await sandbox.run({ workspace, command: 'true', timeoutSeconds: settings.startSeconds });
      if (outcome.kind === 'not-run') return { ok: false, detail: outcome.problem, remedy: outcome.remedy };
      return { ok: true, detail: settings.mode === 'host' ? 'none: checks run on the host' : sandbox.name };
    });
  } catch (error) {
    if (!(error instanceof EruError)) throw error;
    return { ok: false, detail: error.problem, remedy: error.remedy };
  }
}
