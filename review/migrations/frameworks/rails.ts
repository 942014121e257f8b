import { blank, passagesOf, withoutComments } from '../../facts/project/source.js';
import { located, type Operation, onColumns, type Step } from '../operation.js';
import { endOf, listFrom, literalName } from './brackets.js';
import { withoutDown } from './forward.js';
import { embeddedSqlOperations } from './sql.js';

const METHOD = /^([ \t]*)def (?:self\.)?(\w+)(?:.*\bend[ \t\r]*$|[\s\S]*?(?:^\1end\b|(?![\s\S])))/gm;
const BACKWARD_BLOCK = /^([ \t]*)(?:\w+\.down|revert)\s*(?:\{.*\}|do\b.*\bend\b|(?:do\b|\{)[\s\S]*?^\1(?:end\b|\}))/gm;
const CALL = /(?<![\w:])(?:(\w+)\.)?([a-z_]+)(?:\(\s*|[ \t]+)(?=[:"'])/g;
const ARGUMENTS = /(?:,\s*|[^\n,;])*/y;
const AFTER_ARGUMENTS = /\s(?:do|if|unless)\b.*/s;
const NOT_A_COLUMN_TYPE = /index|foreign_key|constraint|^change_|^remove_|_exists$/;

export function railsOperations(source: string): Operation[] {
  const code = forwardCode(source);
  let blockTable = '';
  const calls = [...code.matchAll(CALL)].flatMap((call) => {
    const [, receiver = '', method = ''] = call;
    const names = leadingNames(code, endOf(call));
    if (/^(create|change)_table$/.test(method)) blockTable = names[0] ?? '';
    const isInBlock = /^(t|table)$/.test(receiver);
    const [table, ...columns] = isInBlock ? [blockTable, ...names] : names;
    return table ? located(stepsOf(isInBlock ? longForm(method) : method, table, columns), call.index) : [];
  });
  return [...calls, ...executedSql(code)].sort((a, b) => a.at - b.at);
}

function forwardCode(source: string): string {
  const code = withoutComments('migration.rb', source).replace(BACKWARD_BLOCK, blank);
  const methods = [...code.matchAll(METHOD)].map((match) => ({
    name: match[2] ?? '',
    start: match.index,
    end: endOf(match),
  }));
  return withoutDown(code, methods);
}

function leadingNames(code: string, start: number): string[] {
  ARGUMENTS.lastIndex = start;
  const list = (ARGUMENTS.exec(code)?.[0] ?? '').replace(AFTER_ARGUMENTS, '');
  const names = listFrom(list, 0).items.map((item) => literalName(item.text));
  const firstOther = names.indexOf(undefined);
  return names.slice(0, firstOther < 0 ? undefined : firstOther).flatMap((name) => name ?? []);
}

/** What a call inside `create_table` or `change_table` is named outside. */
function longForm(method: string): string {
  if (method === 'remove') return 'remove_columns';
  if (method === 'rename' || method === 'change') return `${method}_column`;
  if (/^(remove_)?(references|belongs_to)$/.test(method))
    return method.startsWith('remove') ? 'remove_reference' : 'add_reference';
  return NOT_A_COLUMN_TYPE.test(method) ? '' : 'add_column';
}

function stepsOf(method: string, table: string, names: string[]): Step[] {
  const [first, second] = names;
  const references = names.slice(0, 1).map((name) => `${name}_id`);
  switch (method.replace('belongs_to', 'reference')) {
    case 'create_table':
    case 'create_view':
      return [{ kind: 'create-table', table }];
    case 'drop_table':
      return [table, ...names].map((name) => ({ kind: 'drop-table', table: name }));
    case 'rename_table':
      return first ? [{ kind: 'rename-table', table, to: first }] : [];
    case 'add_column':
      return onColumns('add-column', table, names.slice(0, 1));
    case 'add_reference':
      return onColumns('add-column', table, references);
    case 'remove_column':
      return onColumns('drop-column', table, names.slice(0, 1));
    case 'remove_columns':
      return onColumns('drop-column', table, names);
    case 'remove_reference':
      return onColumns('drop-column', table, references);
    case 'change_column':
      return onColumns('change-column', table, names.slice(0, 1));
    case 'rename_column':
      return first && second ? [{ kind: 'rename-column', table, column: first, to: second }] : [];
    default:
      return [];
  }
}

function executedSql(code: string): Operation[] {
  return passagesOf('migration.rb', code)
    .filter(({ start }) => /\bexecute[\s(]*$/.test(code.slice(Math.max(start - 40, 0), start)))
    .flatMap(({ start, end }) => embeddedSqlOperations({ text: code.slice(start, end), at: start }));
}
