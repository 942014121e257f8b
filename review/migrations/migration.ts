import { lineFinder } from '../facts/project/source.js';
import { compareText } from '../text.js';
import { djangoOperations } from './frameworks/django.js';
import { laravelOperations } from './frameworks/laravel.js';
import { railsOperations } from './frameworks/rails.js';
import { sqlOperations } from './frameworks/sql.js';
import type { Framework, Operation, Step } from './operation.js';
import { migrationKind, runOrderKey, schemaDumpKind } from './paths.js';

export interface Migration {
  path: string;
  framework: Framework;
  text: string;
  steps: { step: Step; line: number; isNew: boolean }[];
}

const PARSERS: Record<Framework, (text: string) => Operation[]> = {
  sql: sqlOperations,
  rails: railsOperations,
  django: djangoOperations,
  laravel: laravelOperations,
};

/** Reads the migrations and schema dumps among `texts`, in the order in which they run. No step is new yet. */
export function parseMigrations(texts: Iterable<[string, string]>): Migration[] {
  const migrations = [...texts].flatMap(([path, text]) => {
    const framework = migrationKind(path) ?? schemaDumpKind(path);
    if (!framework || framework === 'other') return [];
    const lineAt = lineFinder(text);
    const steps = PARSERS[framework](text).map(({ at, ...step }) => ({ step, line: lineAt(at), isNew: false }));
    return [{ path, framework, text, steps }];
  });
  return inRunOrder(migrations);
}

export function inRunOrder(migrations: readonly Migration[]): Migration[] {
  return migrations.toSorted((a, b) => compareText(runOrderKey(a.path), runOrderKey(b.path)));
}

/** A step is not new when a changed file held it at the base: it was moved or reformatted. */
export function markNewSteps(atHead: readonly Migration[], atBase: readonly Migration[]): Migration[] {
  const keyOf = (step: Step): string => JSON.stringify(step).toLowerCase();
  const old = new Set(atBase.flatMap(({ steps }) => steps.map(({ step }) => keyOf(step))));
  return atHead.map((migration) => ({
    ...migration,
    steps: migration.steps.map((entry) => ({ ...entry, isNew: !old.has(keyOf(entry.step)) })),
  }));
}
