import { dirname } from 'node:path/posix';
import { languageOf } from '../../../paths.js';
import { importsFile } from '../modules.js';
import { covers, type Definition, isContainer, isTestCode, type Outline } from '../outline.js';
import { type Scoping, scopingOf } from '../scoping.js';
import { isPrototype } from '../symbols.js';
import type { Target } from '../targets.js';
import { isDistinctive } from '../words.js';

/** One symbol, and what the files that were read say about its name. */
export class Lookup {
  readonly scoping: Scoping;
  /** The other definitions of the name. */
  readonly rivals: (Definition & { file: Outline })[];
  /** The owner, and the types that inherit the member from it. */
  readonly holders = new Set<string>();
  /** True when no other symbol, here or in a library, is likely to have the name. */
  readonly isOnlyOne: boolean;

  constructor(
    readonly target: Target,
    files: readonly Outline[],
    isSearchCut: boolean,
  ) {
    this.scoping = scopingOf(target.path);
    this.rivals = files.flatMap((file) =>
      file.definitions.filter((definition) => this.isRival(file, definition)).map((each) => ({ ...each, file })),
    );
    this.isOnlyOne = !isSearchCut && this.rivals.length === 0 && !target.overrides && isDistinctive(target.name);
    const types = files.flatMap(({ definitions }) => definitions.filter(isContainer));
    if (target.owner) this.addHolders(target.owner, types);
  }

  /** True when another file declares the same symbol, as with a partial class or a function for each platform. */
  get isDefinedElsewhere(): boolean {
    const { owner, visibility, path } = this.target;
    // Any file of a Rust crate may add to a type that it does not declare.
    const extendsOwner = ({ definitions }: Outline): boolean =>
      owner !== undefined && languageOf(path) === 'rust' && !definitions.some(({ name }) => name === owner);
    const twins = this.rivals.filter((rival) => rival.owner === owner && rival.visibility !== 'private');
    return visibility !== 'private' && twins.some(({ file }) => this.sharesUnit(file) || extendsOwner(file));
  }

  /** True when its owner may inherit a member of the same name. */
  get mayBeInherited(): boolean {
    return this.target.ownerSupertypes.length > 0 && this.rivals.some(({ owner }) => owner && !this.holders.has(owner));
  }

  hasRivalIn(owner: string | undefined): boolean {
    return this.rivals.some((rival) => rival.owner === owner);
  }

  /** Whether `file` needs no import to see the top-level names of the target's file. */
  sharesUnit(file: Outline): boolean {
    const { path, namespace } = this.target;
    const isShared = {
      file: file.path === path,
      folder: dirname(file.path) === dirname(path) && file.namespace === namespace,
      namespace: file.namespace === namespace,
      program: true,
    };
    return isShared[this.scoping.unit];
  }

  /** Go keeps a lower-case name within its package. */
  isOutOfReach({ visibility }: Pick<Definition, 'visibility'>, file: Outline): boolean {
    return visibility === 'internal' && this.scoping.unit === 'folder' && !this.sharesUnit(file);
  }

  /** Whether `module`, as `file` imports it, is the target's own. */
  isHome(module: string, file: Outline): boolean {
    const { path, namespace = '' } = this.target;
    if (this.scoping.unit === 'namespace') return module === namespace;
    // The package at the root of a Go module is imported by the module's address.
    const isRootPackage = this.scoping.unit === 'folder' && dirname(path) === '.' && module.includes('.');
    return isRootPackage
      ? module.replace(/\/v\d+$/, '').endsWith(`/${namespace}`)
      : importsFile(module, file.path, path);
  }

  private isRival(file: Outline, definition: Definition): boolean {
    const { name, owner, path, isGone, kind } = this.target;
    if (definition.name !== name || definition.kind === 'export' || isTestCode(definition)) return false;
    if (definition.kind === 'constructor' || this.isOutOfReach(definition, file)) return false;
    if (this.scoping.separateFields && owner && (definition.kind === 'field') !== (kind === 'field')) return false;
    const isAtHome = file.path === path || (this.sharesUnit(file) && definition.visibility !== 'private');
    if (definition.owner !== owner || !isAtHome) return true;
    return isGone && (this.target.isPrototype || !isPrototype(file.path, definition));
  }

  private addHolders(type: string, types: Definition[]): void {
    if (this.holders.has(type)) return;
    this.holders.add(type);
    const heirs = types.filter(({ supertypes }) => supertypes.includes(type));
    for (const { name } of heirs) if (!this.hasRivalIn(name)) this.addHolders(name, types);
  }
}

export function isCapitalized(name: string): boolean {
  return /^[A-Z]/.test(name);
}

/** The types whose code holds a line, from the outermost in. JavaScript's older classes are capitalized functions. */
export function typesAround(file: Outline, line: number): string[] {
  const isType = (each: Definition): boolean =>
    isContainer(each) || (each.kind === 'function' && isCapitalized(each.name));
  return file.definitions
    .filter((definition) => covers(definition, line))
    .flatMap((definition) => [definition.owner ?? [], isType(definition) ? definition.name : []].flat());
}
