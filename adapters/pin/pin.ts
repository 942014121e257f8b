import { unique } from '../../review/collections.js';
import { digest } from '../../review/digest.js';
import { selectDimensions } from '../../review/dimensions.js';
import { EruError } from '../../review/errors.js';
import { foldersOf } from '../../review/paths.js';
import type { Pin, PinnedInputs, RuleFile, Wishes } from '../../review/pin.js';
import { PROTOCOL } from '../../review/protocol.js';
import { parseSettings } from '../../review/settings/parse.js';
import { combinePolicy } from '../../review/settings/policy.js';
import { MAX_WIDTH, type Policy, policySchema } from '../../review/settings/schema.js';
import { clip, someOf } from '../../review/text.js';
import { type Commits, changedPaths } from '../git/diff.js';
import { resolveRange } from '../git/range.js';
import type { Repository } from '../git/repository.js';
import { WorkTree } from '../git/work-tree.js';
import { modelProfiles } from '../models/profiles.js';
import { redact } from '../secrets/index.js';
import type { Operator } from '../settings/operator.js';
import type { ReviewStore } from '../store/reviews.js';
import { BaseFiles } from './base-files.js';
import { readRoles, readRubrics } from './rubrics.js';

const MAX_INTENT_LENGTH = 32_000;

export interface ReviewRequest extends Wishes {
  /** A folder inside the repository. By default the current one. */
  repo?: string;
  /** `BASE...HEAD`. By default the current branch, with its uncommitted changes, against the default branch. */
  range?: string;
  /** What the change is meant to do, besides what its commit messages say. */
  intent?: string;
  /** Overrides the ceiling of the settings. */
  maxCostUsd?: number;
  /** Start a new pass, which reuses nothing, if this review has already finished. */
  again?: boolean;
}

/** Fixes everything that a review of a local range depends on. Nothing is stored yet. */
export async function pinReview(operator: Operator, request: ReviewRequest): Promise<Pin> {
  checkRequest(request);
  const workTree = await WorkTree.open(request.repo);
  const [range, repository] = await Promise.all([
    resolveRange(workTree, request.range),
    workTree.repository(operator.home),
  ]);
  const takesUncommitted = range.isOpenEnded && !workTree.isBare;
  const [head] = await Promise.all([
    takesUncommitted ? workTree.snapshot(range.head, repository, operator.home) : range.head,
    workTree.fetchMissingFiles([range.base, range.head]),
  ]);
  const paths = await changedPaths(repository, { base: range.base, head });
  const files = new BaseFiles(repository, range.base, workTree);
  const policy = await readPolicy(files, operator);

  const inputs: PinnedInputs = {
    protocol: PROTOCOL,
    repository: workTree.root,
    gitDir: repository.gitDir,
    base: range.base,
    head,
    intent: await readIntent(repository, range, request.intent),
    policy: { ...policy, maxCostUsd: request.maxCostUsd ?? policy.maxCostUsd },
    routing: operator.settings.value.routing,
    wishes: { width: request.width, depth: request.depth, quick: request.quick, failFast: request.failFast },
    rules: await readRules(files, paths),
    codeOwners: await readCodeOwners(files),
    dimensions: selectDimensions(await readRubrics(files), policy),
    roles: await readRoles(),
    models: modelProfiles(operator),
  };
  const borrowed = someOf(files.fromWorkTree.toSorted(), 5);
  return {
    ...inputs,
    id: await currentPass(operator.store, inputs, request.again ?? false),
    range: range.label,
    workTree: workTree.isBare ? undefined : workTree.root,
    hasUncommitted: head !== range.head,
    isEmpty: paths.length === 0,
    notices: borrowed ? [`Taken from the work tree, because the base has no such file: ${borrowed}.`] : [],
  };
}

function checkRequest({ range = '', width = 1, maxCostUsd = 1 }: ReviewRequest): void {
  if (/^https?:\/\//.test(range)) {
    const remedy = 'Fetch its branch and name a range, as in: eru review main...my-branch';
    throw new EruError('bad-usage', 'This version reviews local ranges, not pull request addresses.', remedy);
  }
  if (!Number.isInteger(width) || width < 1 || width > MAX_WIDTH) {
    throw new EruError('bad-usage', `A width of ${width} is out of range.`, `Choose from 1 to ${MAX_WIDTH}.`);
  }
  if (!(maxCostUsd > 0 && Number.isFinite(maxCostUsd))) {
    throw new EruError('bad-usage', `${maxCostUsd} is no cost ceiling.`, 'Give dollars above 0.');
  }
}

async function readPolicy(files: BaseFiles, operator: Operator): Promise<Policy> {
  const [file, second] = await files.find(/^\.eru\.ya?ml$/i, ['']);
  if (second) throw new EruError('bad-settings', `Both ${file?.path} and ${second.path} exist.`, 'Keep one of them.');
  return combinePolicy(operator.settings, parseSettings(policySchema, file?.text ?? '', file?.path ?? ''));
}

async function readRules(files: BaseFiles, changed: readonly string[]): Promise<RuleFile[]> {
  const folders = unique(changed.flatMap(foldersOf));
  const names = [/^review\.md$/i, /^claude\.md$/i, /^agents\.md$/i];
  const rules = (await Promise.all(names.map((name) => files.find(name, folders)))).flat();
  return Promise.all(rules.map(async ({ path, text }) => ({ path, text: await redact(text) })));
}

async function readCodeOwners(files: BaseFiles): Promise<string | undefined> {
  const found = await files.find(/^CODEOWNERS$/, ['.github', '', 'docs']);
  // GitHub looks in .github, the root and docs, which is also how the paths sort.
  return found[0]?.text;
}

async function readIntent(repository: Repository, { base, head }: Commits, stated = ''): Promise<string> {
  const log = ['log', '--reverse', '--no-merges', '--max-count=100', '--format=Commit: %B', `${base}..${head}`];
  const intent = [stated.replaceAll('\r\n', '\n').trim(), (await repository.text(log)).trim()];
  return clip(await redact(intent.filter(Boolean).join('\n\n')), MAX_INTENT_LENGTH);
}

/** The id of the latest pass over these inputs. The ceiling is no part of it: a raised one continues the review. */
async function currentPass(store: ReviewStore, inputs: PinnedInputs, again: boolean): Promise<string> {
  const idOf = (pass: number): string => digest([{ ...inputs, policy: { ...inputs.policy, maxCostUsd: 0 } }, pass]);
  let pass = 1;
  while (await store.find(idOf(pass + 1), 'pin')) pass++;
  return idOf(again && (await store.find(idOf(pass), 'report')) ? pass + 1 : pass);
}
