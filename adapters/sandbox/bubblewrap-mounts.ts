import { mkdirSync, readlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { copyWorkspace } from './copy.js';
import { entriesOf, isFolder } from './paths.js';
import { checkoutPathOf, type Graft, INSIDE, type Job, type Workspace } from './sandbox.js';
import { credentialsIn, type Toolchain } from './toolchain.js';

/** Arguments of bubblewrap that end with the path at which something appears. */
export type Mount = string[];

/** bubblewrap takes 9,000 arguments, and slows down with each mount. */
const MAX_PACKAGE_MOUNTS = 2_000;
const TOOL_CACHE = /^\.(cache|tmp|vite|vite-temp|vitest)$/;

export function readOnly(source: string, target = source): Mount {
  return ['--ro-bind', source, target];
}

/** The toolchain, and a machine's usual files made afresh in `folder`. */
export function systemMounts({ visible, hidden }: Toolchain, folder: string): Mount[] {
  const file = (name: string, content: string): string => newFile(join(folder, name), content);
  const [uid, gid] = [process.getuid?.(), process.getgid?.()];
  return [
    ['--proc', '/proc'],
    ['--dev', '/dev'],
    // On disk, where they cannot get around the memory limit.
    ...['/tmp', '/var/tmp', '/dev/shm'].map((path) => ['--bind', newFolder(folder, 'temporary', path), path]),
    readOnly(file('passwd', `eru:x:${uid}:${gid}::${INSIDE.home}:/bin/sh\n`), '/etc/passwd'),
    readOnly(file('group', `eru:x:${gid}:\n`), '/etc/group'),
    readOnly(file('hosts', '127.0.0.1 localhost sandbox\n::1 localhost\n'), '/etc/hosts'),
    ...visible.map((path) => readOnly(path)),
    ...hidden.map((path) => (isFolder(path) ? ['--tmpfs', path] : blank(path, folder))),
  ];
}

/** Covers the credentials that lie among borrowed dependencies, such as a virtual environment's `pip.conf`. */
export function credentialMounts({ dependencies, lender }: Workspace, folder: string): Mount[] {
  const borrowed = lender ? placed(dependencies, lender) : [];
  return borrowed.flatMap(({ source, path }) => credentialsIn(source).map((name) => blank(join(path, name), folder)));
}

export function objectMounts(objects: readonly string[]): Mount[] {
  // `info` names further object folders by paths that do not exist inside.
  return objects.flatMap((source, index) => [
    readOnly(source, `${INSIDE.objects}/${index}`),
    ...(isFolder(join(source, 'info')) ? [['--tmpfs', `${INSIDE.objects}/${index}/info`]] : []),
  ]);
}

/** The workspace under overlays, which send every write to `folder`. */
export function overlayMounts({ workspace }: Job, folder: string): Mount[] {
  const root = checkoutPathOf(workspace);
  const layers = [
    { source: workspace.checkout, path: root },
    { source: workspace.home ?? newFolder(folder, 'home'), path: INSIDE.home },
    ...placed(workspace.dependencies, root),
    ...placed([...workspace.caches, ...(workspace.buildCaches ?? [])], INSIDE.home),
  ];
  return layers.map(({ source, path }, index) => {
    if (!isFolder(source)) return readOnly(source, path);
    const [writes, work] = [newFolder(folder, `writes-${index}`), newFolder(folder, `work-${index}`)];
    return ['--overlay-src', source, '--overlay', writes, work, path];
  });
}

/** The workspace without overlays: a copy in `folder`, and what is borrowed mounted read-only. */
export async function copyMounts(job: Job, folder: string, signal?: AbortSignal): Promise<Mount[]> {
  const { workspace } = job;
  const root = checkoutPathOf(workspace);
  const [borrowed, dependencies] = workspace.lender ? [workspace.dependencies, []] : [[], workspace.dependencies];
  const own = await copyWorkspace({ ...job, workspace: { ...workspace, dependencies } }, folder, signal);
  const grafts = [...placed(borrowed, root), ...placed(workspace.caches, INSIDE.home)];
  const byPackage = grafts.flatMap(packageMounts);
  return [
    ['--bind', own.checkout, root],
    ['--bind', own.home, INSIDE.home],
    ...(byPackage.length <= MAX_PACKAGE_MOUNTS ? byPackage : grafts.map(({ source, path }) => readOnly(source, path))),
  ];
}

/** Tools keep their caches in `node_modules`, so its packages are mounted one by one and it stays writable. */
function packageMounts({ source, path }: Graft): Mount[] {
  if (basename(path) !== 'node_modules') return [readOnly(source, path)];
  return entriesOf(source)
    .filter(({ name }) => !TOOL_CACHE.test(name))
    .map(({ name, isLink }) =>
      isLink
        ? ['--symlink', readlinkSync(join(source, name)), join(path, name)]
        : readOnly(join(source, name), join(path, name)),
    );
}

function placed(grafts: readonly Graft[], root: string): Graft[] {
  return grafts.map(({ source, path }) => ({ source, path: join(root, path) }));
}

function blank(path: string, folder: string): Mount {
  // Maven stops at a settings file that is not XML.
  const [name, content] = path.endsWith('.xml') ? ['blank.xml', '<settings/>'] : ['blank', ''];
  return readOnly(newFile(join(folder, name), content), path);
}

function newFile(path: string, content: string): string {
  writeFileSync(path, content);
  return path;
}

function newFolder(...parts: string[]): string {
  mkdirSync(join(...parts), { recursive: true });
  return join(...parts);
}
