import type { SgNode } from '@ast-grep/napi';
import { unique } from '../../review/collections.js';
import type { Receiver, Use } from '../../review/facts/code/outline.js';
import { kindOf, lineOf, spanOf } from './nodes.js';
import type { Tree } from './parse.js';
import { constructedType, identifiersNamed, isInField, localAt, type Variable, variablesAmong } from './variables.js';

/** Every language puts one of these tokens between a receiver and its member. */
const ACCESSORS = ['.', '?.', 'optional_chain', '&.', '->', '?->', '::', '\\'];
const NAME_WRAPPERS = ['generic_name', 'template_function', 'template_method', 'template_type', 'variable_name'];
const TYPE_ARGUMENTS = ['type_arguments', 'type_argument_list', 'template_argument_list'];
const TYPE_HOLDERS = ['type_argument_list', 'base_list'];
const ARGUMENTS = ['arguments', 'argument_list', 'token_tree', 'generator_expression'];
const SELF = /^(this|\$this|self|Self|static|cls|self\.class)$/;
const PATH = /^[\w$@.:\\>?-]+$/;

interface Access {
  node: SgNode;
  /** The text of the receiver, which is empty when it is out of sight. */
  receiver?: string;
  accessor: string;
}

/** The uses among `identifiers`: all but declarations, labels and local variables. */
export function usesOf(tree: Tree, identifiers: SgNode[], declarationIds: ReadonlySet<number>): Use[] {
  const namesakes = variablesAmong(tree.grammar, identifiers);
  const accesses = identifiers
    .filter((node) => !declarationIds.has(node.id()) && !isLabel(tree, node))
    .map((node) => accessAt(tree, node))
    .filter((access) => !isVariable(access, namesakes.get(access.node.text()) ?? []));
  const receiverNames = unique(accesses.flatMap(({ receiver = '' }) => lastWord(receiver) || []));
  const variables = variablesAmong(tree.grammar, identifiersNamed(tree, receiverNames));
  return accesses.map((access) => ({
    name: access.node.text(),
    line: lineOf(access.node),
    receiver: receiverOf(access, variables),
    isType: isType(access.node),
    call: callOf(access.node),
  }));
}

function isLabel({ grammar }: Tree, node: SgNode): boolean {
  const parent = node.parent();
  return parent !== null && isInField(parent, grammar.labels?.[kindOf(parent)], node);
}

function accessAt({ grammar }: Tree, node: SgNode): Access {
  const literalType = grammar.literalType?.(node);
  if (literalType !== undefined)
    return { node, accessor: '.', receiver: literalType === 'Self' ? literalType : `new ${literalType}` };
  const parent = node.parent();
  const before = (parent && NAME_WRAPPERS.includes(kindOf(parent)) ? parent : node).prev();
  const accessor = kindOf(before);
  if (!ACCESSORS.includes(accessor)) return { node, accessor };
  const receiver = before?.prev()?.text();
  const isRooted = receiver === undefined && (accessor === '::' || accessor === '\\');
  return { node, accessor, receiver: isRooted ? undefined : (receiver ?? '') };
}

function isVariable({ node, receiver }: Access, namesakes: Variable[]): boolean {
  if (receiver !== undefined) return false;
  if (kindOf(node.parent()) === 'variable_name' || namesakes.some(({ nameId }) => nameId === node.id())) return true;
  return !isNeverVariable(node) && localAt(node, namesakes) !== undefined;
}

function isType(node: SgNode): boolean {
  const parent = node.parent();
  if (kindOf(node) === 'type_identifier' || TYPE_HOLDERS.includes(kindOf(parent))) return true;
  return (
    parent !== null &&
    (isInField(parent, 'type', node) || isInField(parent, 'returns', node)) &&
    kindOf(parent) !== 'tuple_struct_pattern'
  );
}

/** Types, Java's methods and PHP's functions have names apart from variables. */
function isNeverVariable(node: SgNode): boolean {
  const parent = node.parent();
  if (kindOf(node) === 'name' || isType(node)) return true;
  return parent !== null && kindOf(parent) === 'method_invocation' && isInField(parent, 'name', node);
}

function receiverOf({ node, receiver, accessor }: Access, variables: Map<string, Variable[]>): Receiver | undefined {
  if (receiver === undefined) return undefined;
  const isPath = accessor === '::' && !receiver.startsWith('$');
  if (SELF.test(receiver)) return { name: 'self', isValue: true, isPath };
  const name = lastWord(receiver);
  if (!name) return { name, isValue: true, isPath, type: constructedType(receiver) };
  if (isPath) return { name, isValue: false, isPath };
  const namesakes = variables.get(name) ?? [];
  const isOwnField = /^(@|(this|\$this|self)(\.|->))\w+$/.test(receiver);
  const isBare = /^\$?\w+$/.test(receiver);
  const local = isBare ? localAt(node, namesakes) : undefined;
  // A field often takes its type from the constructor's parameter of the same name.
  const field = namesakes.find(({ scope }) => !scope) ?? (isOwnField ? namesakes.find(({ type }) => type) : undefined);
  const type = (local ?? (isBare || isOwnField ? field : undefined))?.type;
  return { name, isValue: local !== undefined || isOwnField || accessor.endsWith('->'), isPath, type };
}

function lastWord(receiver: string): string {
  const path = receiver.replace(/(::)?<[^<>]*>$/, '');
  return PATH.test(path) ? (path.match(/\w+/g)?.at(-1) ?? '') : '';
}

function callOf(name: SgNode): Use['call'] {
  let node: SgNode | null = name;
  for (let steps = 0; node && steps < 5; steps++) {
    const next: SgNode | null = node.next();
    if (next && ARGUMENTS.includes(kindOf(next))) {
      const values = next.namedChildren().filter((child) => !kindOf(child).endsWith('comment'));
      return { ...spanOf(next), argumentCount: values.length };
    }
    // Ruby builds an object with `Cart.new`, and Rust gives type arguments after `::`.
    const after: SgNode | null | undefined = ACCESSORS.includes(kindOf(next)) ? next?.next() : next;
    if (!next) node = node.parent();
    else if (
      after &&
      (TYPE_ARGUMENTS.includes(kindOf(after)) || (kindOf(name) === 'constant' && after.text() === 'new'))
    )
      node = after;
    else break;
  }
  return undefined;
}
