import type { SgNode } from '@ast-grep/napi';
import { sumOf } from '../../review/collections.js';
import type { UnparsedFile } from '../../review/facts/code/facts.js';
import { type Mark, type Outline, type Reader, touches, type Version } from '../../review/facts/code/outline.js';
import { tokensOf } from '../../review/facts/code/words.js';
import { isTest } from '../../review/paths.js';
import { measureFunctions } from './complexity.js';
import { type Declarations, declarationsOf, type Focus } from './definitions.js';
import type { Rule } from './grammar.js';
import { excerptOf, kindOf, lineOf, outermost, spanOf } from './nodes.js';
import { findAll, parse, type Tree } from './parse.js';
import { usesOf } from './uses.js';
import { identifiersNamed } from './variables.js';

export const MAX_SOURCE_LENGTH = 1_000_000;
/** Macros and new syntax leave small errors in sound files. */
const MAX_BROKEN_SHARE = 0.2;
const CONDITIONAL_SKIP = /^[^(]*(skip_?(if|unless)|Disabled(If|On|For)|cfg_attr)/i;

/** One side of a changed file, as far as the change touches it. */
export async function readVersion(path: string, text: string, focus: Focus): Promise<Version | UnparsedFile> {
  if (text.length > MAX_SOURCE_LENGTH) return { path, reason: 'too-large' };
  const tree = await parse(path, text);
  const errors = outermost(findAll(tree, { kind: 'ERROR' }));
  if (sumOf(errors, (node) => node.text().length) > text.length * MAX_BROKEN_SHARE) return { path, reason: 'broken' };
  const outline = outlineOf(tree, declarationsOf(tree, focus));
  const hasTests = isTest(path) || outline.definitions.some(({ kind }) => kind === 'test');
  const inTests = (rule: Rule | undefined): SgNode[] => (hasTests ? outermost(findAll(tree, rule)) : []);
  return {
    ...outline,
    unreadNames: new Set(errors.flatMap((node) => tokensOf(node.text()))),
    functions: isTest(path) ? [] : measureFunctions(tree, focus.lines),
    assertions: inTests(tree.grammar.assertions)
      .filter((node) => touches(spanOf(node), focus.lines))
      .map(excerptOf),
    skips: inTests(tree.grammar.skips).map((node) => markOf(tree, node)),
    focuses: inTests(tree.grammar.focuses).map((node) => markOf(tree, node)),
  };
}

/** A file's uses of `names`, and the definitions that bear on them, or all of its definitions. */
export async function readUses(
  path: string,
  text: string,
  names: readonly string[],
  isWhole: boolean,
): Promise<Reader> {
  const tree = await parse(path, text);
  const identifiers = identifiersNamed(tree, names);
  const focus = isWhole ? undefined : { names: new Set(names), lines: new Set(identifiers.map(lineOf)) };
  const declarations = declarationsOf(tree, focus);
  return { ...outlineOf(tree, declarations), uses: usesOf(tree, identifiers, declarations.nameIds) };
}

function outlineOf(tree: Tree, { definitions }: Declarations): Outline {
  const { path, text, grammar, root } = tree;
  const clause = grammar.namespace ? root.find({ rule: grammar.namespace })?.text() : undefined;
  return {
    path,
    text,
    namespace: /(?:package|namespace)\s+([\w.\\]+)/.exec(clause ?? '')?.[1]?.replace(/[.\\]/g, '/'),
    definitions,
    imports: findAll(tree, grammar.imports.rule).flatMap((node) => grammar.imports.read(node, path)),
  };
}

function markOf({ grammar }: Tree, node: SgNode): Mark {
  const excerpt = excerptOf(node);
  const isInBranch = node.ancestors().some((outer) => grammar.branches.includes(kindOf(outer)));
  return { ...excerpt, isConditional: isInBranch || CONDITIONAL_SKIP.test(excerpt.text) };
}
