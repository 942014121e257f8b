import type { SgNode } from '@ast-grep/napi';
import { covers, type Definition, type Excerpt, type Mark, touches } from '../../review/facts/code/outline.js';
import { oneLine } from '../../review/text.js';
import type { Rule } from './grammar.js';
import { excerptOf, kindOf, lineOf, outermost, spanOf } from './nodes.js';
import { findAll, findAround, type Tree } from './parse.js';

const CONDITIONAL_SKIP = /^[^(]*(skip_?(if|unless)|Disabled(If|On|For)|cfg_attr)/i;

/** The tests and suites that are calls with a title, such as `it('adds', …)`. */
export function titledTests(tree: Tree): Definition[] {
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

export function assertionsIn(tree: Tree, functions: SgNode[], lines: ReadonlySet<number>): Excerpt[] {
  const assertions = outermost(findAround(tree, functions, tree.grammar.assertions));
  return assertions.filter((node) => touches(spanOf(node), lines)).map(excerptOf);
}

export function marksOf(tree: Tree, rule: Rule | undefined): Mark[] {
  return outermost(findAll(tree, rule)).map((node) => {
    const excerpt = excerptOf(node);
    const isInBranch = node.ancestors().some((outer) => tree.grammar.branches.includes(kindOf(outer)));
    return { ...excerpt, isConditional: isInBranch || CONDITIONAL_SKIP.test(excerpt.text) };
  });
}
