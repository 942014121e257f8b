import { extensionsOf, type Language, languageOf } from '../../paths.js';

/** How a language finds the symbol that a name means. */
export interface Scoping {
  /** The languages whose files can use each other's symbols. */
  languages: Language[];
  /** What shares top-level names without an import. */
  unit: 'file' | 'folder' | 'namespace' | 'program';
  /** A bare name may mean a member of the enclosing type. */
  implicitSelf?: boolean;
  /** Functions of one name differ by their parameters. */
  overloads?: boolean;
  /** Only a call tells a method from a field of the same name. */
  separateFields?: boolean;
  /** What a module imports, others can import from it. */
  passesImportsOn?: boolean;
}

const SCOPINGS: Scoping[] = [
  { languages: ['typescript', 'javascript'], unit: 'file' },
  { languages: ['python'], unit: 'file', passesImportsOn: true },
  { languages: ['rust'], unit: 'file', passesImportsOn: true, separateFields: true },
  { languages: ['go'], unit: 'folder' },
  { languages: ['java'], unit: 'namespace', implicitSelf: true, overloads: true, separateFields: true },
  { languages: ['csharp'], unit: 'namespace', implicitSelf: true, overloads: true, separateFields: true },
  { languages: ['php'], unit: 'namespace', separateFields: true },
  { languages: ['ruby'], unit: 'program', implicitSelf: true },
  { languages: ['c', 'cpp'], unit: 'program', implicitSelf: true, overloads: true },
];
const BY_LANGUAGE = new Map<Language | undefined, Scoping>(
  SCOPINGS.flatMap((scoping) => scoping.languages.map((language) => [language, scoping])),
);
const NOT_CODE: Scoping = { languages: [], unit: 'file' };

export function scopingOf(path: string): Scoping {
  return BY_LANGUAGE.get(languageOf(path)) ?? NOT_CODE;
}

export function shareLanguage(a: string, b: string): boolean {
  return scopingOf(a) === scopingOf(b);
}

export function kindredExtensions(path: string): string[] {
  return scopingOf(path).languages.flatMap(extensionsOf);
}
