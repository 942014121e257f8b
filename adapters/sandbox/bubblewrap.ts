import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import which from 'which';
import { EruError } from '../../review/errors.js';
import { installFromConda } from '../system/conda.js';
import { withLock } from '../system/lock.js';
import { removeFolder, withTetheredScratch } from '../system/scratch.js';
import {
  copyMounts,
  credentialMounts,
  type Mount,
  objectMounts,
  overlayMounts,
  readOnly,
  systemMounts,
} from './bubblewrap-mounts.js';
import { PROXY_VARIABLES, RELAY, serveRegistries } from './registry-proxy.js';
import {
  BASE_VARIABLES,
  checkoutPathOf,
  INSIDE,
  type Job,
  type Outcome,
  type Sandbox,
  type SandboxContext,
} from './sandbox.js';
import { type Launch, supervise } from './supervise.js';
import { findToolchain } from './toolchain.js';

const ISOLATION = '--unshare-all --die-with-parent --new-session --cap-drop ALL --hostname sandbox'.split(' ');
const ALTERNATIVES = 'name a Docker `image` in .eru.yml';
const CERTIFICATE_VARIABLES = ['SSL_CERT_FILE', 'NODE_EXTRA_CA_CERTS', 'REQUESTS_CA_BUNDLE', 'PIP_CERT'];

/** Starts the relay on descriptor 4, and goes on once it listens. */
const WITH_RELAY = `{ "$1" -e "$2" 2>&1 <&4 >&4 & } | grep -q '^ready$' && shift 2 && exec "$@"`;

export async function openBubblewrap(context: SandboxContext): Promise<Sandbox> {
  const program = await findProgram(context);
  const attempt = (job: Job, mountsIn: (folder: string) => Promise<Mount[]>): Promise<Outcome> =>
    withTetheredScratch(context.home, async (folder) =>
      supervise(launchOf(program, job, await mountsIn(folder), folder, context), job, context),
    );
  return {
    name: 'bubblewrap',
    async run(job): Promise<Outcome> {
      // Overlays need bubblewrap 0.11, and a kernel and a file system that allow them. Trying is the surest test.
      const overlaid = job.installs ? undefined : await attempt(job, async (folder) => overlayMounts(job, folder));
      if (overlaid && !(overlaid.kind === 'not-run' && overlaid.cause === 'no-start')) return overlaid;
      return attempt(job, (folder) => copyMounts(job, folder, context.signal));
    },
  };
}

function launchOf(
  program: string,
  job: Job,
  workspaceMounts: Mount[],
  folder: string,
  context: SandboxContext,
): Launch {
  const { workspace, installs } = job;
  const programs = workspace.lender ? workspace.dependencies.map(({ source }) => join(source, 'bin')) : [];
  const toolchain = findToolchain(context, installs ? [dirname(process.execPath)] : programs);
  const network = installs ? networkOf(context.env) : undefined;
  const mounts = [
    ...systemMounts(toolchain, folder),
    ...objectMounts(workspace.objects),
    ...(network?.mounts ?? []),
    ...workspaceMounts,
    ...credentialMounts(workspace, folder),
  ];
  const outermostFirst = mounts.toSorted((a, b) => (a.at(-1)?.length ?? 0) - (b.at(-1)?.length ?? 0));
  const sealing = ['--remount-ro', '/dev', '--remount-ro', '/', '--chdir', checkoutPathOf(workspace)];
  const relay = installs ? ['sh', '-c', WITH_RELAY, 'sh', process.execPath, RELAY] : [];
  return {
    prefix: [program, ...ISOLATION, ...outermostFirst.flat(), ...sealing, '--', ...relay],
    cwd: '/',
    // The environment of bubblewrap itself can be read from inside, so it gets no more than the command does.
    env: { ...BASE_VARIABLES, ...toolchain.variables, ...network?.variables, ...job.variables, HOME: INSIDE.home },
    watchMemory: true,
    remedy: `Allow unprivileged user namespaces (on Ubuntu, by an AppArmor profile for bwrap), or ${ALTERNATIVES}.`,
    onChannel: installs && ((channel) => serveRegistries(channel, installs)),
  };
}

/** The proxy, and the certificate authorities that the worker was told to trust. */
function networkOf(env: NodeJS.ProcessEnv): { mounts: Mount[]; variables: Record<string, string> } {
  const bundles = CERTIFICATE_VARIABLES.flatMap((name) => {
    const source = env[name];
    return source && existsSync(source) ? [{ name, source, path: `/eru/certificates/${name}.pem` }] : [];
  });
  return {
    mounts: bundles.map(({ source, path }) => readOnly(source, path)),
    variables: { ...PROXY_VARIABLES, ...Object.fromEntries(bundles.map(({ name, path }) => [name, path])) },
  };
}

async function findProgram(context: SandboxContext): Promise<string> {
  const { env, home, signal } = context;
  const onPath = (name: string): Promise<string | null> => which(name, { path: env.PATH || '/usr/bin', nothrow: true });
  const installed = await onPath('bwrap');
  if (installed) return installed;

  const prefix = join(home, 'tools', 'bubblewrap');
  const complete = join(prefix, 'complete');
  const install = async (): Promise<void> => {
    if (existsSync(complete)) return;
    const micromamba = await onPath('micromamba');
    if (!micromamba) {
      const remedy = `Install it (\`apt install bubblewrap\`, \`dnf install bubblewrap\`), or ${ALTERNATIVES}.`;
      throw new EruError('missing-tool', 'There is no sandbox: bubblewrap was not found.', remedy);
    }
    await removeFolder(prefix);
    await installFromConda(micromamba, 'bubblewrap', prefix, { env, signal });
    await writeFile(complete, '');
  };
  await withLock(`${prefix}.lock`, install, { signal });
  return join(prefix, 'bin', 'bwrap');
}
