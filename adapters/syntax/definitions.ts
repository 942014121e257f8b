import type { SgNode } from '@ast-grep/napi';
import {
  covers,
  type Definition,
  isCallable,
  isContainer,
  type SymbolKind,
  type Visibility,
} from '../../review/facts/code/outline.js';
import { oneLine } from '../../review/text.js';
import type { Declared, Header } from './grammar.js';
import { childrenOf, excerptOf, kindOf, lineOf, named, spanOf, typeName } from './nodes.js';
import { findAll, type Tree } from './parse.js';
import { signatureOf } from './signature.js';

/** Declarations lie near the root. Anything deeper is one long expression. */
const MAX_DEPTH = 40;

interface Scope {
  depth: number;
  owner?: string;
  parent?: SgNode;
  section?: Visibility;
}

export interface Declarations {
  definitions: Definition[];
  /** The ids of the nodes that name them. */
  nameIds: Set<number>;
}

/** Everything that a file declares outside function bodies, and its tests. */
export function declarationsOf(tree: Tree): Declarations {
  const found: Declarations = { definitions: [], nameIds: new Set() };
  visitChildren(tree, tree.root, { depth: 0 }, found);
  return { ...found, definitions: [...found.definitions, ...titledTests(tree)] };
}

function visitChildren(tree: Tree, parent: SgNode, scope: Scope, found: Declarations): void {
  if (scope.depth > MAX_DEPTH) return;
  let { section } = scope;
  let annotation: SgNode | undefined;
  for (const node of parent.namedChildren()) {
    if (tree.grammar.annotations?.includes(kindOf(node))) {
      annotation ??= node;
      continue;
    }
    const opened = tree.grammar.section?.(node);
    visit(tree, node, annotation, { ...scope, section, depth: scope.depth + 1 }, found);
    if (!node.field('body')) section = opened ?? section;
    annotation = undefined;
  }
}

function visit(tree: Tree, node: SgNode, annotation: SgNode | undefined, scope: Scope, found: Declarations): void {
  const { grammar } = tree;
  const kind = kindOf(node);
  const reader = grammar.definitions[kind];
  const declarations = typeof reader === 'string' ? named(reader, node) : (reader?.(node) ?? []);
  const definitions = declarations.flatMap((declared) => {
    if (!declared.nameNode) return [];
    found.nameIds.add(declared.nameNode.id());
    return [define(tree, declared.extent ?? node, annotation, declared, declared.nameNode, scope)];
  });
  for (const definition of definitions) found.definitions.push(definition);
  const owner = definitions.find(isContainer)?.name ?? grammar.extensions?.[kind]?.(node);
  if (owner) visitChildren(tree, node, { ...scope, owner, parent: node, section: grammar.section?.(node) }, found);
  else if (definitions.every(({ kind }) => kind === 'suite') && !grammar.functions.includes(kind)) {
    visitChildren(tree, node, scope, found);
  }
}

function define(
  tree: Tree,
  node: SgNode,
  annotation: SgNode | undefined,
  declared: Declared,
  nameNode: SgNode,
  scope: Scope,
): Definition {
  const { grammar, path } = tree;
  const start = (annotation ?? node).range().start;
  const name = declared.name ?? nameNode.text();
  const owner = declared.owner ?? scope.owner;
  const text = tree.text.slice(start.index, node.range().end.index);
  const lead = tree.text.slice(start.index, nameNode.range().start.index);
  const kind = owner ? memberKind(declared.kind, name === (grammar.constructorName ?? owner)) : declared.kind;
  const header: Header = { name, kind, path, lead, text, parent: scope.parent };
  const heritage = isContainer(header) ? childrenOf(node, ...(grammar.heritage ?? [])) : [];
  return {
    name,
    owner,
    kind: isCallable(header) && grammar.isTest?.(header) ? 'test' : kind,
    line: start.line + 1,
    endLine: spanOf(node).endLine,
    nameLine: lineOf(nameNode),
    visibility: declared.visibility ?? grammar.visibility(header) ?? scope.section ?? 'public',
    supertypes: declared.supertypes ?? heritage.flatMap((list) => listedTypes(list.text())),
    overrides: grammar.overrides?.(header) ?? false,
    signature: isCallable(header) ? signatureOf(tree, declared.callable ?? node, nameNode) : undefined,
    text,
  };
}

function memberKind(kind: SymbolKind, isConstructor: boolean): SymbolKind {
  if (kind === 'function') return isConstructor ? 'constructor' : 'method';
  return kind === 'variable' ? 'field' : kind;
}

function listedTypes(list: string): string[] {
  const withoutArguments = list.replace(/^[(<:]/, '').replace(/<[^<>]*>|\[[^[\]]*\]/g, '');
  return withoutArguments.split(/,|\b(?:extends|implements)\b/).flatMap((type) => typeName(type) ?? []);
}

function titledTests(tree: Tree): Definition[] {
  const { titledTests: table } = tree.grammar;
  let suites: Definition[] = [];
  return findAll(tree, table?.rule).flatMap((call) => {
    const title = call.field('arguments')?.namedChildren()[0];
    if (!title) return [];
    const excerpt = excerptOf(call);
    suites = suites.filter((suite) => covers(suite, excerpt.endLine));
    const definition: Definition = {
      ...excerpt,
      name: oneLine(title.text().replace(/^["'`]|["'`]$/g, '')),
      kind: table?.suite.test(excerpt.text) ? 'suite' : 'test',
      owner: suites.map(({ name }) => name).join(' > ') || undefined,
      nameLine: lineOf(title),
      visibility: 'private',
      supertypes: [],
      overrides: false,
    };
    if (definition.kind === 'suite') suites.push(definition);
    return [definition];
  });
}
