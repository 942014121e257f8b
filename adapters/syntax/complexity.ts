import type { SgNode } from '@ast-grep/napi';
import { ANONYMOUS, type MeasuredFunction } from '../../review/facts/code/outline.js';
import { fieldText, kindOf, ofKinds, spanOf } from './nodes.js';
import { findAround, type Tree } from './parse.js';

interface Frame {
  end: number;
  nesting: number;
  measured: MeasuredFunction;
}

/**
 * Cognitive complexity: a branch costs one, plus one for each branch around it. A whole switch is one branch.
 * An `else if` and a run of one logical operator cost one. A nested function is measured on its own.
 */
export function measureFunctions(tree: Tree, regions: SgNode[]): MeasuredFunction[] {
  const { functions, branches, arms = [], logic } = tree.grammar;
  const measured: MeasuredFunction[] = [];
  const frames: Frame[] = [];
  for (const node of findAround(tree, regions, ofKinds([...functions, ...branches, ...arms, logic]))) {
    const { start, end } = node.range();
    while ((frames.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= start.index) frames.pop();
    if (functions.includes(kindOf(node))) {
      const own = { ...spanOf(node), name: nameOf(node), text: tree.text.slice(start.index, end.index), complexity: 0 };
      measured.push(own);
      frames.push({ end: end.index, nesting: 0, measured: own });
    } else charge(tree, node, end.index, frames);
  }
  return measured;
}

function charge({ grammar }: Tree, node: SgNode, end: number, frames: Frame[]): void {
  const frame = frames.at(-1);
  if (!frame) return;
  const kind = kindOf(node);
  if (kind === grammar.logic) {
    if (startsLogicalRun(node)) frame.measured.complexity++;
  } else if (grammar.arms?.includes(kind) || continuesChain(node)) frame.measured.complexity++;
  else {
    frame.measured.complexity += 1 + frame.nesting;
    frames.push({ ...frame, end, nesting: frame.nesting + 1 });
  }
}

function startsLogicalRun(node: SgNode): boolean {
  const operator = fieldText(node, 'operator');
  return ['&&', '||', 'and', 'or'].includes(operator) && fieldText(node.parent(), 'operator') !== operator;
}

/** An `else if`, or a ternary in the last place of another. */
function continuesChain(node: SgNode): boolean {
  const before = kindOf(node.prev());
  return before === 'else' || (before === ':' && kindOf(node.parent()) === kindOf(node));
}

function nameOf(node: SgNode): string {
  const parent = node.parent();
  const isAssigned = ['=', ':', ':='].includes(kindOf(node.prev()));
  const assignee = isAssigned ? fieldText(parent, 'name') || fieldText(parent, 'left') || fieldText(parent, 'key') : '';
  const declared = /[\w:~]+(?=\s*\()/.exec(fieldText(node, 'declarator'))?.[0];
  return fieldText(node, 'name') || declared || assignee || ANONYMOUS;
}
