import { withoutComments } from '../../facts/project/source.js';
import { located, type Operation, onColumns, type Step } from '../operation.js';
import { endOf, listFrom, literalName } from './brackets.js';
import { withoutDown } from './forward.js';
import { embeddedSqlOperations } from './sql.js';

const METHOD = /\bfunction\s+(\w+)\s*\([^{;]{0,500}\{/g;
const CALL = /(\bSchema::(?:connection\([^)]{0,200}\)\s*->)?|\$(?!this\b)\w+\s*->)(\w+)\(/g;
const RAW_SQL = /\bDB::(?:statement|unprepared)\(/g;
const NOT_A_COLUMN_TYPE = /^(drop|rename|where|has)|^(index|unique|primary|foreign|fullText|spatialIndex|comment)$/;
const IMPLIED_COLUMNS = new Map([
  ['dropSoftDeletes', ['deleted_at']],
  ['dropTimestamps', ['created_at', 'updated_at']],
  ['dropRememberToken', ['remember_token']],
]);

export function laravelOperations(source: string): Operation[] {
  const code = forwardCode(source);
  const statements = [...code.matchAll(RAW_SQL)].flatMap((call) => listFrom(code, endOf(call)).items.slice(0, 1));
  return [...schemaOperations(code), ...statements.flatMap(embeddedSqlOperations)].sort((a, b) => a.at - b.at);
}

function schemaOperations(code: string): Operation[] {
  let blueprint = { table: '', end: 0 };
  return [...code.matchAll(CALL)].flatMap((call) => {
    const [, receiver = '', method = ''] = call;
    const { items, end } = listFrom(code, endOf(call));
    const names = items.flatMap((item) => item.text.replace(/^\s*\[|\]\s*$/g, '').split(',')).map(literalName);
    if (receiver.startsWith('Schema')) {
      if (method === 'create' || method === 'table') blueprint = { table: names[0] ?? '', end };
      return located(tableSteps(method, names), call.index);
    }
    if (call.index > blueprint.end) return [];
    const isChange = /^[^;]*->change\(/.test(code.slice(end, end + 500));
    const steps = columnSteps(isChange ? 'change' : method, blueprint.table, names);
    // A table named by a variable is unknown, but its new columns still show that their names are in use.
    return located(blueprint.table ? steps : steps.filter(({ kind }) => kind === 'add-column'), call.index);
  });
}

function forwardCode(source: string): string {
  const code = withoutComments('migration.php', source);
  const methods = [...code.matchAll(METHOD)].map((match) => ({
    name: match[1] ?? '',
    start: match.index,
    end: listFrom(code, endOf(match)).end,
  }));
  return withoutDown(code, methods);
}

function tableSteps(method: string, [table, ...names]: (string | undefined)[]): Step[] {
  if (!table) return [];
  if (method === 'create') return [{ kind: 'create-table', table }];
  if (method === 'drop' || method === 'dropIfExists') return [{ kind: 'drop-table', table }];
  if (method === 'dropColumns') return columnSteps('dropColumn', table, names);
  return method === 'rename' && names[0] ? [{ kind: 'rename-table', table, to: names[0] }] : [];
}

function columnSteps(method: string, table: string, names: (string | undefined)[]): Step[] {
  const [column, to] = names;
  if (!column) return onColumns('drop-column', table, IMPLIED_COLUMNS.get(method) ?? []);
  if (/^drop(Column|ConstrainedForeignId|SoftDeletes)$/.test(method)) {
    return onColumns(
      'drop-column',
      table,
      names.flatMap((name) => name ?? []),
    );
  }
  if (method === 'dropMorphs') return onColumns('drop-column', table, [`${column}_id`, `${column}_type`]);
  if (method === 'renameColumn') return to ? [{ kind: 'rename-column', table, column, to }] : [];
  return NOT_A_COLUMN_TYPE.test(method)
    ? []
    : onColumns(method === 'change' ? 'change-column' : 'add-column', table, [column]);
}
