import type { Side } from '../../review/diff.js';
import { globMatcher } from '../../review/paths.js';
import type { Change } from '../git/change.js';

const isManifest = globMatcher([
  '{package,package-lock,npm-shrinkwrap}.json',
  '{yarn.lock,.yarnrc,.yarnrc.yml,.yarn,.npmrc,pnpm-lock.yaml,pnpm-workspace.yaml,.pnpmfile.?js,*.patch}',
  '{*requirements*.txt,*constraints*.txt,**/requirements/*.txt}',
  '{go.mod,go.sum,go.work,go.work.sum,Cargo.toml,Cargo.lock,.cargo,rust-toolchain,rust-toolchain.toml}',
  '{Gemfile,Gemfile.lock,*.gemspec,.bundle}',
  '{.nvmrc,.node-version,.python-version,.ruby-version,.tool-versions,.gitmodules}',
]);

/** Steps that read manifests and nothing else of the project. */
const PLAIN_STEP =
  /^(cd [\w./-]+|npm (ci|install)|pnpm install|yarn( install)?|go mod download|cargo fetch|bundle install|python3? -m venv [\w.]+|[\w./]*pip install( -r [\w./-]*requirements[\w./-]*\.txt)+)( --[\w-]+)*$/;

/** A dependency that is copied, built or listed from other files of the project. */
const LOCAL_DEPENDENCY = /\bfile:|"injected"|^inject-?workspace|^(-[erc] |--editable |\.)/im;

/**
 * Which commit `setup` runs on for one side of a change, and what identifies its result.
 *
 * A plain install whose manifests the change leaves alone runs on the base, and serves every change with those
 * manifests. Any other result may hold the commit's own code, so it serves that commit alone.
 */
export async function setupSource(
  change: Change,
  side: Side,
  command: string,
  installScripts: boolean,
): Promise<{ commit: string; key: unknown }> {
  const { repository, base, files } = change;
  const own = { commit: change[side], key: [repository.gitDir, change[side]] };
  const steps = command.split(/&&|\n/).map((step) => step.replace(/[()]/g, '').trim());
  if (installScripts || !steps.every((step) => step === '' || PLAIN_STEP.test(step))) return own;
  const editsManifest = files.some(
    ({ path, oldPath = path, modes }) => isManifest(path) || isManifest(oldPath) || modes.head === '160000',
  );
  if (side === 'head' && editsManifest) return own;

  const entries = [...(await repository.tree(base)).values()];
  const manifests = entries.filter(({ path, mode }) => isManifest(path) || mode === '160000');
  const lists = manifests
    .map(({ path }) => path)
    .filter((path) => /(package\.json|\.txt|\.npmrc|workspace\.yaml)$/.test(path));
  const texts = await repository.read(base, lists);
  if ([...texts.values()].some((text) => LOCAL_DEPENDENCY.test(text))) return own;
  return { commit: base, key: [repository.gitDir, manifests] };
}
