import type { Mention, Usage } from './mention.js';
import { stemOf } from './names.js';
import { queriedTables, receiverOf, tableOfCall } from './owner.js';

const PARAMETER_OR_VALUE = /[:@$'{%]$|%\($/;
const FRAGMENT_TAKER = /\b(\w*[wW]here\w*|select\w*|order\w*|group\w*|\w*[jJ]oins?|on|pluck|having)\([^()]*$/;

export function usageInQuery(mention: Mention, query: string): Usage | undefined {
  const { loss, table, word, catalog } = mention;
  if (!isColumnName(mention)) return undefined;
  const tables = queriedTables(query);
  const qualifier = receiverOf(mention);
  if (qualifier) {
    const owner = tables.find(({ alias }) => alias === qualifier)?.table ?? stemOf(qualifier);
    return owner === table ? 'query' : undefined;
  }
  const others = tables.filter((queried) => queried.table !== table);
  const isAlias = new RegExp(`\\bas\\s+["\`]?${word}\\b`, 'i').test(query);
  if (isAlias || others.length === tables.length) return undefined;
  return catalog.isRare(loss.column) || others.every((other) => catalog.lacks(other.table, word))
    ? 'query'
    : 'possible';
}

/** A string is a piece of SQL when a query builder takes it, or when it lists columns beside a query of the table. */
export function usageInText(mention: Mention): Usage | undefined {
  const { loss, table, code, before, catalog } = mention;
  if (!isColumnName(mention) || /\bas $/i.test(before)) return undefined;
  const qualifier = receiverOf(mention);
  if (FRAGMENT_TAKER.test(before) && (qualifier ? stemOf(qualifier) : tableOfCall(mention)) === table) return 'query';
  if (qualifier || !catalog.isRare(loss.column) || !/\w,\s+$/.test(before)) return undefined;
  return code.queries.some(({ sql }) => queriedTables(sql).some((queried) => queried.table === table))
    ? 'query'
    : 'possible';
}

/** SQL knows no ORM spellings, and a parameter, a value or a function is no column. */
function isColumnName({ loss, word, before, after }: Mention): boolean {
  return (
    word.toLowerCase() === loss.column?.toLowerCase() && !PARAMETER_OR_VALUE.test(before) && !after.startsWith('(')
  );
}
