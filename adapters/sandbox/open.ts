import { EruError } from '../../review/errors.js';
import type { Policy } from '../../review/settings/schema.js';
import { openBubblewrap } from './bubblewrap.js';
import { openDocker } from './docker.js';
import type { Services } from './docker-services.js';
import { openHost } from './host.js';
import type { Job, Outcome, Sandbox, SandboxContext } from './sandbox.js';

/** The sandbox that the settings call for. Throws an `EruError` when there is none. */
export async function openSandbox(
  policy: Policy,
  base: Omit<Services, 'path'> | undefined,
  context: SandboxContext,
): Promise<Sandbox> {
  const sandbox = await choose(policy, base, context);
  return {
    name: sandbox.name,
    async run(job): Promise<Outcome> {
      const attempt = (): Promise<Outcome> => sandbox.run(withInstalledPrograms(job));
      const outcome = await attempt();
      // The command never started, so a second try repeats nothing.
      return outcome.kind === 'not-run' && outcome.cause === 'stalled' ? attempt() : outcome;
    },
  };
}

/** Puts what was installed on PATH: a Python virtual environment at the root, and the programs that `setup` added. */
function withInstalledPrograms(job: Job): Job {
  const { dependencies, home } = job.workspace;
  const environment = dependencies.find(({ path }) => path === '.venv' || path === 'venv');
  const steps = [
    home && 'PATH="$HOME/.local/bin:$PATH"',
    environment && `export VIRTUAL_ENV="$PWD/${environment.path}"; PATH="$VIRTUAL_ENV/bin:$PATH"`,
    job.command,
  ];
  return { ...job, command: steps.filter(Boolean).join('; ') };
}

async function choose(
  { image, services }: Policy,
  base: Omit<Services, 'path'> | undefined,
  context: SandboxContext,
): Promise<Sandbox> {
  if (context.settings.mode === 'host') {
    if (context.workTree) return openHost(context);
    const remedy = 'Remove `sandbox.mode` from the operator settings.';
    throw new EruError('bad-settings', 'The `host` mode is for local reviews only.', remedy);
  }
  if (image) return openDocker(image, services && base ? { ...base, path: services } : undefined, context);
  if (process.platform === 'linux' && !services) return openBubblewrap(context);
  const problem = `${services ? 'With `services`' : 'Outside Linux'} the checks run in Docker, and no image is named.`;
  throw new EruError('bad-settings', problem, 'Set `image` in .eru.yml, such as `image: node:22`.');
}
