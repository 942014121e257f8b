import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { EruError } from '../../review/errors.js';
import { checkOut } from '../git/checkout.js';
import type { Repository } from '../git/repository.js';
import type { DockerClient } from './docker-client.js';
import { isWithin, realPathOf } from './paths.js';

/** A Compose file, and the commit to read it from. */
export interface Services {
  repository: Repository;
  commit: string;
  path: string;
}

/** A check can take over a service, so all that reaches the host is dropped: ports, privileges, networks, devices. */
const KEPT_KEY =
  /^(image|build|command|entrypoint|environment|healthcheck|depends_on|user|working_dir|hostname|tmpfs|shm_size|platform|init)$/;

const volume = z.looseObject({ type: z.string(), source: z.string().optional() });
const project = z.object({ services: z.record(z.string(), z.looseObject({ volumes: z.array(volume).default([]) })) });

/** Starts a private copy of the services, and gives `work` the name of their network, which has no way out. */
export async function withServices<Result>(
  docker: DockerClient,
  services: Services,
  { name, folder, memoryMb }: { name: string; folder: string; memoryMb: number },
  work: (network: string) => Promise<Result>,
): Promise<Result> {
  const source = join(folder, 'services');
  const declared = await readProject(docker, services, source, name);
  const confined = Object.entries(declared.services).map(([service, definition]) => [
    service,
    {
      ...Object.fromEntries(Object.entries(definition).filter(([key]) => KEPT_KEY.test(key))),
      volumes: definition.volumes
        .filter((mount) => isFrom(source, mount))
        .map((mount) => ({ ...mount, read_only: true })),
      mem_limit: `${memoryMb}m`,
    },
  ]);
  const file = join(folder, 'compose.json');
  await writeFile(
    file,
    JSON.stringify({ services: Object.fromEntries(confined), networks: { default: { name, internal: true } } }),
  );
  const compose = ['compose', '--project-name', name];
  return docker.thenRemove([...compose, 'down', '--volumes', '--rmi', 'local', '--timeout', '0'], async () => {
    await docker.call([...compose, '--file', file, 'up', '--detach', '--wait']);
    return work(name);
  });
}

async function readProject(
  docker: DockerClient,
  { repository, commit, path }: Services,
  folder: string,
  name: string,
): Promise<z.infer<typeof project>> {
  if (!(await repository.tree(commit)).has(join(path))) {
    const remedy = 'Correct `services` in .eru.yml, or merge the Compose file first.';
    throw new EruError('bad-settings', `The base has no Compose file ${path}.`, remedy);
  }
  await checkOut(repository, commit, folder, { links: 'inert' });
  const args = ['compose', '--project-name', name, '--file', join(folder, path), 'config', '--format', 'json'];
  return project.parse(JSON.parse(await docker.call(args)));
}

function isFrom(folder: string, { type, source = '' }: z.infer<typeof volume>): boolean {
  return type === 'bind' && isWithin(realPathOf(source) ?? '', realPathOf(folder) ?? folder);
}
