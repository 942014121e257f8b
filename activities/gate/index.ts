import { wontFixesFor } from '../../adapters/store/wont-fix.js';
import { BUILT_IN_CHECKS, type CheckResult, tallyChecks } from '../../review/checks.js';
import { factSections } from '../../review/facts/facts.js';
import { builtInResult, type Gate } from '../../review/gate.js';
import type { GateSummary } from '../../review/steps.js';
import { plural } from '../../review/text.js';
import type { OpenReview } from '../open-review.js';
import { examine } from './examine.js';
import { runProjectChecks } from './project-checks.js';

/** The step of a review. A check that passed in an earlier run of it is not run again. */
export async function passGate(review: OpenReview, signal: AbortSignal): Promise<GateSummary> {
  const { store } = review.operator;
  const earlier = await store.find(review.pin.id, 'gate');
  const finished = earlier?.checks.filter(({ status }) => status === 'passed');
  const gate = await runGate(review, signal, finished);
  await store.write(review.pin.id, 'gate', gate);
  return {
    result: `${plural(gate.facts.files.length, 'file')}; checks: ${tallyChecks(gate.checks)}`,
    facts: Object.fromEntries(factSections(gate.facts).map(({ title, items }) => [title, items.length])),
    checks: gate.checks.map(({ name, status }) => `${name}: ${status}`),
  };
}

/** The facts and every hard check. It needs no model and no Temporal. */
export async function runGate(review: OpenReview, signal?: AbortSignal, finished?: CheckResult[]): Promise<Gate> {
  const { workTree, change: ref } = review.pin;
  const { settings, home, env } = review.operator;
  const configured = review.pin.policy.checks;
  const fromCi = configured.filter(({ ci, run }) => ci && (ref.kind === 'pull' || !run));
  const policy = { ...review.pin.policy, checks: configured.filter((check) => !fromCi.includes(check)) };
  const options = { policy, sandbox: settings.value.sandbox, home, workTree, env, signal, finished };
  const [{ facts, checks }, projectChecks, ciChecks] = await Promise.all([
    inspectChange(review),
    review.change().then(async (change) => review.maskAll(await runProjectChecks(change, options))),
    fromCi.length > 0 ? import('./ci-checks.js').then(({ takeFromCi }) => takeFromCi(review, fromCi, signal)) : [],
  ]);
  return { facts, checks: [...projectChecks, ...(await review.maskAll(ciChecks)), ...checks] };
}

/** The facts and the built-in checks: the part of the gate that runs none of the change's code. */
export async function inspectChange(review: OpenReview): Promise<Gate> {
  const { pin, operator } = review;
  const [{ facts, found }, wontFixes] = await Promise.all([examine(review), wontFixesFor(operator.store, pin)]);
  const waivers = { settings: pin.policy.waive, wontFixes };
  return { facts, checks: BUILT_IN_CHECKS.map((name) => builtInResult(name, found[name], waivers)) };
}
