import { located, type Operation, onColumns, type Step } from '../operation.js';
import { listFrom, type Piece } from './brackets.js';
import { forwardStatements } from './sql-statements.js';

const PART = '(?:"[^"]+"|`[^`]+`|\\[[^\\]]+\\]|\\$\\{\\w+\\}|[\\p{L}\\d_$]+)';
const NAME = `${PART}(?:\\.${PART}){0,2}`;
const NOT_A_COLUMN =
  /^(constraint|primary|foreign|unique|check|exclude|fulltext|spatial|partition|like|default|period|system|(index|key)(?!\s*$|\s+(text|varchar|int|integer)\b))\b/i;

/** In `syntax`, NAME captures a name, `…` the rest, and a space stands for any white space. */
function form(syntax: string): RegExp {
  const source = syntax.replaceAll(' ', '\\s+').replaceAll('NAME', () => `(${NAME})`);
  return new RegExp(`^${source.replace('…', '(.*)')}`, 'isu');
}

type Rule<Context> = [RegExp, (captures: string[], context: Context) => Step[]];

const STATEMENTS: Rule<undefined>[] = [
  [form('alter table (?:if exists )?(?:only )?NAME\\s*…'), ([table = '', rest = '']) => alterTable(bare(table), rest)],
  [
    form('create (?:\\w+ ){0,4}?(?:table|view) (?:if not exists )?NAME\\s*…'),
    ([table = '', rest = '']) => [{ kind: 'create-table', table: bare(table), columns: declaredColumns(rest) }],
  ],
  [form('drop table (?:if exists )?…'), ([list = '']) => namesIn(list).map((table) => ({ kind: 'drop-table', table }))],
  [form('truncate (?:table )?(?:only )?…'), ([list = '']) => namesIn(list).map(emptied)],
  [form('delete from NAME$'), ([table = '']) => [emptied(bare(table))]],
  [form('rename table …'), ([list = '']) => itemsOf(list).flatMap((pair) => apply(RENAMED_PAIR, pair, undefined))],
  [
    form("exec(?:ute)? (?:sys\\.)?sp_rename\\s*(?:@\\w+\\s*=\\s*)?N?'([^']+)'\\s*,\\s*(?:@\\w+\\s*=\\s*)?N?'([^']+)'…"),
    ([from = '', to = '', type = '']) => spRename(from, bare(to), type),
  ],
];

const RENAMED_PAIR: Rule<undefined>[] = [
  [form('NAME to NAME'), ([table = '', to = '']) => [{ kind: 'rename-table', table: bare(table), to: bare(to) }]],
];

const ALTERATIONS: Rule<string>[] = [
  [form('rename (?:constraint|index|key) \\S+ to '), () => []],
  [form('rename (?:column )?(?:if exists )?NAME to NAME'), renameColumn],
  [form('rename (?:to |as )?NAME'), ([to = ''], table) => [{ kind: 'rename-table', table, to: bare(to) }]],
  [form('change (?:column )?NAME NAME'), renameColumn],
  [form('drop column (?:if exists )?NAME'), (names, table) => onColumns('drop-column', table, names.map(bare))],
  [form('drop\\b\\s*(?:if exists )?…'), ([list = ''], table) => onColumns('drop-column', table, columnsIn(list))],
  [form('add column (?:if not exists )?NAME'), (names, table) => onColumns('add-column', table, names.map(bare))],
  [
    form('add\\b\\s*(?:column\\b\\s*)?(?:if not exists )?…'),
    ([list = ''], table) => onColumns('add-column', table, columnsIn(list)),
  ],
  [form('modify (?:column )?NAME'), (names, table) => onColumns('change-column', table, names.map(bare))],
  [
    form('alter (?:column )?NAME (?:set data )?type\\b'),
    (names, table) => onColumns('change-column', table, names.map(bare)),
  ],
];

const LEADING_NAME = form('NAME');
const ACTED_ON = form('(?:alter table (?:if exists )?|truncate (?:table )?|create .*?\\bon )(?:only )?NAME');

export function sqlOperations(sql: string): Operation[] {
  return forwardStatements(sql).flatMap(({ text, at }) => located(apply(STATEMENTS, text, undefined), at));
}

/** The operations of the SQL that a string literal or a heredoc holds. */
export function embeddedSqlOperations({ text, at }: Piece): Operation[] {
  const opener = /^\s*(?:\w+\s*=\s*)?[[(]?\s*(?:[rf]?("""|'''|["'])|<<[<~-]?["']?(\w+).*)/.exec(text);
  if (!opener) return [];
  const body = text.slice(opener[0].length);
  const sql = body.slice(0, Math.max(body.lastIndexOf(opener[1] ?? opener[2] ?? ''), 0));
  // Strings side by side are one statement, and strings in a list are several.
  const joined = sql.replace(/["'],?\s*\n\s*["']/g, (seam) => (seam.includes(',') ? ';' : '').padEnd(seam.length));
  return sqlOperations(joined).map((operation) => ({ ...operation, at: at + opener[0].length + operation.at }));
}

/** The table that a statement alters, indexes or truncates. */
export function tableActedOn(statement: string): string | undefined {
  const name = ACTED_ON.exec(statement)?.[1];
  return name && bare(name);
}

function apply<Context>(rules: Rule<Context>[], text: string, context: Context): Step[] {
  for (const [pattern, stepsOf] of rules) {
    const match = pattern.exec(text);
    if (match) return stepsOf(match.slice(1), context);
  }
  return [];
}

function alterTable(table: string, actions: string): Step[] {
  // SQL Server lists further columns without repeating the verb.
  const isDropList = /^drop\s+column\b/i.test(actions);
  return itemsOf(actions).flatMap((action) =>
    apply(ALTERATIONS, isDropList && /^[^\s=]+$/.test(action) ? `drop column ${action}` : action, table),
  );
}

function renameColumn([from = '', to = '']: string[], table: string): Step[] {
  const column = bare(from);
  return [
    column === bare(to)
      ? { kind: 'change-column', table, column }
      : { kind: 'rename-column', table, column, to: bare(to) },
  ];
}

function spRename(from: string, to: string, type: string): Step[] {
  if (/column/i.test(type)) return renameColumn([from, to], bare(from.slice(0, from.lastIndexOf('.'))));
  return /index/i.test(type) ? [] : [{ kind: 'rename-table', table: bare(from), to }];
}

function emptied(table: string): Step {
  return { kind: 'empty-table', table };
}

function declaredColumns(definition: string): string[] | undefined {
  return definition.startsWith('(') && !/[(,]\s*like\b|\binherits\b/i.test(definition)
    ? columnsIn(definition)
    : undefined;
}

function columnsIn(list: string): string[] {
  const items = itemsOf(list.replace(/^\(/, ''));
  return items.filter((item) => !NOT_A_COLUMN.test(item)).flatMap(namesIn);
}

function namesIn(list: string): string[] {
  return itemsOf(list).flatMap((item) => LEADING_NAME.exec(item)?.slice(1).map(bare) ?? []);
}

function itemsOf(list: string): string[] {
  return listFrom(list, 0).items.map((item) => item.text.trim());
}

/** A name without its schema and quotes. */
function bare(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1).replace(/["`[\]]/g, '');
}
