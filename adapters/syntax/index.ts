import type { SgNode } from '@ast-grep/napi';
import { sumOf } from '../../review/collections.js';
import type { UnparsedFile } from '../../review/facts/code/facts.js';
import { type Excerpt, type Outline, type Reader, touches, type Version } from '../../review/facts/code/outline.js';
import { tokensOf } from '../../review/facts/code/words.js';
import { measureFunctions } from './complexity.js';
import { type Declarations, declarationsOf } from './definitions.js';
import type { Rule } from './grammar.js';
import { excerptOf } from './nodes.js';
import { findAll, parse, type Tree } from './parse.js';
import { usesOf } from './uses.js';

export const MAX_SOURCE_LENGTH = 1_000_000;
/** Macros and new syntax leave small errors in sound files. */
const MAX_BROKEN_SHARE = 0.2;

/** One side of a changed file. Details are kept only for what touches `lines`. */
export async function readVersion(
  path: string,
  text: string,
  lines: ReadonlySet<number>,
): Promise<Version | UnparsedFile> {
  if (text.length > MAX_SOURCE_LENGTH) return { path, reason: 'too-large' };
  const tree = await parse(path, text);
  const errors = outermost(findAll(tree, { kind: 'ERROR' }));
  if (sumOf(errors, (node) => node.text().length) > text.length * MAX_BROKEN_SHARE) return { path, reason: 'broken' };
  const outline = outlineOf(tree, declarationsOf(tree));
  const hasTests = outline.definitions.some(({ kind }) => kind === 'test');
  const inTests = (rule: Rule | undefined): Excerpt[] =>
    hasTests ? outermost(findAll(tree, rule)).map(excerptOf) : [];
  return {
    ...outline,
    unreadNames: new Set(errors.flatMap((node) => tokensOf(node.text()))),
    functions: measureFunctions(tree).filter((measured) => touches(measured, lines)),
    assertions: inTests(tree.grammar.assertions).filter((assertion) => touches(assertion, lines)),
    skips: inTests(tree.grammar.skips),
    focuses: inTests(tree.grammar.focuses),
  };
}

export async function readUses(path: string, text: string, names: readonly string[]): Promise<Reader> {
  const tree = await parse(path, text);
  const declarations = declarationsOf(tree);
  return { ...outlineOf(tree, declarations), text, uses: usesOf(tree, names, declarations.nameIds) };
}

function outlineOf(tree: Tree, { definitions }: Declarations): Outline {
  const { path, grammar, root } = tree;
  const clause = grammar.namespace ? root.find({ rule: grammar.namespace })?.text() : undefined;
  return {
    path,
    namespace: /(?:package|namespace)\s+([\w.\\]+)/.exec(clause ?? '')?.[1]?.replace(/[.\\]/g, '/'),
    definitions,
    imports: findAll(tree, grammar.imports.rule).flatMap((node) => grammar.imports.read(node, path)),
  };
}

function outermost(nodes: SgNode[]): SgNode[] {
  let reached = 0;
  return nodes.filter((node) => {
    const { start, end } = node.range();
    if (start.index < reached) return false;
    reached = end.index;
    return true;
  });
}
