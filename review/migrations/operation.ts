export type Framework = 'sql' | 'rails' | 'django' | 'laravel';

/** What one statement or call does to the schema. For Django, a table goes by its model's name. */
export type Step = { table: string } & (
  | { kind: 'create-table' /** Only when these are certain to be all of them. */; columns?: string[] }
  | { kind: 'drop-table' | 'empty-table' }
  | { kind: 'rename-table'; to: string }
  | { kind: 'add-column' | 'drop-column' | 'change-column'; column: string }
  | { kind: 'rename-column'; column: string; to: string }
);

/** A step, at an offset of its file. */
export type Operation = Step & { at: number };

export function onColumns(
  kind: 'add-column' | 'drop-column' | 'change-column',
  table: string,
  columns: readonly string[],
): Step[] {
  return columns.map((column) => ({ kind, table, column }));
}

export function located(steps: readonly Step[], at: number): Operation[] {
  return steps.map((step) => ({ ...step, at }));
}

export function removesName(step: Step): boolean {
  return /^(drop|rename)-/.test(step.kind);
}

/** Undefined for a step that only adds. */
export function describeHarm(step: Step): string | undefined {
  if (step.kind === 'empty-table') return `deletes every row of table ${step.table}`;
  if (step.kind === 'change-column') return `redefines column ${step.table}.${step.column}`;
  if (!removesName(step)) return undefined;
  return describeLoss(step.table, 'column' in step ? step.column : undefined, 'to' in step ? step.to : undefined);
}

export function describeLoss(table: string, column: string | undefined, renamedTo: string | undefined): string {
  const subject = column ? `column ${table}.${column}` : `table ${table}`;
  return renamedTo ? `renames ${subject} to ${renamedTo}` : `drops ${subject}`;
}
