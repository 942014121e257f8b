import type { SettingsFile } from './parse.js';
import { type Policy, policySchema, type Settings } from './schema.js';

/** The repository's policy, under the operator's: lists of checks and paths add up, and elsewhere the operator wins. */
export function combinePolicy(operator: SettingsFile<Settings>, repository: SettingsFile<Policy>): Policy {
  const ours = operator.value;
  const theirs = repository.value;
  const overrides = Object.entries(ours).filter(([key]) => operator.given.includes(key) && key in policySchema.shape);
  const isOverridden = (name: string): boolean => ours.checks.some((check) => check.name === name);
  return {
    ...theirs,
    ...Object.fromEntries(overrides),
    checks: [...ours.checks, ...theirs.checks.filter((check) => !isOverridden(check.name))],
    waive: [...ours.waive, ...theirs.waive],
    setAside: [...ours.setAside, ...theirs.setAside],
    sensitivePaths: [...ours.sensitivePaths, ...theirs.sensitivePaths],
    maxCostUsd: Math.min(ours.maxCostUsd, repository.given.includes('maxCostUsd') ? theirs.maxCostUsd : Infinity),
  };
}
