import type { SgNode } from '@ast-grep/napi';
import { groupBy } from '../../review/collections.js';
import { anyOf } from '../../review/text.js';
import type { Grammar } from './grammar.js';
import { fieldText, kindOf, ofKinds, typeName } from './nodes.js';
import { findAll, type Tree } from './parse.js';

export interface Variable {
  nameId: number;
  /** The offsets between which it is visible. A field or a global has none. */
  scope?: { start: number; end: number };
  type?: string;
}

const CONSTRUCTION =
  /^(?:new\s+([\w.:\\]+)|&?(?:\w+\.)?(?:New)?([A-Z]\w*)\s*[({]|([\w:]+?)(?:::|\.)(?:new|default)\b(?:\(|$))/;

export function identifiersNamed(tree: Tree, names: readonly string[]): SgNode[] {
  if (names.length === 0) return [];
  return findAll(tree, { ...ofKinds(tree.grammar.identifiers), regex: `^${anyOf(names)}$` });
}

/** The variables, parameters and fields that these identifiers declare, by name. */
export function variablesAmong(grammar: Grammar, identifiers: SgNode[]): Map<string, Variable[]> {
  const byName = groupBy(identifiers, (node) => node.text());
  return new Map([...byName].map(([name, nodes]) => [name, nodes.flatMap((node) => variableAt(grammar, node) ?? [])]));
}

/** The local variable that a name means at `node`: the last that was declared in the innermost function. */
export function localAt(node: SgNode, variables: Variable[] = []): Variable | undefined {
  const { index } = node.range().start;
  return variables.findLast(({ scope }) => scope && scope.start <= index && index < scope.end);
}

/** The type that an expression plainly builds, as in `new Cart()`, `&Cart{}` or `Cart::new()`. */
export function constructedType(expression: string): string | undefined {
  const match = CONSTRUCTION.exec(expression);
  const isChained = /[)}]\s*(\.|->)\w/.test(expression);
  return match && !isChained ? typeName(match[1] ?? match[2] ?? match[3] ?? '') : undefined;
}

export function isInField(parent: SgNode, field: string | undefined, node: SgNode): boolean {
  if (field === undefined) return false;
  if (field === '*') return !['type', 'right'].some((other) => isInField(parent, other, node));
  return parent.fieldChildren(field).some((child) => child.id() === node.id());
}

function variableAt(grammar: Grammar, identifier: SgNode): Variable | undefined {
  let node = identifier;
  for (let parent = node.parent(); parent; node = parent, parent = node.parent()) {
    const kind = kindOf(parent);
    if (isInField(parent, grammar.bindings[kind], node)) {
      return { nameId: identifier.id(), scope: scopeOf(grammar, identifier, parent), type: declaredType(parent) };
    }
    if (!grammar.patterns.includes(kind) || !isInField(parent, '*', node)) break;
  }
  return undefined;
}

function scopeOf(grammar: Grammar, identifier: SgNode, binding: SgNode): Variable['scope'] {
  const isOwnName = isInField(binding, 'name', identifier);
  const holder = (isOwnName ? binding : identifier)
    .ancestors()
    .find((node) => grammar.functions.includes(kindOf(node)));
  if (!holder) return undefined;
  // A nested function may be called above its declaration.
  const isHoisted = isOwnName && grammar.functions.includes(kindOf(binding));
  return { start: (isHoisted ? holder : identifier).range().start.index, end: holder.range().end.index };
}

function declaredType(binding: SgNode): string | undefined {
  const isDeclarator = /declarator|element/.test(kindOf(binding));
  const stated = fieldText(binding, 'type') || (isDeclarator ? fieldText(binding.parent(), 'type') : '');
  if (stated && !/^(var|auto)$/.test(stated)) return typeName(stated);
  return constructedType(/^[^=]*=\s*(.*)/s.exec(binding.text())?.[1] ?? '');
}
