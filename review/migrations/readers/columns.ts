import type { Mention, Usage } from './mention.js';
import { isStandIn, usageInModel } from './models.js';
import { tableSpellings } from './names.js';
import { isRow, receiverOf, tableOfCall, tableOfReceiver } from './owner.js';
import { usageInQuery, usageInText } from './queries.js';

const IGNORED_COLUMNS = /\bignored_columns\b[^\])]*$/;
const INTERPOLATED = /[$#]\{[^}]*$/;
const DESTRUCTURED = /^[\w\s,:]*\} = (?:\w+\.)*(\w+)(?:\[0\])?[;\n]/;
const NOT_A_ROW =
  /(params|query|body|args|options|opts|config|settings|props|request|req|env|form|data|input|payload)$/i;
const COMPARED_VALUE = /\b(where|orWhere|set|eq)\(["']\w+["'],[^()]*$/i;

export function columnUsage(mention: Mention): Usage | undefined {
  const { code, offset, before, after } = mention;
  if (IGNORED_COLUMNS.test(code.before(offset, 600))) return undefined;
  if (isStandIn(mention)) return 'stand-in';
  const query = code.queryAt(offset);
  if (query && !INTERPOLATED.test(before)) return usageInQuery(mention, query);
  if (code.isInText(offset)) return usageInModel(mention) ?? usageInText(mention);
  const receiver = receiverOf(mention) ?? DESTRUCTURED.exec(after)?.[1];
  return receiver ? usageAsMember(mention, receiver) : (usageInModel(mention) ?? usageAsKey(mention));
}

function usageAsMember(mention: Mention, receiver: string): Usage | undefined {
  const { loss, table, after, catalog } = mention;
  if (after.startsWith('(')) return undefined;
  const owner = tableOfReceiver(mention, receiver);
  // Python lets code set an attribute that is no field.
  if (owner === table) return loss.framework === 'django' && after.startsWith(' = ') ? 'possible' : 'member';
  return owner || !catalog.isRare(loss.column) ? undefined : usageOnUnknown(mention, receiver);
}

function usageOnUnknown({ loss, code, after }: Mention, receiver: string): Usage {
  if (isRow(receiver)) return 'member';
  const isSubscript = /^["'\]]/.test(after);
  if (isSubscript || NOT_A_ROW.test(receiver)) return 'possible';
  return tableSpellings(loss.table).some((spelling) => code.text.includes(spelling)) ? 'member' : 'stray';
}

/** As a key, a keyword argument, a symbol or a string of its own. A bare variable reads nothing. */
function usageAsKey(mention: Mention): Usage | undefined {
  const { loss, table, word, before, after, catalog } = mention;
  const isKey = /[({[,]\s*["':]?$/.test(before) && /^(__\w+)?["']?\s*(:|=(?!=))/.test(after);
  const isListed = /[([,]\s*["':]$/.test(before) && /^["']?\s*[,)\]]/.test(after);
  const owner = (isKey || isListed) && !COMPARED_VALUE.test(before) ? tableOfCall(mention) : undefined;
  // A query builder passes a quoted name to the database as it is. Django's are the names of fields.
  const isPassedOn = isListed && /["']$/.test(before) && word === loss.column && loss.framework !== 'django';
  if (owner === table) return isPassedOn ? 'query' : 'member';
  const isName = isKey || /["']$|[^:]:$/.test(before) || /^\??:/.test(after);
  return !owner && isName && catalog.isRare(loss.column) ? 'possible' : undefined;
}
