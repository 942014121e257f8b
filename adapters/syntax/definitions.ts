import type { SgNode } from '@ast-grep/napi';
import {
  type Definition,
  isCallable,
  isContainer,
  type SymbolKind,
  touches,
  type Visibility,
} from '../../review/facts/code/outline.js';

import type { Declared, Header } from './grammar.js';
import { childrenOf, fieldText, kindOf, lineOf, named, spanOf, typeName } from './nodes.js';
import type { Tree } from './parse.js';
import { signatureOf } from './signature.js';

/** Declarations lie near the root. Anything deeper is one long expression. */
const MAX_DEPTH = 40;

interface Scope {
  depth: number;
  owner?: string;
  parent?: SgNode;
  section?: Visibility;
}

/** The part of a file that matters. Describing a definition is costly, and most are of no interest. */
export interface Focus {
  lines: ReadonlySet<number>;
  names: ReadonlySet<string>;
}

export interface Declarations {
  definitions: Definition[];
  /** The ids of the nodes that name them. */
  nameIds: Set<number>;
}

interface Walk extends Declarations {
  tree: Tree;
  focus?: Focus;
}

/** A declaration and where it stands. */
interface Site extends Declared {
  nameNode: SgNode;
  name: string;
  extent: SgNode;
  /** Its first annotation, or else itself. */
  first: SgNode;
}

/** What a file declares outside function bodies. With a focus: only its types and what is in focus. */
export function declarationsOf(tree: Tree, focus?: Focus): Declarations {
  const walk: Walk = { tree, focus, definitions: [], nameIds: new Set() };
  visitChildren(walk, tree.root, { depth: 0 });
  return { nameIds: walk.nameIds, definitions: walk.definitions };
}

function visitChildren(walk: Walk, parent: SgNode, outer: Scope): void {
  if (outer.depth > MAX_DEPTH) return;
  const { annotations, section } = walk.tree.grammar;
  const scope = { ...outer, depth: outer.depth + 1 };
  let annotation: SgNode | undefined;
  for (const node of parent.namedChildren()) {
    const kind = kindOf(node);
    if (annotations?.includes(kind)) annotation ??= node;
    else if (!kind.endsWith('comment')) {
      visit(walk, node, annotation, scope);
      const opened = section?.(node);
      if (opened && !node.field('body')) scope.section = opened;
      annotation = undefined;
    }
  }
}

function visit(walk: Walk, node: SgNode, annotation: SgNode | undefined, scope: Scope): void {
  if (isIdleFunction(walk, node, annotation)) return;
  const reader = walk.tree.grammar.definitions[kindOf(node)];
  const declarations = typeof reader === 'string' ? named(reader, node) : (reader?.(node) ?? []);
  const sites = declarations.flatMap(({ nameNode, name, extent, ...rest }): Site[] =>
    nameNode
      ? [
          {
            ...rest,
            nameNode,
            name: name ?? nameNode.text(),
            extent: extent ?? node,
            first: extent ?? annotation ?? node,
          },
        ]
      : [],
  );
  for (const site of sites.filter((each) => isWanted(each, walk.focus))) {
    if (site.kind !== 'export') walk.nameIds.add(site.nameNode.id());
    walk.definitions.push(define(walk.tree, site, scope));
  }
  const inner = innerScope(walk.tree, node, sites, scope);
  if (inner) visitChildren(walk, node, inner);
}

/** Most of a file is such functions, and this tells them at the least cost. */
function isIdleFunction({ tree, focus }: Walk, node: SgNode, annotation: SgNode | undefined): boolean {
  const name = focus && tree.grammar.functions.includes(kindOf(node)) ? fieldText(node, 'name') : '';
  return name !== '' && !isInFocus(focus, name, annotation ?? node, node);
}

function isWanted(site: Site, focus: Focus | undefined): boolean {
  const givesContext = isContainer(site) || site.kind === 'export' || site.kind === 'suite';
  return givesContext || isInFocus(focus, site.name, site.first, site.extent);
}

function isInFocus(focus: Focus | undefined, name: string, first: SgNode, last: SgNode): boolean {
  if (!focus || focus.names.has(name)) return true;
  const span = spanOf(last);
  return touches(first === last ? span : { ...span, line: lineOf(first) }, focus.lines);
}

/** The scope of a node's children, or nothing when all that they declare is local. */
function innerScope({ grammar }: Tree, node: SgNode, sites: Site[], scope: Scope): Scope | undefined {
  const kind = kindOf(node);
  if (grammar.functions.includes(kind)) return undefined;
  // C's `typedef struct point { … } Point` declares the struct beside the name, not within it.
  const inlineType = sites.length > 0 ? node.field('type') : undefined;
  if (inlineType?.field('body') && inlineType.field('name')) return scope;
  const owner = sites.find(isContainer)?.name ?? grammar.extensions?.[kind]?.(node);
  if (owner) return { ...scope, owner, parent: node, section: grammar.section?.(node) };
  return sites.every((site) => site.kind === 'suite') ? scope : undefined;
}

function define(tree: Tree, site: Site, scope: Scope): Definition {
  const { grammar, path } = tree;
  const { name, nameNode, extent: node, first } = site;
  const { start } = first.range();
  const owner = site.owner ?? scope.owner;
  const text = tree.text.slice(start.index, node.range().end.index);
  const lead = tree.text.slice(start.index, nameNode.range().start.index);
  const kind = owner ? memberKind(site.kind, name === (grammar.constructorName ?? owner)) : site.kind;
  const header: Header = { name, kind, path, lead, text, node, parent: scope.parent };
  const heritage = isContainer(header) ? childrenOf(node, ...(grammar.heritage ?? [])) : [];
  return {
    name,
    owner,
    kind: isCallable(header) && grammar.isTest?.(header) ? 'test' : kind,
    line: start.line + 1,
    endLine: spanOf(node).endLine,
    nameLine: lineOf(nameNode),
    visibility: site.visibility ?? grammar.visibility(header) ?? scope.section ?? 'public',
    supertypes: site.supertypes ?? heritage.flatMap((list) => listedTypes(list.text())),
    overrides: grammar.overrides?.(header) ?? false,
    signature: isCallable(header) ? signatureOf(tree, site.callable ?? node, nameNode) : undefined,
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
