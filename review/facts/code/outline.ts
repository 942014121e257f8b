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
  | 'export'
  | 'test'
  | 'suite';

/** An internal symbol is no part of the public interface, yet other files can reach it. */
export type Visibility = 'public' | 'internal' | 'private';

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
  /** The classes, interfaces and mixins that a class builds on, or the type that an extension method extends. */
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
  text: string;
  /** Its declared package or namespace, with slashes. */
  namespace?: string;
  definitions: Definition[];
  imports: Import[];
}

export interface Excerpt extends Span {
  text: string;
}

/** What skips or focuses a test. */
export interface Mark extends Excerpt {
  isConditional: boolean;
}

export const ANONYMOUS = 'an anonymous function';

export interface MeasuredFunction extends Excerpt {
  name: string;
  complexity: number;
}

/** One side of a changed file, with the details of the parts that the change touches. */
export interface Version extends Outline {
  /** True when the parser could not read some small part. */
  hasErrors: boolean;
  functions: MeasuredFunction[];
  assertions: Excerpt[];
  skips: Mark[];
  focuses: Mark[];
}

/** What stands before the dot or arrow. */
export interface Receiver {
  /** Its last word, or nothing for an expression. `self` is the enclosing object, however the language spells it. */
  name: string;
  /** True unless it may be a type, module or namespace. */
  isValue: boolean;
  /** True before `::`, where it can only be one of those. */
  isPath: boolean;
  /** Its type, when the file states it. */
  type?: string;
}

/** A name in code that is no declaration and no local variable. */
export interface Use {
  name: string;
  line: number;
  receiver?: Receiver;
  /** True where only a type can stand. */
  isType: boolean;
  /** Present when it is called. */
  call?: Span & { argumentCount: number };
}

/** A file of the head, with its uses of the names that were asked for. */
export interface Reader extends Outline {
  uses: Use[];
  /** True when it holds more uses than were read. */
  isCut: boolean;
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

/** The import that gives a file the name `local`. */
export function importOf(file: Outline, local: string): Import | undefined {
  return file.imports.find((item) => item.local === local);
}

export function covers(span: Span, line: number): boolean {
  return span.line <= line && line <= span.endLine;
}

export function touches(span: Span, lines: ReadonlySet<number>): boolean {
  for (let line = span.line; line <= span.endLine; line++) if (lines.has(line)) return true;
  return false;
}
