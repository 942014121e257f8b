export type SymbolKind =
  | 'class'
  | 'module'
  | 'type'
  | 'function'
  | 'method'
  | 'constructor'
  | 'field'
  | 'variable'
  | 'macro'
  | 'test'
  | 'suite';

/** Who may use a symbol: everyone, the files of its folder, or its own file. */
export type Visibility = 'public' | 'package' | 'private';

export interface Span {
  line: number;
  endLine: number;
}

export interface Signature {
  text: string;
  /** What a caller depends on, without layout: parameters, result, `async` and `static`. */
  contract: string;
  /** The fewest and the most arguments that it takes. */
  arity: [number, number];
}

/** Its span includes annotations and decorators. */
export interface Definition extends Span {
  name: string;
  kind: SymbolKind;
  /** The type, or for a test the suites, that it belongs to. */
  owner?: string;
  /** The line of its name. */
  nameLine: number;
  visibility: Visibility;
  /** The classes, interfaces and mixins that a class builds on. */
  supertypes: string[];
  /** True when it stands in for an inherited member, which takes over if it goes. */
  overrides: boolean;
  signature?: Signature;
  text: string;
}

export interface Import {
  /** Slashes part its segments in every language. A leading `.` or `..` makes it relative. */
  module: string;
  /** What it takes from the module: a symbol, `*` for all of them, or nothing for the module itself. */
  name?: string;
  /** What the file calls it. */
  local?: string;
  line: number;
}

/** What a file declares. */
export interface Outline {
  path: string;
  /** Its declared package or namespace, with slashes. */
  namespace?: string;
  definitions: Definition[];
  imports: Import[];
}

export interface Excerpt extends Span {
  text: string;
}

export interface MeasuredFunction extends Excerpt {
  name: string;
  complexity: number;
}

/** One side of a changed file, with the details of the parts that the change touches. */
export interface Version extends Outline {
  hasErrors: boolean;
  functions: MeasuredFunction[];
  assertions: Excerpt[];
  skips: Excerpt[];
  focuses: Excerpt[];
}

/** A name in code that is no declaration and no local variable. */
export interface Use {
  name: string;
  line: number;
  /** What stands before the dot or arrow. `self` is the enclosing object, however the language spells it. */
  receiver?: { name: string; type?: string; isVariable: boolean };
  /** The type in whose body it stands. */
  within?: string;
  /** Present when it is called. */
  call?: Span & { argumentCount: number };
}

/** A file of the head, with its uses of the names that were asked for. */
export interface Reader extends Outline {
  uses: Use[];
  text: string;
}

export function isCallable({ kind }: { kind: SymbolKind }): boolean {
  return kind === 'function' || kind === 'method' || kind === 'constructor';
}

export function isContainer({ kind }: { kind: SymbolKind }): boolean {
  return kind === 'class' || kind === 'module' || kind === 'type';
}

export function isTestCode({ kind }: { kind: SymbolKind }): boolean {
  return kind === 'test' || kind === 'suite';
}

export function qualifiedName({ name, owner }: { name: string; owner?: string }): string {
  return owner === undefined || owner === name ? name : `${owner}.${name}`;
}

export function covers(span: Span, line: number): boolean {
  return span.line <= line && line <= span.endLine;
}

export function touches(span: Span, lines: ReadonlySet<number>): boolean {
  for (let line = span.line; line <= span.endLine; line++) if (lines.has(line)) return true;
  return false;
}
