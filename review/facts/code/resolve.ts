import { dirname } from 'node:path/posix';
import { languageOf } from '../../paths.js';
import { importsFile, importsPackageOf, moduleName } from './modules.js';
import {
  covers,
  type Definition,
  type Import,
  isCallable,
  isContainer,
  isTestCode,
  type Outline,
  type Reader,
  type Receiver,
  type Use,
} from './outline.js';
import { type Scoping, scopingOf } from './scoping.js';
import { isPrototype } from './symbols.js';
import type { Target } from './targets.js';
import { isDistinctive, mentions, wordsOf } from './words.js';

/** Decides which uses of a name mean one symbol. In doubt it says no: a false reference misleads every reviewer. */
export class Resolver {
  private readonly scoping: Scoping;
  /** The other definitions of the name, in the files that were read. */
  private readonly rivals: (Definition & { file: Outline })[];
  /** The owner, and the types that inherit the member from it. */
  private readonly holders = new Set<string>();

  constructor(
    private readonly target: Target,
    files: readonly Outline[],
    private readonly isSearchComplete: boolean,
  ) {
    this.scoping = scopingOf(target.path);
    this.rivals = files.flatMap((file) =>
      file.definitions.filter((definition) => this.isRival(file, definition)).map((each) => ({ ...each, file })),
    );
    if (target.owner)
      this.addHolders(
        target.owner,
        files.flatMap(({ definitions }) => definitions.filter(isContainer)),
      );
  }

  /** True when the name still means something of the same owner, as with a partial class or a prototype. */
  get isDefinedElsewhere(): boolean {
    const { owner, visibility } = this.target;
    return this.rivals.some(
      (rival) =>
        rival.owner === owner &&
        visibility !== 'private' &&
        rival.visibility !== 'private' &&
        (this.sharesUnit(rival.file) ||
          (owner !== undefined &&
            languageOf(rival.file.path) === 'rust' &&
            !rival.file.definitions.some(({ name }) => name === owner))),
    );
  }

  /** True when its owner may inherit a member of the same name. */
  get mayBeInherited(): boolean {
    return this.target.ownerSupertypes.length > 0 && this.rivals.some(({ owner }) => owner && !this.holders.has(owner));
  }

  /** True when no other symbol, here or in a library, is likely to have its name. */
  private get isOnlyOne(): boolean {
    return (
      this.isSearchComplete && this.rivals.length === 0 && !this.target.overrides && isDistinctive(this.target.name)
    );
  }

  importsOf(file: Reader): Import[] {
    if (this.target.visibility === 'private') return [];
    // A default import names the symbol only by what it calls it.
    const hasDefaults = this.scoping.languages.includes('javascript');
    return file.imports.filter(
      ({ module, name, local }) =>
        (name ?? (hasDefaults && local)) === this.target.name && this.leadsToTarget(module, file),
    );
  }

  usesIn(file: Reader): Use[] {
    const { name, path, visibility, owner } = this.target;
    if (visibility === 'private' && file.path !== path) return [];
    if (this.isOutOfReach(this.target, file)) return [];
    if (owner && this.seesOtherOwner(file, owner)) return [];
    const importLines = new Set(file.imports.map(({ line }) => line));
    return file.uses.filter((use) => {
      if (use.name !== name || importLines.has(use.line) || !this.hasShapeOf(use)) return false;
      if (owner) return use.receiver ? this.isMemberOf(use.receiver, use, file) : this.isBareMember(use, file);
      return use.receiver ? this.isQualifiedBy(use.receiver, file) : this.isVisibleIn(file, use);
    });
  }

  private isRival(file: Outline, definition: Definition): boolean {
    const { name, owner, path, isGone, kind } = this.target;
    if (definition.name !== name || definition.kind === 'export' || isTestCode(definition)) return false;
    if (definition.kind === 'constructor' || this.isOutOfReach(definition, file)) return false;
    if (this.scoping.separateFields && owner && (definition.kind === 'field') !== (kind === 'field')) return false;
    const isItself =
      definition.owner === owner &&
      (file.path === path || (this.sharesUnit(file) && definition.visibility !== 'private'));
    const isMerePromise = !this.target.isPrototype && isPrototype(file.path, definition);
    return !isItself || (isGone && !isMerePromise);
  }

  /** Go keeps a lower-case name within its package. */
  private isOutOfReach({ visibility }: Pick<Definition, 'visibility'>, file: Outline): boolean {
    return visibility === 'internal' && this.scoping.unit === 'folder' && !this.sharesUnit(file);
  }

  private addHolders(type: string, types: Definition[]): void {
    if (this.holders.has(type)) return;
    this.holders.add(type);
    const heirs = types.filter(({ supertypes }) => supertypes.includes(type));
    for (const { name } of heirs) if (!this.rivals.some(({ owner }) => owner === name)) this.addHolders(name, types);
  }

  private hasShapeOf({ call, receiver, isType }: Use): boolean {
    const { kind, arities, owner } = this.target;
    if (isType && ['function', 'method', 'field'].includes(kind) && this.scoping.overloads) return false;
    if (call && this.scoping.overloads && arities.length > 0) {
      return arities.some(([fewest, most]) => fewest <= call.argumentCount && call.argumentCount <= most);
    }
    if (kind === 'constructor') return call !== undefined;
    if (!this.scoping.separateFields || !owner) return true;
    // A path such as `Cart::total` may name a method without calling it, or build a variant.
    return receiver?.isPath === true || (call !== undefined) === isCallable(this.target) || isContainer(this.target);
  }

  private sharesUnit(file: Outline): boolean {
    const { path, namespace } = this.target;
    const isShared = {
      file: file.path === path,
      folder: dirname(file.path) === dirname(path) && file.namespace === namespace,
      namespace: file.namespace === namespace,
      program: true,
    };
    return isShared[this.scoping.unit];
  }

  /** Whether a module that `file` imports provides the target, or the owner whose member is imported by name. */
  private leadsToTarget(module: string, file: Outline): boolean {
    const { path, namespace = '', owner } = this.target;
    if (owner)
      return (
        module.endsWith(`/${owner}`) &&
        this.scoping.unit !== 'folder' &&
        this.rivals.every((rival) => rival.owner !== owner)
      );
    if (this.scoping.unit === 'namespace') return module === namespace;
    if (this.importsHome(module, file)) return true;
    if (this.scoping.unit === 'folder') return false;
    const isUnrivalled = this.rivals.every((rival) => rival.owner !== undefined || rival.visibility === 'private');
    return isUnrivalled && this.target.isPassedOn && importsPackageOf(module, file.path, path);
  }

  private importsHome(module: string, file: Outline): boolean {
    const { path, namespace } = this.target;
    // The package at the root of a Go module is imported by the module's address.
    const isRootPackage = this.scoping.unit === 'folder' && dirname(path) === '.' && module.includes('.');
    return isRootPackage
      ? module.replace(/\/v\d+$/, '').endsWith(`/${namespace}`)
      : importsFile(module, file.path, path);
  }

  /** Whether a bare name in `file` means the top-level target. */
  private isVisibleIn(file: Reader, use: Use): boolean {
    const { name, path, namespace } = this.target;
    const enclosing = this.scoping.implicitSelf ? typesAround(file, use.line) : [];
    const isHidden = this.rivals.some((rival) =>
      rival.owner ? enclosing.includes(rival.owner) : rival.file.path === file.path,
    );
    if (isHidden) return false;
    const imported = file.imports.find(({ local }) => local === name);
    if (imported) return (imported.name ?? name) === name && this.leadsToTarget(imported.module, file);
    if (file.path === path) return true;
    if (this.scoping.unit === 'program')
      return this.rivals.every(
        ({ visibility, owner }) => visibility === 'private' || (owner && enclosing.length === 0),
      );
    if (this.sharesUnit(file)) return true;
    if (this.rivals.some((rival) => !rival.owner)) return false;
    // C# sees the namespaces around its own, and those that the project file brings in unseen.
    const isInnerNamespace =
      languageOf(path) === 'csharp' && (`${file.namespace}/`.startsWith(`${namespace}/`) || isDistinctive(name));
    const isGlobalFunction = languageOf(path) === 'php' && !namespace && !isContainer(this.target);
    return (
      isInnerNamespace ||
      isGlobalFunction ||
      file.imports.some((item) => item.name === '*' && this.leadsToTarget(item.module, file))
    );
  }

  /** Whether `receiver` is the module or namespace of the top-level target. */
  private isQualifiedBy(receiver: Receiver, file: Reader): boolean {
    const { path, namespace } = this.target;
    if (receiver.isValue) return false;
    if (this.scoping.unit === 'namespace')
      return receiver.name === namespace?.split('/').at(-1) && this.rivals.length === 0;
    if (this.scoping.unit === 'program') {
      return receiver.isPath && /^(?!std$)[a-z]/.test(receiver.name) && this.rivals.length === 0;
    }
    const imported = file.imports.find(({ local }) => local === receiver.name);
    if (imported) return this.leadsToTarget([imported.module, imported.name].filter(Boolean).join('/'), file);
    return receiver.isPath && receiver.name === moduleName(path) && this.rivals.every(({ owner }) => owner);
  }

  /** Whether the owner's name means some other type in `file`. */
  private seesOtherOwner(file: Reader, owner: string): boolean {
    const { path, namespace } = this.target;
    if (file.path === path || this.scoping.unit === 'program') return false;
    const isOutsider = !this.sharesUnit(file);
    if (this.scoping.unit === 'folder')
      return isOutsider && !this.isOnlyOne && !file.imports.some(({ module }) => this.importsHome(module, file));
    const imported = file.imports.find(({ local }) => local === owner);
    if (!imported) {
      const hasNamesakeNearby = this.rivals.some(
        (rival) => rival.owner === owner && file.namespace && rival.file.namespace === file.namespace,
      );
      return isOutsider && (hasNamesakeNearby || file.definitions.some((each) => each.name === owner && !each.owner));
    }
    if (this.scoping.unit === 'namespace') return !`${imported.module}/`.startsWith(`${namespace}/`);
    return !importsFile(imported.module, file.path, path) && !importsPackageOf(imported.module, file.path, path);
  }

  private isBareMember(use: Use, file: Reader): boolean {
    const { name, owner } = this.target;
    const imported = file.imports.find(({ local }) => local === name);
    if (imported) return this.leadsToTarget(imported.module, file);
    const fallsToTopLevel = this.target.isGone && this.rivals.some((rival) => !rival.owner);
    if (this.scoping.implicitSelf && !fallsToTopLevel && this.isWithinHolder(file, use.line)) return true;
    if (this.rivals.length > 0) return false;
    const isEnumerator =
      languageOf(file.path) !== 'ruby' &&
      this.scoping.unit === 'program' &&
      /^(k?[A-Z])/.test(name) &&
      !isCallable(this.target);
    return (
      (isEnumerator && isDistinctive(name)) ||
      file.imports.some((item) => item.name === '*' && item.module.endsWith(`/${owner}`))
    );
  }

  private isWithinHolder(file: Reader, line: number): boolean {
    const innermostFirst = typesAround(file, line).reverse();
    const decider = innermostFirst.find(
      (type) => this.holders.has(type) || this.rivals.some(({ owner }) => owner === type),
    );
    return decider !== undefined && this.holders.has(decider);
  }

  private isMemberOf(receiver: Receiver, use: Use, file: Reader): boolean {
    const { supertypes, ownerSupertypes, isGone } = this.target;
    if (receiver.name === 'self') return this.holders.has(typesAround(file, use.line).at(-1) ?? '');
    if (this.holders.has(receiver.name) && (!receiver.type || !isContainerName(receiver.name))) return true;
    // An extension method may extend a type parameter, or a type far above the receiver's.
    if (supertypes.length > 0 && isCallable(this.target) && this.isOnlyOne) return true;
    if (receiver.type) {
      const isThroughInterface = !isGone && ownerSupertypes.includes(receiver.type);
      return this.holders.has(receiver.type) || supertypes.includes(receiver.type) || isThroughInterface;
    }
    const isTypeOrModule =
      receiver.isPath ||
      (!receiver.isValue &&
        (isContainerName(receiver.name) || file.imports.some(({ local }) => local === receiver.name)));
    return !isTypeOrModule && this.isLikelyMemberOf(receiver, file);
  }

  /** The receiver's type is not stated, so only its name and the member's can tell. */
  private isLikelyMemberOf(receiver: Receiver, file: Reader): boolean {
    const { name, owner = '', path, kind, isGone, ownerSupertypes } = this.target;
    const knowsOwner = file.path === path || mentions(file.text, owner);
    const isNamedAfter = (type = ''): boolean =>
      receiver.name !== '' && wordsOf(type).at(-1) === wordsOf(receiver.name).at(-1);
    const mayBeSupertype = isGone && ownerSupertypes.length > 0;
    if (knowsOwner && isNamedAfter(owner) && !mayBeSupertype)
      return !this.rivals.some((rival) => isNamedAfter(rival.owner));
    if (kind === 'field' && receiver.name === '') return false;

    return this.isOnlyOne && (knowsOwner || isNamedAfter(owner) || wordsOf(name).length > 2);
  }
}

function isContainerName(name: string): boolean {
  return /^[A-Z]/.test(name);
}

/** JavaScript's older classes are functions with a capital letter. */
function declaresType(definition: Definition): boolean {
  return isContainer(definition) || (definition.kind === 'function' && isContainerName(definition.name));
}

/** The types whose code holds a line, from the outermost in. */
function typesAround(file: Outline, line: number): string[] {
  return file.definitions
    .filter((definition) => covers(definition, line))
    .flatMap((definition) => [definition.owner ?? [], declaresType(definition) ? definition.name : []].flat());
}
