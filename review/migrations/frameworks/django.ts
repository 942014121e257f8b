import { withoutComments } from '../../facts/project/source.js';
import { located, type Operation, onColumns, removesName, type Step } from '../operation.js';
import { endOf, listFrom, literalName, type Piece } from './brackets.js';
import { embeddedSqlOperations } from './sql.js';

const CALL = /\b((?:Add|Remove|Rename|Alter)Field|(?:Create|Delete|Rename)Model|RunSQL)\(/g;
const FIELD_KINDS = { AddField: 'add-column', RemoveField: 'drop-column', AlterField: 'change-column' } as const;

export function djangoOperations(source: string): Operation[] {
  const code = withoutComments('migration.py', source);
  // A squashed migration repeats what has already run.
  if (/^[ \t]+replaces\s*=/m.test(code)) return [];
  const stateOnly = [...code.matchAll(/\bstate_operations\s*=\s*\[/g)].map((list) => ({
    start: list.index,
    end: listFrom(code, endOf(list)).end,
  }));
  return [...code.matchAll(CALL)]
    .flatMap((call) => operationsOf(call[1] ?? '', listFrom(code, endOf(call)).items, call.index))
    .filter((step) => !(removesName(step) && stateOnly.some(({ start, end }) => start < step.at && step.at < end)));
}

function operationsOf(name: string, items: Piece[], at: number): Operation[] {
  if (name !== 'RunSQL') return located(stepsOf(name, items), at);
  const sql = argument(items, 'sql', 0);
  return sql ? embeddedSqlOperations(sql) : [];
}

function stepsOf(name: string, items: Piece[]): Step[] {
  const names = (...keywords: string[]): (string | undefined)[] =>
    keywords.map((keyword, position) =>
      literalName(argument(items, keyword, position)?.text.replace(/^\s*\w+\s*=/, '')),
    );
  if (name === 'RenameModel') {
    const [table, to] = names('old_name', 'new_name');
    return table && to ? [{ kind: 'rename-table', table, to }] : [];
  }
  if (name === 'RenameField') {
    const [table, column, to] = names('model_name', 'old_name', 'new_name');
    return table && column && to ? [{ kind: 'rename-column', table, column, to }] : [];
  }
  if (name.endsWith('Model')) return modelSteps(name, names('name')[0], argument(items, 'fields', 1)?.text ?? '');
  const [table, column] = names('model_name', 'name');
  return table && column ? onColumns(FIELD_KINDS[name as keyof typeof FIELD_KINDS], table, [column]) : [];
}

function modelSteps(name: string, table: string | undefined, fields: string): Step[] {
  if (!table) return [];
  if (name === 'DeleteModel') return [{ kind: 'drop-table', table }];
  const columns = [...fields.matchAll(/\(\s*["'](\w+)["'],\s*[\w.]+\(/g)].map(([, column = '']) => column);
  return [{ kind: 'create-table', table }, ...onColumns('add-column', table, columns)];
}

function argument(items: Piece[], keyword: string, position: number): Piece | undefined {
  const keywordOf = (item: Piece): string | undefined => /^\s*(\w+)\s*=/.exec(item.text)?.[1];
  return items.find((item) => keywordOf(item) === keyword) ?? items.filter((item) => !keywordOf(item))[position];
}
