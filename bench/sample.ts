// A made-up repository, so that the benchmark runs anywhere.
import { TestRepo } from '../test/helpers/repo.js';

const FILES = 10_000;
const EDITED_FILES = 10;

function moduleText(index: number, functions: number, factor: number): string {
  const imported = (index + 1) % FILES;
  const body = Array.from({ length: functions }, (_, at) =>
    [
      `export function price${index}x${at}(items: number[], rate: number): number {`,
      `  const total = items.reduce((sum, item) => sum + item * rate, ${at});`,
      `  return price${imported}x0([total], ${factor});`,
      '}',
      '',
    ].join('\n'),
  );
  return [`import { price${imported}x0 } from '../${pathOf(imported).replace('.ts', '.js')}';\n`, ...body].join('\n');
}

function pathOf(index: number): string {
  return `area${index % 100}/module${index}.ts`;
}

/** 10,000 files, and a branch that edits, adds and removes about 500 lines in ten of them. */
export function createSample(root: string): void {
  const all = Array.from({ length: FILES }, (_, index) => [pathOf(index), moduleText(index, 6, 1)]);
  const edited = Array.from({ length: EDITED_FILES }, (_, index) => [
    pathOf(index * 7),
    moduleText(index * 7, index === 0 ? 4 : 15, 2),
  ]);
  TestRepo.withBranch(Object.fromEntries(all), Object.fromEntries(edited), root).git('gc', '--quiet');
}
