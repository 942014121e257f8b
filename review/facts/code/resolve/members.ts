import { importsFile, importsPackageOf } from '../modules.js';
import { covers, importOf, isCallable, type Outline, type Receiver, type Use } from '../outline.js';
import { isDistinctive, mentions, wordsOf } from '../words.js';
import { isCapitalized, type Lookup, typesAround } from './lookup.js';

export function meansMember(lookup: Lookup, file: Outline, { receiver, line }: Use): boolean {
  if (!receiver) return isInScope(lookup, file, line);
  if (receiver.name === 'self') return lookup.holders.has(typesAround(file, line).at(-1) ?? '');
  return isHeldBy(lookup, file, receiver, line);
}

/** Whether an imported module is the member's owner, as in Java's `import static`. */
export function providesMember(lookup: Lookup, module: string): boolean {
  const { owner } = lookup.target;
  return module.endsWith(`/${owner}`) && lookup.scoping.unit !== 'folder' && !lookup.hasRivalIn(owner);
}

/** Whether the owner's name means some other type in `file`. */
export function seesOtherOwner(lookup: Lookup, file: Outline, owner: string): boolean {
  const { path, namespace } = lookup.target;
  const { unit } = lookup.scoping;
  if (file.path === path || unit === 'program') return false;
  const module = unit === 'folder' ? undefined : importOf(file, owner)?.module;
  if (module === undefined) return !lookup.sharesUnit(file) && isStranger(lookup, file, owner);
  if (unit === 'namespace') return !`${module}/`.startsWith(`${namespace}/`);
  return !importsFile(module, file.path, path) && !importsPackageOf(module, file.path, path);
}

/** A file outside the owner's unit that has a type of that name closer by, or no way to the owner. */
function isStranger(lookup: Lookup, file: Outline, owner: string): boolean {
  if (lookup.scoping.unit === 'folder')
    return !lookup.isOnlyOne && !file.imports.some(({ module }) => lookup.isHome(module, file));
  const hasNeighbour = lookup.rivals.some(
    (rival) => rival.owner === owner && file.namespace && rival.file.namespace === file.namespace,
  );
  return hasNeighbour || file.definitions.some((each) => each.name === owner && !each.owner);
}

function isInScope(lookup: Lookup, file: Outline, line: number): boolean {
  const { target, scoping, rivals } = lookup;
  const imported = importOf(file, target.name);
  if (imported) return providesMember(lookup, imported.module);
  const fallsToTopLevel = target.isGone && lookup.hasRivalIn(undefined);
  if (scoping.implicitSelf && !fallsToTopLevel && isWithinHolder(lookup, file, line)) return true;
  if (rivals.length > 0) return false;
  const isEnumerator = scoping.languages.includes('c') && /^k?[A-Z]/.test(target.name) && !isCallable(target);
  if (isEnumerator) return isDistinctive(target.name);
  return file.imports.some(({ name, module }) => name === '*' && providesMember(lookup, module));
}

function isWithinHolder(lookup: Lookup, file: Outline, line: number): boolean {
  const innermost = typesAround(file, line).findLast((type) => lookup.holders.has(type) || lookup.hasRivalIn(type));
  return innermost !== undefined && lookup.holders.has(innermost);
}

function isHeldBy(lookup: Lookup, file: Outline, receiver: Receiver, line: number): boolean {
  const { holders, target } = lookup;
  const { name, type, isPath, isValue } = receiver;
  if (holders.has(name) && !(type && isCapitalized(name))) return true;
  // An extension method may extend a type parameter, or a type far above the receiver's.
  if (target.supertypes.length > 0 && isCallable(target) && lookup.isOnlyOne) return true;
  if (type) {
    const isThroughInterface = !target.isGone && target.ownerSupertypes.includes(type);
    return holders.has(type) || target.supertypes.includes(type) || isThroughInterface;
  }
  const isTypeOrModule = isPath || (!isValue && (isCapitalized(name) || importOf(file, name) !== undefined));
  // A member that calls its own name on something else is most often passing the call on to what it wraps.
  const isDelegation = file.definitions.some((own) => own.name === target.name && covers(own, line));
  return !isTypeOrModule && !isDelegation && isLikelyHeldBy(lookup, file, name);
}

/** The receiver's type is not stated, so only its name and the member's can tell. */
function isLikelyHeldBy({ target, rivals, isOnlyOne }: Lookup, file: Outline, receiver: string): boolean {
  const { name, owner = '', path, kind, isGone, ownerSupertypes } = target;
  const knowsOwner = file.path === path || mentions(file.text, owner);
  const isNamedAfter = (type = ''): boolean => receiver !== '' && wordsOf(type).at(-1) === wordsOf(receiver).at(-1);
  const mayBeSupertype = isGone && ownerSupertypes.length > 0;
  if (knowsOwner && isNamedAfter(owner) && !mayBeSupertype) return !rivals.some((rival) => isNamedAfter(rival.owner));
  if (kind === 'field' && receiver === '') return false;
  return isOnlyOne && (knowsOwner || isNamedAfter(owner) || wordsOf(name).length > 2);
}
