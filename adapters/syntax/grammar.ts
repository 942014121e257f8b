import type { NapiConfig, SgNode } from '@ast-grep/napi';
import type { Import, SymbolKind, Visibility } from '../../review/facts/code/outline.js';

export type Rule = NapiConfig['rule'];

/** The branches that most grammars of the C family call by the same names. */
export const C_BRANCHES = ['if_statement', 'for_statement', 'while_statement', 'do_statement', 'catch_clause'];

/** What one node declares. */
export interface Declared {
  kind: SymbolKind;
  nameNode: SgNode | null | undefined;
  /** When it is not the text of `nameNode`. */
  name?: string;
  /** When it is not the enclosing type. */
  owner?: string;
  /** The node that holds its parameters and body, when that is not the declaring one. */
  callable?: SgNode | null;
  /** The node that spans it, when that is not the declaring one. */
  extent?: SgNode;
  visibility?: Visibility;
  supertypes?: string[];
}

/** A declaration as the table's predicates see it. */
export interface Header {
  name: string;
  kind: SymbolKind;
  path: string;
  /** Everything before the name: annotations, modifiers and keywords. */
  lead: string;
  text: string;
  node: SgNode;
  /** The node of the enclosing type. */
  parent?: SgNode;
}

/** All that the engine knows of one language. Bare strings are tree-sitter's node kinds. */
export interface Grammar {
  /** Rewrites what would mislead the parser, leaving every offset as it was. */
  prepare?: (text: string) => string;

  /** A kind alone stands for a node whose `name` field names it. */
  definitions: Record<string, SymbolKind | ((node: SgNode) => Declared[])>;
  /** Blocks that add members to a type declared elsewhere, and that type's name. */
  extensions?: Record<string, (node: SgNode) => string | undefined>;
  /** Siblings that belong to the declaration after them. */
  annotations?: string[];
  /** Children of a class that list what it builds on. */
  heritage?: string[];
  constructorName?: string;
  /** The visibility that a node gives to the members after or inside it. */
  section?: (node: SgNode) => Visibility | undefined;
  visibility: (header: Header) => Visibility | undefined;
  overrides?: (header: Header) => boolean;

  namespace?: Rule;
  imports: { rule: Rule; read: (node: SgNode, path: string) => Import[] };

  identifiers: string[];
  /** Nodes that bind a variable, each with the field that holds it; `*` is any child. */
  bindings: Record<string, string>;
  /** What may stand between a binding and its variable. */
  patterns: string[];
  /** Nodes with a field whose word only labels a value. */
  labels?: Record<string, string>;
  /** For the key in a literal such as `Cart{Total: 1}`: the literal's type, or an empty text when it is left out. */
  literalType?: (identifier: SgNode) => string | undefined;

  functions: string[];
  /** Conditions, loops, switches and handlers: each costs more the deeper it is nested. */
  branches: string[];
  /** Further arms of a condition, where they have a kind of their own. */
  arms?: string[];
  /** The kind of `a && b`. */
  logic: string;

  isTest?: (header: Header) => boolean;
  /** Tests and suites that are calls with a title. */
  titledTests?: { rule: Rule; suite: RegExp };
  assertions: Rule;
  skips: Rule;
  focuses?: Rule;
}
