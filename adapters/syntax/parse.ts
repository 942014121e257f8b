import { createRequire } from 'node:module';
import type { SgNode } from '@ast-grep/napi';
import { type Language, languageOf } from '../../review/paths.js';
import type { Grammar, Rule } from './grammar.js';
import { c } from './languages/c.js';
import { csharp } from './languages/csharp.js';
import { go } from './languages/go.js';
import { java } from './languages/java.js';
import { javascript } from './languages/javascript.js';
import { php } from './languages/php.js';
import { python } from './languages/python.js';
import { ruby } from './languages/ruby.js';
import { rust } from './languages/rust.js';

type AstGrep = typeof import('@ast-grep/napi');

export interface Tree {
  path: string;
  text: string;
  root: SgNode;
  grammar: Grammar;
}

const GRAMMARS: Record<Language, Grammar> = {
  typescript: javascript,
  javascript,
  python,
  go,
  java,
  csharp,
  php,
  ruby,
  rust,
  c,
  cpp: c,
};
const PACKAGED_PARSERS = ['cpp', 'csharp', 'go', 'java', 'php', 'python', 'ruby', 'rust'];

const MAX_REGIONS = 10;

const require = createRequire(import.meta.url);
let areParsersRegistered = false;

export async function parse(path: string, text: string): Promise<Tree> {
  const language = languageOf(path);
  if (!language) throw new Error(`${path} is in no language that has a grammar.`);
  const astGrep: AstGrep = require('@ast-grep/napi');
  const grammar = GRAMMARS[language];
  const parser = parserFor(language, path);
  if (PACKAGED_PARSERS.includes(parser)) registerParsers(astGrep);
  const parsed = await astGrep.parseAsync(parser, grammar.prepare?.(text) ?? text);
  return { path, text, root: parsed.root(), grammar };
}

export function findAll(tree: Tree, rule: Rule | undefined): SgNode[] {
  return rule ? tree.root.findAll({ rule }) : [];
}

/** Finds at least what lies within `regions`. A search is costly to start, so many regions share one of the whole tree. */
export function findAround(tree: Tree, regions: SgNode[], rule: Rule): SgNode[] {
  return (regions.length > MAX_REGIONS ? [tree.root] : regions).flatMap((region) => region.findAll({ rule }));
}

/** One table serves each family, so each is read by the parser of its largest dialect. */
function parserFor(language: Language, path: string): string {
  if (language === 'javascript' || /\.tsx$/i.test(path)) return 'Tsx';
  if (language === 'typescript') return 'TypeScript';
  return language === 'c' ? 'cpp' : language;
}

/** A process may register only once, so all are mapped together. The system pages in only those that are used. */
function registerParsers(astGrep: AstGrep): void {
  if (areParsersRegistered) return;
  const parsers = PACKAGED_PARSERS.map((name) => [name, require(`@ast-grep/lang-${name}`)]);
  astGrep.registerDynamicLanguage(Object.fromEntries(parsers));
  areParsersRegistered = true;
}
