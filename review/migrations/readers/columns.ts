import type { Code } from './code.js';
import type { Mention, Usage } from './mention.js';
import { type Catalog, stemOf, wordsOf } from './names.js';
import { isRow, queriedTables, receiverAt, tableOfCall, tableOfModel, tableOfReceiver } from './owner.js';

const EVERYDAY_NAME =
  /^((created|updated|deleted|expires)_(at|on|by)|(first|last|full|display|user|file)_name|is_\w+|\w+_(id|type))$/;
const STAND_IN =
  /(?:\bdef (?:self\.)?|\bfunction |\bget |\b(?:alias_attribute|alias_method|attribute|attr_\w+|store_accessor|delegate|has_one\w*|has_many\w*|belongs_to|scope)[ (][^\n]*:|\balias :?)$/;
const MAPPED_NAME =
  /(?:@map\(|\bdb_column\s*=|Column\((?:\{?\s*name\s*[=:])?|\bdb:|\bcolumn:|\bfield:)\s*["']?(\w+)["';]/;
const NOT_A_ROW =
  /(params|query|body|args|options|opts|config|settings|props|request|req|env|form|data|input|payload)$/i;
const ANNOTATIONS = /(?:[@[]\w.*\s+){1,4}[\w<>? ]*$/;
const NOT_STORED = /@(relation|ignore|Transient)\b|\[NotMapped|\b(db|gorm):"-"/;
const DESTRUCTURED = /^[\w\s,:]*\} = (?:\w+\.)*(\w+)(?:\[0\])?[;\n]/;
const SQL_FRAGMENT = /\b(\w*[wW]here\w*|select\w*|order\w*|group\w*|\w*[jJ]oins?|on|pluck|having)\([^()]*$/;
const FIELD_DEFINITION = /^\s*(?::[^=\n]+)?=\s*(?:\w+\.)*(?:\w*Field|ForeignKey|Column|mapped_column)\(/;

/** A name of several words that no table has any more: whatever reads it can only mean the lost column. */
export function isDistinctive(column: string, catalog: Catalog): boolean {
  const words = wordsOf(column);
  return words.length > 1 && !EVERYDAY_NAME.test(words.join('_')) && !catalog.hasAnywhere(column);
}

export function columnUsage(mention: Mention): Usage | undefined {
  const { code, offset } = mention;
  if (/\bignored_columns\b[^\])]*$/.test(code.before(offset, 600))) return undefined;
  if (isStandIn(mention)) return 'stand-in';
  const query = code.queryAt(offset);
  if (query && !/[$#]\{[^}]*$/.test(code.before(offset))) return usageInQuery(mention, query);
  if (code.isInText(offset)) return usageInModel(mention) ?? usageInText(mention);
  const receiver = receiverAt(code, offset) ?? DESTRUCTURED.exec(code.after(offset + mention.word.length))?.[1];
  if (receiver) return usageAsMember(mention, receiver);
  return usageInModel(mention) ?? usageAsKey(mention);
}

/** A string is a piece of SQL when a query builder takes it or a query in its file may. Any other is a label. */
function usageInText({ loss, code, offset, word, catalog }: Mention): Usage | undefined {
  const table = stemOf(loss.table);
  const qualifier = receiverAt(code, offset);
  const isFragment =
    SQL_FRAGMENT.test(code.before(offset)) && !/([:'%]|\bas )$/i.test(code.before(offset)) && word === loss.column;
  if (isFragment && (qualifier ? stemOf(qualifier) : tableOfCall(code, offset, catalog)) === table) return 'query';
  if (qualifier || !isDistinctive(loss.column ?? '', catalog)) return undefined;
  const isInList = /\w,\s+$/.test(code.before(offset)) && word === loss.column;
  return isInList && code.queries.some(({ sql }) => queriedTables(sql).some((queried) => queried.table === table))
    ? 'query'
    : 'possible';
}

function usageInQuery({ loss, code, offset, word, catalog }: Mention, query: string): Usage | undefined {
  const column = loss.column ?? '';
  // A parameter, a value, a function, or a name that the query defines.
  if (word.toLowerCase() !== column.toLowerCase() || /[:@$'{]$|%\($/.test(code.before(offset))) return undefined;
  if (code.after(offset + word.length).startsWith('(')) return undefined;
  const tables = queriedTables(query);
  const qualifier = receiverAt(code, offset);
  if (qualifier) {
    const table = tables.find(({ alias }) => alias === qualifier)?.table ?? stemOf(qualifier);
    return table === stemOf(loss.table) ? 'query' : undefined;
  }
  if (new RegExp(`\\bas\\s+["\`]?${word}\\b`, 'i').test(query)) return undefined;
  const others = tables.filter(({ table }) => table !== stemOf(loss.table));
  if (others.length === tables.length) return undefined;
  return isDistinctive(column, catalog) || others.every(({ table }) => catalog.lacks(table, column))
    ? 'query'
    : 'possible';
}

function usageAsMember({ loss, code, offset, word, catalog }: Mention, receiver: string): Usage | undefined {
  const after = code.after(offset + word.length);
  if (after.startsWith('(')) return undefined;
  const table = tableOfReceiver(code, offset, receiver, catalog);
  // Python lets code set an attribute that is no field.
  if (table === stemOf(loss.table))
    return loss.framework === 'django' && after.startsWith(' = ') ? 'possible' : 'member';
  if (!isDistinctive(loss.column ?? '', catalog)) return undefined;
  const isOtherData = /^["'\]]/.test(after) ? !isRow(receiver) : NOT_A_ROW.test(receiver);
  return table || isOtherData ? 'possible' : 'member';
}

/** A method, alias or association that answers to the name, in the table's class or, for a rare name, in any model. */
function isStandIn({ loss, code, offset, catalog }: Mention): boolean {
  const before = code.before(offset);
  if (/\brelated_name\s*=\s*["']$/.test(before)) return true;
  if (!STAND_IN.test(before)) return false;
  const declaration = code.declarationAt(offset);
  if ([tableOfModel(declaration), stemOf(declaration?.name ?? '')].includes(stemOf(loss.table))) return true;
  return /\b(models?|concerns|traits)\b/i.test(code.path) && isDistinctive(loss.column ?? '', catalog);
}

function usageInModel({ loss, code, offset, word }: Mention): Usage | undefined {
  if (tableOfModel(code.declarationAt(offset)) !== stemOf(loss.table)) return undefined;
  const before = code.before(offset);
  const annotations = ANNOTATIONS.exec(before)?.[0] ?? '';
  const definition = annotations + code.lineAround(offset);
  const mapped = MAPPED_NAME.exec(definition)?.[1];
  if (mapped === loss.column) return 'query';
  if (/@Column\b/.test(annotations) || isField(code, offset, word))
    return mapped || NOT_STORED.test(definition) ? 'stand-in' : 'query';
  if (code.path.endsWith('.rb') && isImplicitSelf(code, offset, word)) return 'member';
  return /\b(validates\w*|enum|serialize|encrypts|normalizes)[ (](:\w+, )*:$/.test(before) ? 'member' : undefined;
}

/** In a Ruby method, a bare name that is no parameter or variable is the model's own attribute. */
function isImplicitSelf(code: Code, offset: number, word: string): boolean {
  const isBare = /(#\{|[\s(!])$/.test(code.before(offset)) && !/^[:(?!]|^ = /.test(code.after(offset + word.length));
  const method = code
    .before(offset, 3_000)
    .split(/\bdef /)
    .slice(1)
    .at(-1);
  if (!isBare || method === undefined || code.isInText(offset)) return false;
  const binding = new RegExp(`^.*\\b${word}\\b|\\b${word}\\b[\\w, ]*(\\|| =)|%[wi][[(][^\\])]*$`);
  return !binding.test(method + word + code.after(offset + word.length).split('\n')[0]);
}

function isField(code: Code, offset: number, word: string): boolean {
  const [before, after] = [code.before(offset), code.after(offset + word.length)];
  if (/\n[ \t]*$/.test(before))
    return /\.(prisma|go)$/.test(code.path) ? /^[ \t]+[\w*[]/.test(after) : FIELD_DEFINITION.test(after);
  return /\b(private|protected|public) [\w<>?]+ $/.test(before) && /^(;| =| \{ get; set)/.test(after);
}

function usageAsKey({ loss, code, offset, word, catalog }: Mention): Usage | undefined {
  const [before, after] = [code.before(offset), code.after(offset + word.length)];
  const isKey = /[({[,]\s*(["':]|["']-)?$/.test(before) && /^(__\w+)?(["']?\s*(:|=(?!=)))/.test(after);
  const isListed = /[([,]\s*(["':]|["']-)$/.test(before) && /^["']?\s*[,)\]]/.test(after);
  const isValue = /\b(where|orWhere)\(["']\w+["'],[^()]*$/.test(before);
  const table = (isKey || isListed) && !isValue ? tableOfCall(code, offset, catalog) : undefined;
  if (table) return table === stemOf(loss.table) ? 'member' : undefined;
  const isInModel = tableOfModel(code.declarationAt(offset)) === stemOf(loss.table);
  return isDistinctive(loss.column ?? '', catalog) || (isInModel && (isKey || isListed)) ? 'possible' : undefined;
}
