import type { Code, Declaration } from './code.js';
import { type Catalog, stemOf } from './names.js';

const RECEIVER = /(\w+)(?:\[0\]|\(\))?["`\]]?(?:[?&!]?\.["`[]?|\??->|__|\[["':]|\.(?:get|fetch)\(["':])$/;
const QUERIED_TABLE =
  /\b(?:from|join|into|update)\s+(?:only\s+)?(?:[\w"`[\]]+\.)?\\?["`[]?(\w+)\\?["`\]]?(?=(?:\s+(?:as\s+)?(\w+))?)/gi;

const MODEL =
  /^\s*model\s|<\s*(ApplicationRecord|ActiveRecord::Base)\b|extends\s+(\w*Model|Authenticatable|Eloquent|Pivot)\b|\(.*(Model|\bBase|AbstractUser)\b|@(Entity|Table)\b|\[Table\b/m;
const MODEL_FIELD = /`[^`\n]*\b(db|gorm):"|= (models\.\w+|(\w+\.)?(Column|mapped_column|ForeignKey))\(/;
const EXPLICIT_TABLE =
  /(?:\btable_name|\$table|__tablename__|\bdb_table|\btableName)\s*[=:]\s*["':]?(\w+)|(?:@@map|@Entity|[@[]Table)\(\s*(?:\{?\s*name\s*[=:]\s*)?["'](\w+)/;
const QUERY_METHOD =
  /^(where\w*|orWhere\w*|find\w*|first\w*|filter\w*|exclude|get|get_or_create|order\w*|select\w*|pluck|values\w*|only|group\w*|sum|create\w*|insert\w*|update\w*|upsert|count|delete\w*|exists|not|new)$/;
const QUERY_OPTION = /^(where|select|data|orderBy|order|create|update|attributes|by|AND|OR|NOT)$/;
const CHAIN = /(?:\w+[!?]?(?:\((?:[^()]|\([^()]*\))*\))?\s*(?:\.|::|->)\s*)+(\w+)[!?]?$/;

/** What a name is looked up on, such as `user` in `user.name`, `$user->name` and `user["name"]`. */
export function receiverAt(code: Code, offset: number): string | undefined {
  return RECEIVER.exec(code.before(offset, 60))?.[1];
}

export function isRow(receiver: string): boolean {
  return /^(r|rows?|rec|record|results?)$/.test(receiver);
}

/** The stems of the tables that a query names, with their aliases. */
export function queriedTables(sql: string): { table: string; alias?: string }[] {
  return [...sql.matchAll(QUERIED_TABLE)].map(([, table = '', alias]) => ({ table: stemOf(table), alias }));
}

/** The name of the table that an ORM model says it maps to. */
export function explicitTable({ header, body }: Declaration): string | undefined {
  const match = EXPLICIT_TABLE.exec(header + body);
  return match?.[1] ?? match?.[2];
}

export function isModel(declaration: Declaration): boolean {
  return MODEL.test(declaration.header) || MODEL_FIELD.test(declaration.body);
}

export function tableOfModel(declaration: Declaration | undefined): string | undefined {
  return declaration && isModel(declaration) ? stemOf(explicitTable(declaration) ?? declaration.name) : undefined;
}

/** The table whose row `receiver` holds, going by its name, its declaration or the queries of its file. */
export function tableOfReceiver(code: Code, offset: number, receiver: string, catalog: Catalog): string | undefined {
  if (receiver === 'self' || receiver === 'this') {
    const declaration = code.declarationAt(offset);
    return tableOfModel(declaration) ?? (declaration && `class ${declaration.name}`);
  }
  const declared = new RegExp(
    `\\b${receiver}(?:: | \\*?| = (?:new )?)([A-Z]\\w+)(?=[,)(]|\\.(?:objects|find|new|create)|::)`,
    'g',
  );
  const type = [...code.before(offset, 2_000).matchAll(declared)].at(-1)?.[1];
  const named =
    catalog.tableNamedBy(receiver) ?? (type && catalog.tableNamedBy(type) === stemOf(type) ? stemOf(type) : undefined);
  if (named || !isRow(receiver)) return named;
  const lastQuery = code.queries.findLast(({ end }) => end <= offset && offset - end < 600)?.sql ?? '';
  const [only, ...others] = queriedTables(lastQuery);
  return others.length === 0 && lastQuery.includes('*') ? only?.table : undefined;
}

/** The table of the ORM call that holds `offset`: `User.where(…)`, `db.user.findMany({ select: { … } })`. */
export function tableOfCall(code: Code, offset: number, catalog: Catalog): string | undefined {
  for (const opening of openBrackets(code.before(offset, 1_500))) {
    const key = /(\w+)["']?\s*(?::|=>)\s*$/.exec(opening.before)?.[1];
    if (key && !QUERY_OPTION.test(key)) return catalog.tableNamedBy(key);
    if (opening.bracket === '(') return tableOfChain(opening.before, catalog);
  }
  return undefined;
}

function tableOfChain(before: string, catalog: Catalog): string | undefined {
  const [chain = '', method = ''] = CHAIN.exec(before) ?? [];
  if (!QUERY_METHOD.test(method)) return undefined;
  const named = /\b(?:table|from|selectFrom|knex|db)\(["'](\w+)/.exec(chain)?.[1];
  if (named) return catalog.tableNamedBy(named);
  const links = (chain.replace(/\((?:[^()]|\([^()]*\))*\)/g, '').match(/\w+/g) ?? []).filter(
    (link) => !QUERY_METHOD.test(link),
  );
  // What follows a class may be a scope, but what follows a row is an association to some other table.
  const subjects = links.filter((link, index) => /^[A-Z]/.test(link) || index === links.length - 1);
  return subjects.map((link) => catalog.tableNamedBy(link)).findLast(Boolean);
}

/** The brackets that are still open at the end of `text`, innermost first. */
function openBrackets(text: string): { bracket: string; before: string }[] {
  const open: RegExpExecArray[] = [];
  for (const match of text.matchAll(/[()[\]{}]/g)) {
    if ('([{'.includes(match[0])) open.push(match);
    else open.pop();
  }
  return open
    .reverse()
    .map((match) => ({ bracket: match[0], before: text.slice(Math.max(match.index - 300, 0), match.index) }));
}
