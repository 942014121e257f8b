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
const FIELD_DEFINITION = /^\s*(?::[^=\n]+)?=\s*(?:\w+\.)*(?:\w*Field|ForeignKey|Column|mapped_column)\(/;

/** A name of several words that no table has any more: whatever reads it can only mean the lost column. */
export function isDistinctive(column: string, catalog: Catalog): boolean {
  const words = wordsOf(column);
  return words.length > 1 && !EVERYDAY_NAME.test(words.join('_')) && !catalog.hasAnywhere(column);
}

export function columnUsage(mention: Mention): Usage | undefined {
  const { code, offset } = mention;
  if (/\bignored_columns\b[^\])]*$/.test(code.before(offset, 600))) return undefined;
  const query = code.queryAt(offset);
  if (query && !/[$#]\{[^}]*$/.test(code.before(offset))) return usageInQuery(mention, query);
  const receiver = receiverAt(code, offset);
  if (receiver) return usageAsMember(mention, receiver);
  return usageInModel(mention) ?? usageAsKey(mention);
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
  if (after.startsWith('(') || isInLabel(code.stringAt(offset), word)) return undefined;
  const table = tableOfReceiver(code, offset, receiver, catalog);
  // Python lets code set an attribute that is no field.
  if (table === stemOf(loss.table))
    return loss.framework === 'django' && after.startsWith(' = ') ? 'possible' : 'member';
  if (!isDistinctive(loss.column ?? '', catalog)) return undefined;
  const isOtherData = /^["'\]]/.test(after) ? !isRow(receiver) : NOT_A_ROW.test(receiver);
  return table || isOtherData ? 'possible' : 'member';
}

/** A dotted string such as a translation key or a route's name. */
function isInLabel(string: string | undefined, word: string): boolean {
  return string !== undefined && new RegExp(`^["'][\\w./-]*\\.${word}[\\w./-]*["']$`).test(string);
}

function usageInModel({ loss, code, offset, word }: Mention): Usage | undefined {
  if (tableOfModel(code.declarationAt(offset)) !== stemOf(loss.table)) return undefined;
  const before = code.before(offset);
  if (STAND_IN.test(before)) return 'stand-in';
  const line = code.lineAround(offset);
  const annotated = /@Column\b[^\n]*\s*[\w<> ]*$/.exec(before)?.[0] ?? '';
  const isField =
    /\n[ \t]*$/.test(before) &&
    (/\.(prisma|go)$/.test(code.path) || FIELD_DEFINITION.test(code.after(offset + word.length)));
  const mapped = MAPPED_NAME.exec(annotated + line)?.[1];
  if (mapped === loss.column) return 'query';
  if (isField || annotated) return mapped || /@(relation|ignore)\b|\[\]/.test(line) ? 'stand-in' : 'query';
  return /\b(validates\w*|enum|serialize|encrypts|normalizes)[ (](:\w+, )*:$/.test(before) ? 'member' : undefined;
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
