import type { Declaration } from './code.js';
import type { Mention, Usage } from './mention.js';
import { stemOf } from './names.js';

const MODEL_HEADER =
  /^\s*model\s|<\s*(ApplicationRecord|ActiveRecord::Base)\b|extends\s+(\w*Model|Authenticatable|Eloquent|Pivot)\b|\(.*(Model|\bBase|AbstractUser)\b|@(Entity|Table)\b|\[Table\b/m;
const MODEL_BODY = /`[^`\n]*\b(db|gorm):"|= (models\.\w+|(\w+\.)?(Column|mapped_column|ForeignKey))\(/;
const EXPLICIT_TABLE =
  /(?:\bset_table_name|(?:\btable_name|\$table|__tablename__|\bdb_table|\btableName)\s*[=:])\s*["':]?(\w+)|(?:@@map|@Entity|[@[]Table)\(\s*(?:\{?\s*name\s*[=:]\s*)?["'](\w+)/;

const METHOD = /(?:\bdef (?:self\.)?|\bfunction |\bget |\balias :?)$/;
const MACRO =
  /\b(?:alias_\w+|attribute|attr_\w+|store_accessor|delegate|has_\w+|mount_uploaders?|composed_of|belongs_to|scope)[ (][^\n]*:$/;
const REVERSE_RELATION = /\brelated_name\s*=\s*["']$/;
const RULE_ON_COLUMN = /\b(validates\w*|enum|serialize|encrypts|normalizes)[ (](:\w+, )*:$/;
const ANNOTATIONS = /(?:[@[]\w.*\s+){1,4}[\w<>? ]*$/;
const MAPPED_COLUMN =
  /(?:@map\(|\bdb_column\s*=|Column\((?:\{?\s*name\s*[=:])?|\bdb:|\bcolumn:|\bfield:)\s*["']?(\w+)["';]/;
const NOT_STORED = /@(relation|ignore|Transient)\b|\[NotMapped|\b(db|gorm):"-"/;
const PYTHON_FIELD = /^\s*(?::[^=\n]+)?=\s*(?:\w+\.)*(?:\w*Field|ForeignKey|Column|mapped_column)\(/;

export function isModel({ header, body }: Declaration): boolean {
  return MODEL_HEADER.test(header) || MODEL_BODY.test(body);
}

/** The name of the table that a model says it maps to. */
export function explicitTable({ header, body }: Declaration): string | undefined {
  const match = EXPLICIT_TABLE.exec(header + body);
  return match?.[1] ?? match?.[2];
}

export function tableOfModel(declaration: Declaration | undefined): string | undefined {
  return declaration && isModel(declaration) ? stemOf(explicitTable(declaration) ?? declaration.name) : undefined;
}

export function isRemapped(declaration: Declaration): boolean {
  return isModel(declaration) && tableOfModel(declaration) !== stemOf(declaration.name);
}

/** Something that answers to the column's name, in the table's class or, for a rare name, in any model or mixin. */
export function isStandIn({ loss, table, code, offset, before, catalog }: Mention): boolean {
  if (REVERSE_RELATION.test(before)) return true;
  if (!METHOD.test(before) && !MACRO.test(before)) return false;
  const declaration = code.declarationAt(offset);
  if ([tableOfModel(declaration), stemOf(declaration?.name ?? '')].includes(table)) return true;
  return /\b(models?|concerns|traits)\b/i.test(code.path) && catalog.isRare(loss.column);
}

/** How the table's own model uses a lost column. */
export function usageInModel(mention: Mention): Usage | undefined {
  const { loss, table, code, offset, word, before, after } = mention;
  if (tableOfModel(code.declarationAt(offset)) !== table) return undefined;
  const annotations = ANNOTATIONS.exec(before)?.[0] ?? '';
  const definition = `${annotations} ${before.split('\n').at(-1)}${word}${after.split('\n')[0]}`;
  const mapped = MAPPED_COLUMN.exec(definition)?.[1];
  if (mapped === loss.column) return 'query';
  if (/@Column\b/.test(annotations) || isField(mention))
    return mapped || NOT_STORED.test(definition) ? 'stand-in' : 'query';
  return RULE_ON_COLUMN.test(before) || isImplicitSelf(mention) ? 'member' : undefined;
}

function isField({ code, before, after }: Mention): boolean {
  if (/\b(private|protected|public) [\w<>?]+ $/.test(before)) return /^(;| =| \{ get; set)/.test(after);
  const definition = /\.(prisma|go)$/.test(code.path) ? /^[ \t]+[\w*[]/ : PYTHON_FIELD;
  return /\n[ \t]*$/.test(before) && definition.test(after);
}

/** In a Ruby method, a bare name that is no parameter or variable is the model's own attribute. */
function isImplicitSelf({ code, offset, word, before, after }: Mention): boolean {
  const isBare = /(#\{|[\s(!])$/.test(before) && !/^[:(?!]/.test(after) && !code.isInText(offset);
  const method = code
    .before(offset, 3_000)
    .split(/\bdef /)
    .slice(1)
    .at(-1);
  if (!code.path.endsWith('.rb') || !isBare || method === undefined) return false;
  const binding = new RegExp(`^.*\\b${word}\\b|\\b${word}\\b[\\w, ]*(\\|| = )|%[wi][[(][^\\])]*$`);
  return !binding.test(method + word + after.split('\n')[0]);
}
