import { randomBytes } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { EruError } from '../../review/errors.js';
import { withTetheredScratch } from '../system/scratch.js';
import { runTethered } from '../system/tethered.js';
import { copyWorkspace, type OwnFolders } from './copy.js';
import { DOCKER_REMEDY, DockerClient } from './docker-client.js';
import { type Services, withServices } from './docker-services.js';
import { isFolder } from './paths.js';
import type { Registries } from './registries.js';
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
import { supervise } from './supervise.js';

const CONFINED = [
  ...['--rm', '--init', '--pull', 'never'],
  ...['--cap-drop', 'ALL', '--security-opt', 'no-new-privileges', '--pids-limit', '4096'],
];

export async function openDocker(
  image: string,
  services: Services | undefined,
  context: SandboxContext,
): Promise<Sandbox> {
  const { home, settings, signal } = context;
  const docker = await DockerClient.find(context);
  const security = await docker.call(['info', '--format', '{{.SecurityOptions}}'], settings.startSeconds);
  // Files that a command writes must belong to this user, who is root in the containers of a rootless engine.
  const user = security.includes('rootless') ? '0:0' : `${process.getuid?.()}:${process.getgid?.()}`;
  const imageId = await docker.obtain(image);

  async function runIn(folder: string, job: Job): Promise<Outcome> {
    const name = `eru-${randomBytes(8).toString('hex')}`;
    const own = await copyWorkspace(job, folder, signal);
    const memory = ['--memory', `${settings.memoryMb}m`, '--memory-swap', `${settings.memoryMb}m`];
    const start = (network: string): Promise<Outcome> => {
      const limits = [...CONFINED, ...memory, '--name', name, '--network', network, '--user', user];
      const prefix = [docker.program, 'run', ...limits, ...contentsOf(job, own), '--entrypoint', '', imageId];
      const launch = { prefix, env: docker.env, watchMemory: false, remedy: DOCKER_REMEDY };
      return docker.thenRemove(['rm', '--force', name], () => supervise(launch, job, context));
    };
    if (job.installs) return withRelay(docker, `${name}-relay`, job.installs, context, start);
    return services
      ? withServices(docker, services, { name, folder, memoryMb: settings.memoryMb }, start)
      : start('none');
  }

  return {
    name: `Docker, image ${image} (${imageId.replace('sha256:', '').slice(0, 12)})`,
    run: (job) => withTetheredScratch(home, (folder) => runIn(folder, job)),
  };
}

function contentsOf({ workspace, variables, installs }: Job, own: OwnFolders): string[] {
  const root = checkoutPathOf(workspace);
  const caches = workspace.caches.filter(({ source }) => isFolder(source));
  // The engine would make these as root.
  for (const { path } of caches) mkdirSync(join(own.home, path), { recursive: true });
  const mounts = [
    bind(own.checkout, root),
    bind(own.home, INSIDE.home),
    ...caches.map(({ source, path }) => `${bind(source, join(INSIDE.home, path))},readonly`),
    ...workspace.objects.flatMap((source, index) => [
      `${bind(source, `${INSIDE.objects}/${index}`)},readonly`,
      ...(isFolder(join(source, 'info')) ? [`type=tmpfs,target=${INSIDE.objects}/${index}/info`] : []),
    ]),
  ];
  // Official images put these outside the home folder, where an install would be lost.
  const homes = { HOME: INSIDE.home, GOPATH: `${INSIDE.home}/go`, CARGO_HOME: `${INSIDE.home}/.cargo` };
  const env = { ...BASE_VARIABLES, ...(installs && PROXY_VARIABLES), ...variables, ...homes };
  return [
    ...mounts.flatMap((mount) => ['--mount', mount]),
    ...Object.entries(env).flatMap(([name, value]) => ['--env', `${name}=${value}`]),
    ...['--workdir', root],
  ];
}

/** Docker reads a mount as one row of CSV. */
function bind(source: string, target: string): string {
  const fields = ['type=bind', `source=${source}`, `target=${target}`];
  return fields.map((field) => `"${field.replaceAll('"', '""')}"`).join(',');
}

/** Gives `work` the network of a container that has only a loopback, with the registry relay listening on it. */
async function withRelay<Result>(
  docker: DockerClient,
  name: string,
  registries: Registries,
  { settings, signal }: SandboxContext,
  work: (network: string) => Promise<Result>,
): Promise<Result> {
  const image = await docker.obtain(settings.relayImage);
  const container = [
    'run',
    ...CONFINED,
    '--interactive',
    '--name',
    name,
    '--network',
    'none',
    '--entrypoint',
    '',
    image,
  ];
  return docker.thenRemove(['rm', '--force', name], async () => {
    const stopper = new AbortController();
    const listening = new Promise<void>((resolve, reject) => {
      const fail = (): void => reject(new EruError('missing-tool', 'The registry relay did not start.', DOCKER_REMEDY));
      runTethered(['sh', '-c', 'exec "$@" <&4 >&4', 'sh', docker.program, ...container, 'node', '-e', RELAY], {
        env: docker.env,
        signal: AbortSignal.any(signal ? [signal, stopper.signal] : [stopper.signal]),
        timeoutSeconds: 2 * settings.startSeconds + settings.setupSeconds,
        onStdout: () => {},
        onStderr: (chunk) => chunk.includes('ready\n') && resolve(),
        onChannel: (channel) => serveRegistries(channel, registries),
      }).then(fail, fail);
      setTimeout(fail, settings.startSeconds * 1000).unref();
    });
    return listening.then(() => work(`container:${name}`)).finally(() => stopper.abort());
  });
}
