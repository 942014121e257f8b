import type { SgNode } from '@ast-grep/napi';
import { groupBy, sumOf } from '../../review/collections.js';
import type { UnparsedFile } from '../../review/facts/code/facts.js';
import { type Definition, type Outline, type Reader, touches, type Version } from '../../review/facts/code/outline.js';

import { isTest } from '../../review/paths.js';
import { measureFunctions } from './complexity.js';
import { declarationsOf, type Focus } from './definitions.js';
import { kindOf, lineOf, ofKinds, outermost, spanOf } from './nodes.js';
import { findAll, parse, type Tree } from './parse.js';
import { assertionsIn, marksOf, titledTests } from './tests.js';
import { usesOf } from './uses.js';
import { identifiersNamed } from './variables.js';

export const MAX_SOURCE_LENGTH = 1_000_000;
/** Macros and new syntax leave small errors in sound files. */
const MAX_BROKEN_SHARE = 0.2;
const MAX_IDENTIFIERS = 2_000;

/** One side of a changed file, as far as the change touches it. */
export async function readVersion(path: string, text: string, focus: Focus): Promise<Version | UnparsedFile> {
  if (text.length > MAX_SOURCE_LENGTH) return { path, reason: 'too-large' };
  const tree = await parse(path, text);
  const { errors, functions, imports } = survey(tree);
  if (sumOf(errors, unreadLength) > text.length * MAX_BROKEN_SHARE) return { path, reason: 'broken' };
  const definitions = [...declarationsOf(tree, focus).definitions, ...(isTest(path) ? titledTests(tree) : [])];
  const hasTests = isTest(path) || definitions.some(({ kind }) => kind === 'test');
  const touched = outermost(functions.filter((node) => touches(spanOf(node), focus.lines)));
  const errorLines = new Set(errors.map(lineOf));
  const measured = isTest(path) ? [] : measureFunctions(tree, touched);
  return {
    ...outlineOf(tree, definitions, imports),
    hasErrors: errors.length > 0,
    functions: measured.filter((each) => touches(each, focus.lines) && !touches(each, errorLines)),
    assertions: hasTests ? assertionsIn(tree, touched, focus.lines) : [],
    skips: hasTests ? marksOf(tree, tree.grammar.skips) : [],
    focuses: hasTests ? marksOf(tree, tree.grammar.focuses) : [],
  };
}

/** A file's uses of `names`, with the definitions that bear on them, or with all of its definitions. */
export async function readUses(
  path: string,
  text: string,
  names: readonly string[],
  isWhole: boolean,
): Promise<Reader> {
  const tree = await parse(path, text);
  const all = identifiersNamed(tree, names);
  const identifiers = all.slice(0, MAX_IDENTIFIERS);
  const focus = isWhole ? undefined : { names: new Set(names), lines: new Set(identifiers.map(lineOf)) };
  const { definitions, nameIds } = declarationsOf(tree, focus);
  const imports = findAll(tree, tree.grammar.imports.rule);
  return {
    ...outlineOf(tree, definitions, imports),
    uses: usesOf(tree, identifiers, nameIds),
    isCut: all.length > MAX_IDENTIFIERS,
  };
}

/** Three searches in one, since each pass over a tree costs a fifth of parsing it. */
function survey(tree: Tree): { errors: SgNode[]; functions: SgNode[]; imports: SgNode[] } {
  const { functions, imports } = tree.grammar;
  const found = groupBy(findAll(tree, { any: [ofKinds(['ERROR', ...functions]), imports.rule] }), (node) => {
    const kind = kindOf(node);
    if (kind === 'ERROR') return 'errors';
    return functions.includes(kind) ? 'functions' : 'imports';
  });
  return {
    errors: found.get('errors') ?? [],
    functions: found.get('functions') ?? [],
    imports: found.get('imports') ?? [],
  };
}

/** An error node may span a whole file and still hold its sound declarations. */
function unreadLength(error: SgNode): number {
  const sound = error.namedChildren().filter((child) => !child.isLeaf() || kindOf(child).endsWith('comment'));
  return error.text().length - sumOf(sound, (child) => child.text().length);
}

function outlineOf({ path, text, grammar, root }: Tree, definitions: Definition[], imports: SgNode[]): Outline {
  const clause = grammar.namespace ? root.find({ rule: grammar.namespace })?.text() : undefined;
  return {
    path,
    text,
    namespace: /(?:package|namespace)\s+([\w.\\]+)/.exec(clause ?? '')?.[1]?.replace(/[.\\]/g, '/'),
    definitions,
    imports: imports.flatMap((node) => grammar.imports.read(node, path)),
  };
}
