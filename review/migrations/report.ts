import type { CheckProblem } from '../checks.js';
import { groupBy } from '../collections.js';
import type { FileDiff } from '../diff.js';
import { placeOf } from '../facts/project/readers.js';
import type { DroppedColumn, MigrationFact } from '../facts/project/types.js';
import { isTest } from '../paths.js';
import { compareText, someOf } from '../text.js';
import type { Hazard } from './hazards.js';
import type { Migration } from './migration.js';
import { describeHarm, describeLoss } from './operation.js';
import { migrationKind } from './paths.js';

export function migrationFacts(files: FileDiff[], migrations: Migration[], hazards: Hazard[]): MigrationFact[] {
  const harms = migrations.flatMap(({ path, steps }) =>
    steps.flatMap(({ step, line, isNew }) => {
      const text = describeHarm(step);
      return isNew && text ? [{ path, line, text }] : [];
    }),
  );
  const risksByPath = groupBy([...harms, ...hazards], ({ path }) => path);
  return files.map(({ path, status }) => {
    const risks = new Map(risksByPath.get(path)?.map(({ line, text }) => [`${line} ${text}`, { line, text }]));
    return {
      path,
      status,
      framework: migrationKind(path) ?? 'other',
      risks: [...risks.values()].sort((a, b) => a.line - b.line),
    };
  });
}

export function migrationProblems(dropped: DroppedColumn[], hazards: Hazard[]): CheckProblem[] {
  const unsafe = hazards.flatMap(({ path, line, text, remedy }) =>
    remedy ? [{ path, line, message: `This ${text}. ${remedy}` }] : [],
  );
  const problems = new Map(
    [...dropped.flatMap(stillRead), ...unsafe].map((problem) => [JSON.stringify(problem), problem]),
  );
  return [...problems.values()].sort((a, b) => compareText(a.path, b.path) || a.line - b.line);
}

/** A test that reads what is gone fails by itself, and harms no live data. */
function stillRead({ table, column, renamedTo, path, line, readers }: DroppedColumn): CheckProblem[] {
  const places = readers.filter((reader) => reader.isCertain && !isTest(reader.path)).map(placeOf);
  if (places.length === 0) return [];
  const action = describeLoss(table, column, renamedTo);
  return [
    { path, line, message: `This ${action}, which is still used at ${someOf(places, 5)}. Change that code first.` },
  ];
}
