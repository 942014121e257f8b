import type { SgNode } from '@ast-grep/napi';
import type { Excerpt, Span, SymbolKind } from '../../review/facts/code/outline.js';
import type { Declared, Rule } from './grammar.js';

export function kindOf(node: SgNode | null | undefined): string {
  return String(node?.kind() ?? '');
}

export function fieldText(node: SgNode | null | undefined, field: string): string {
  return node?.field(field)?.text() ?? '';
}

export function childrenOf(node: SgNode | null | undefined, ...kinds: string[]): SgNode[] {
  return node?.namedChildren().filter((child) => kinds.includes(kindOf(child))) ?? [];
}

export function ofKinds(kinds: readonly string[]): Rule {
  return { any: kinds.map((kind) => ({ kind })) };
}

/** Nodes of these kinds whose text, or the text of one of their fields, matches. */
export function matching(kinds: string | string[], pattern: RegExp, field?: string): Rule {
  // Rust compiles its Unicode classes anew for each search, which takes longer than the search.
  const regex = pattern.source.replaceAll('\\w', '[[:word:]]').replaceAll('\\b', '(?-u:\\b)');
  return { ...ofKinds([kinds].flat()), ...(field ? { has: { field, regex } } : { regex }) };
}

export function spanOf(node: SgNode): Span {
  const { start, end } = node.range();
  return { line: start.line + 1, endLine: end.column === 0 && end.line > start.line ? end.line : end.line + 1 };
}

export function lineOf(node: SgNode): number {
  return spanOf(node).line;
}

export function excerptOf(node: SgNode): Excerpt {
  return { ...spanOf(node), text: node.text() };
}

export function blanked(text: string): string {
  return text.replace(/\S/g, ' ');
}

export function unquoted(node: SgNode | null | undefined): string {
  return node?.text().slice(1, -1) ?? '';
}

/** One declaration for each name in a node's `name` field. */
export function named(kind: SymbolKind, node: SgNode): Declared[] {
  return node.fieldChildren('name').flatMap((nameNode) => (nameNode.isNamed() ? [{ kind, nameNode }] : []));
}

const WRAPPER = /\b(?:Optional|Option|Box|Arc|Rc|Readonly|unique_ptr|shared_ptr)[<[]/g;
const TYPE_NOISE = /'\w+\s|\b(?:const|mut|dyn|impl|struct|null|undefined|None|public|protected|private|virtual)\b/g;

/** The bare name in a type: `Cart` for `*shop.Cart[T]` and for `Option<Cart>`. */
export function typeName(type: string): string | undefined {
  const [outermost = ''] = type
    .replace(WRAPPER, '')
    .replace(TYPE_NOISE, '')
    .split(/[<[({]/);
  return outermost.match(/\w+/g)?.at(-1);
}

/** Parts `a.b.C`, `a::b::C` or `a\b\C` into the module `a/b` and the name `C`. */
export function splitPath(path: string): { module: string; name: string } {
  const segments = path.split(/[.:\\\s]+/).filter(Boolean);
  return { module: segments.slice(0, -1).join('/'), name: segments.at(-1) ?? '' };
}

/** Those of `nodes`, in the order of the text, that lie within no other. */
export function outermost(nodes: SgNode[]): SgNode[] {
  let reached = 0;
  return nodes.filter((node) => {
    const { start, end } = node.range();
    if (start.index < reached) return false;
    reached = end.index;
    return true;
  });
}
