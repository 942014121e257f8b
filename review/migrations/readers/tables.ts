import type { Mention, Usage } from './mention.js';
import { explicitTable, isModel } from './models.js';

const CREATION = /\bcreate\s+(\w+\s+)?table\s+(if\s+not\s+exists\s+)?["`]?$/i;
const SQL_POSITION = /\b(from|join|into|update|table)\s+([\w"`[\]]+\.)?\\?["`[]?$/i;
const NAMED_AS_TABLE =
  /(\b(table|[fF]rom|into|\w*[jJ]oin|selectFrom|insertInto|knex|(pg|mysql|sqlite)Table|Table|Entity|@map)\(\s*(name\s*=\s*)?|(\btable_name|\$table|__tablename__|\bdb_table|\btableName)\s*[=:]\s*)["':]$/;
const MODEL_CALL =
  /^(\.objects\b|::table\b|(\.|::)(where\w*|find(_by\w*|_each|Many|Unique|First|One|All|OrFail)?|create(Many)?|update(Many)?|upsert|deleteMany|query|pluck)[(!])/;

export function tableUsage(mention: Mention): Usage | undefined {
  if (CREATION.test(mention.before)) return 'created';
  if (isNamedAsTable(mention)) return 'query';
  return usageAsDeclaration(mention) ?? (isModelCall(mention) ? 'member' : undefined);
}

function isNamedAsTable({ loss, code, offset, word, before, after }: Mention): boolean {
  if (word.toLowerCase() !== loss.table.toLowerCase() || loss.framework === 'django') return false;
  const query = code.queryAt(offset);
  if (!query) return NAMED_AS_TABLE.test(before) && /^["'\s)]/.test(after);
  const isCommonTable = new RegExp(`\\b${word}["\`]?\\s+as\\s*\\(`, 'i').test(query);
  return SQL_POSITION.test(before) && !isCommonTable && !/^[.(]/.test(after);
}

/** A class of the table's name either maps to it by convention, or now stands for something else. */
function usageAsDeclaration({ loss, code, offset, word, before }: Mention): Usage | undefined {
  const declaration = code.declarationAt(offset);
  if (declaration?.name !== word || !/\b(class|model|struct|type)\s+$/.test(before)) return undefined;
  return isModel(declaration) && !explicitTable(declaration) && loss.framework !== 'django' ? 'query' : 'stand-in';
}

function isModelCall({ word, before, after }: Mention): boolean {
  if (!MODEL_CALL.test(after)) return false;
  return /^[A-Z]/.test(word)
    ? !/[A-Z]\w*(\.|::)$/.test(before)
    : /\b(prisma|db|tx|client)\.$/.test(before) || after.startsWith('::');
}
