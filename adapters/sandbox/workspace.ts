import { join } from 'node:path';
import type { Side } from '../../review/diff.js';
import type { Policy } from '../../review/settings/schema.js';
import type { Change } from '../git/change.js';
import { findBorrowed } from './borrow.js';
import { Checkout } from './checkout.js';
import { copy } from './copy.js';
import type { Sandbox, SandboxContext, Workspace } from './sandbox.js';
import { type Installed, install } from './setup.js';
import { setupSource } from './setup-sharing.js';

export interface PreparedWorkspace extends Workspace {
  missingSubmodules: string[];
}

/** Checks out one side of a change into `folder`, with dependencies from `setup`, or else from the work tree. */
export async function prepareWorkspace(
  change: Change,
  side: Side,
  { folder, policy, sandbox }: { folder: string; policy: Policy; sandbox: Sandbox },
  context: SandboxContext,
): Promise<PreparedWorkspace> {
  const { workTree, env, settings } = context;
  const checkout = await Checkout.of(change.repository, change[side], folder, context);
  const { objects, missingSubmodules } = checkout;
  const bare = { checkout: folder, objects, missingSubmodules, dependencies: [], caches: [] };
  if (policy.setup) {
    const { commit, key } = await setupSource(change, side, policy.setup, settings.installScripts);
    const checkOut = (root: string): Promise<Checkout> => Checkout.of(change.repository, commit, root, context);
    const setup = { command: policy.setup, key: [key, missingSubmodules], checkOut };
    return { ...bare, ...(await adopt(await install(setup, sandbox, context), checkout)) };
  }
  // A container cannot run what was installed for another operating system.
  if (!workTree || (process.platform !== 'linux' && settings.mode !== 'host')) return bare;
  return { ...bare, ...findBorrowed(checkout, workTree, env), lender: workTree, installedAt: workTree };
}

/** Only real folders are mounted: a mount would follow a link to wherever it leads on the host. */
async function adopt(installed: Installed, checkout: Checkout): Promise<Partial<Workspace>> {
  const grafts = installed.added
    .filter(({ path }) => checkout.hasRoomFor(path))
    .map((entry) => ({ ...entry, source: join(installed.checkout, entry.path) }));
  for (const { source, path, isFolder } of grafts) if (!isFolder) await copy(source, join(checkout.root, path));
  const dependencies = grafts.filter(({ isFolder }) => isFolder);
  return { dependencies, home: installed.home, installedAt: installed.installedAt };
}
