import { sumOf } from '../collections.js';
import { deletedFiles, type Facts } from '../facts/facts.js';
import { globMatcher, isProse, isTest } from '../paths.js';
import { plural, someOf } from '../text.js';
import { wordsOf } from '../words.js';

export type Risk = 'low' | 'medium' | 'high';

export interface Assessment {
  risk: Risk;
  reasons: string[];
}

const TRIVIAL_LINES = 10;
const LARGE_LINES = 1_000;
const AUTH_WORD =
  /^(o?auth[nz]?|authenticat\w+|authori[sz]\w+|login|passwords?|credentials?|permissions?|rbac|acl|jwt|csrf|crypto|security)$/;

export function assessRisk(facts: Facts, sensitivePaths: readonly string[]): Assessment {
  const assessment = inherentRisk(facts, sensitivePaths);
  const judges = [...facts.editedCheckInputs, ...facts.editedRules];
  if (judges.length === 0) return assessment;
  return {
    risk: assessment.risk === 'low' ? 'medium' : 'high',
    reasons: [...assessment.reasons, `edits what checks changes: ${someOf(judges)}`],
  };
}

function inherentRisk(facts: Facts, sensitivePaths: readonly string[]): Assessment {
  const code = facts.files.filter((file) => !file.setAside && !isProse(file.path));
  const lines = sumOf(code, (file) => file.added + file.removed);
  const size = `${plural(lines, 'changed line')} of code in ${plural(code.length, 'file')}`;
  const hazards = hazardsOf(facts, sensitivePaths);
  if (hazards.length > 0 || lines > LARGE_LINES) return { risk: 'high', reasons: [size, ...hazards] };
  if (code.length === 0) return { risk: 'low', reasons: ['documentation and set-aside files alone'] };

  const losses = [
    ...reason(
      'deletes',
      deletedFiles(facts)
        .map(({ path }) => path)
        .filter((path) => !isProse(path)),
    ),
    ...reason(
      'removes',
      facts.removedSymbols.map(({ name }) => name),
    ),
    ...reason(
      'removes or skips tests',
      [...facts.removedTests, ...facts.skippedTests].map(({ name }) => name),
    ),
  ];
  return { risk: lines <= TRIVIAL_LINES && losses.length === 0 ? 'low' : 'medium', reasons: [size, ...losses] };
}

function hazardsOf(facts: Facts, sensitivePaths: readonly string[]): string[] {
  const paths = facts.files.flatMap((file) => [file.oldPath ?? [], file.path].flat());
  const isAuth = (path: string): boolean =>
    !isTest(path) && !isProse(path) && wordsOf(path).some((word) => AUTH_WORD.test(word));
  const contracts = [...facts.removedSymbols, ...facts.changedSignatures].filter((symbol) => symbol.isPublic);
  return [
    ...reason('touches a sensitive path', paths.filter(globMatcher(sensitivePaths))),
    ...reason('touches authentication or permissions', paths.filter(isAuth)),
    ...reason(
      'migrates data',
      facts.migrations.map(({ path }) => path),
    ),
    ...reason(
      'changes a public contract',
      contracts.map(({ name }) => name),
    ),
  ];
}

function reason(what: string, subjects: readonly string[]): string[] {
  return subjects.length > 0 ? [`${what}: ${someOf(subjects)}`] : [];
}
