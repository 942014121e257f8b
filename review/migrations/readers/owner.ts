import type { Mention } from './mention.js';
import { tableOfModel } from './models.js';
import { stemOf } from './names.js';

const RECEIVER = /(\w+)(?:\[0\]|\(\))?["`\]]?(?:[?&!]?\.["`[]?|\??->|__|\[["':]|\.(?:get|fetch)\(["':])$/;
const QUERIED_TABLE =
  /\b(?:from|join|into|update)\s+(?:only\s+)?(?:[\w"`[\]]+\.)?\\?["`[]?(\w+)\\?["`\]]?(?=(?:\s+(?:as\s+)?(\w+))?)/gi;
const QUERY_METHOD =
  /^(where\w*|orWhere\w*|find\w*|first\w*|filter\w*|exclude|get|get_or_create|order\w*|select\w*|pluck|values\w*|only|group\w*|sum|create\w*|insert\w*|update\w*|upsert|count|delete\w*|exists|not|new|set|columns|eq)$/i;
const QUERY_OPTION = /^(where|select|data|orderBy|order|create|update|attributes|by|AND|OR|NOT)$/;
const TABLE_ARGUMENT = /\b(?:[tT]able|[fF]rom|selectFrom|knex|db|Update|Insert)\(["'](\w+)/;
const LATER_FROM = /^[^()]*\)\s*\.\s*from\(["'](\w+)/i;
const DATABASE_CLIENT = /^[A-Z]|([pP]risma(Client|Service)?|[dD]b|[tT]r?x|database|transaction|Repo(sitory)?)$/;
const ARGUMENTS = /\((?:[^()]|\([^()]*\))*\)/g;
const CALL_CHAIN = new RegExp(`\\b(?:\\w+[!?]?(?:${ARGUMENTS.source})?\\s*(?:\\.|::|->)\\s*)+(\\w+)[!?]?$`);

/** What a name is looked up on, such as `user` in `user.name`, `$user->name` and `user["name"]`. */
export function receiverOf({ before }: Mention): string | undefined {
  return RECEIVER.exec(before.slice(-60))?.[1];
}

export function isRow(receiver: string): boolean {
  return /^(r|rows?|rec|record|results?)$/.test(receiver);
}

/** The stems of the tables that a query names, with their aliases. */
export function queriedTables(sql: string): { table: string; alias?: string }[] {
  return [...sql.matchAll(QUERIED_TABLE)].map(([, table = '', alias]) => ({ table: stemOf(table), alias }));
}

/** The table whose row `receiver` holds, going by its name, its declaration or the query just above. */
export function tableOfReceiver(mention: Mention, receiver: string): string | undefined {
  const { code, offset, catalog } = mention;
  if (receiver === 'self' || receiver === 'this') {
    const declaration = code.declarationAt(offset);
    return tableOfModel(declaration) ?? (declaration && `class ${declaration.name}`);
  }
  return (
    catalog.tableNamedBy(receiver) ??
    declaredTable(mention, receiver) ??
    (isRow(receiver) ? lastQueriedTable(mention) : undefined)
  );
}

function declaredTable({ code, offset, catalog }: Mention, receiver: string): string | undefined {
  const declared = new RegExp(
    `\\b${receiver}(?:: | = (?:new )?)([A-Z]\\w+)(?=[,)(]|\\.(?:objects|find|new|create)|::[a-z])`,
    'g',
  );
  const type = [...code.before(offset, 2_000).matchAll(declared)].at(-1)?.[1];
  return type && catalog.tableNamedBy(type) === stemOf(type) ? stemOf(type) : undefined;
}

function lastQueriedTable({ code, offset }: Mention): string | undefined {
  const sql = code.queries.findLast(({ end }) => end <= offset && offset - end < 600)?.sql ?? '';
  const [only, ...others] = queriedTables(sql);
  return others.length === 0 && sql.includes('*') ? only?.table : undefined;
}

/** The table of the ORM call around a mention: `User.where(…)`, `db.user.findMany({ select: { … } })`. */
export function tableOfCall(mention: Mention): string | undefined {
  const { code, offset, catalog } = mention;
  const openings = openBrackets(code.before(offset, 1_500));
  const call = openings.findIndex(({ bracket }) => bracket === '(');
  const table = tableOfChain(mention, openings[call]?.before ?? '');
  const relation = openings
    .slice(0, call)
    .map(({ before }) => labelOf(before.slice(-100)))
    .find((label) => label !== undefined && !QUERY_OPTION.test(label));
  return table && relation !== undefined ? catalog.tableNamedBy(relation) : table;
}

/** The key that a bracket is the value of. None for an argument or an item, and empty when it cannot be told. */
function labelOf(before: string): string | undefined {
  return /[([,]\s*$/.test(before) ? undefined : (/(\w+)["']?\s*(?::|=>)\s*$/.exec(before)?.[1] ?? '');
}

/** `before` ends in the name of the method that is called. */
function tableOfChain({ code, offset, catalog }: Mention, before: string): string | undefined {
  if (!QUERY_METHOD.test(/(\w+)[!?]?$/.exec(before.slice(-60))?.[1] ?? '')) return undefined;
  const chain = CALL_CHAIN.exec(before)?.[0] ?? '';
  const named = (TABLE_ARGUMENT.exec(chain) ?? LATER_FROM.exec(code.text.slice(offset, offset + 1_000)))?.[1];
  if (named) return catalog.tableNamedBy(named);
  const links = (chain.replace(ARGUMENTS, '').match(/\w+/g) ?? []).filter((link) => !QUERY_METHOD.test(link));
  // What follows a class may be a scope, but what follows a row is an association to some other table.
  const subjects = links.filter((link, index) => /^[A-Z]/.test(link) || index === links.length - 1);
  // In JavaScript, the clients of web services are called in the same way.
  if (/\.[cm]?[jt]sx?$/.test(code.path) && !links.some((link) => DATABASE_CLIENT.test(link))) return undefined;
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
    .map(({ 0: bracket, index }) => ({ bracket, before: text.slice(Math.max(index - 300, 0), index) }));
}
