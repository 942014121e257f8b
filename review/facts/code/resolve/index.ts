import { type Import, isCallable, isContainer, type Reader, type Use } from '../outline.js';
import type { Lookup } from './lookup.js';
import { meansMember, providesMember, seesOtherOwner } from './members.js';
import { meansTopLevel, providesTopLevel } from './top-level.js';

export { Lookup } from './lookup.js';

/** The uses in `file` that mean the target. In doubt they do not: a false reference misleads every reviewer. */
export function usesIn(lookup: Lookup, file: Reader): Use[] {
  const { name, path, visibility, owner } = lookup.target;
  if ((visibility === 'private' && file.path !== path) || lookup.isOutOfReach(lookup.target, file)) return [];
  if (owner && seesOtherOwner(lookup, file, owner)) return [];
  const importLines = new Set(file.imports.map(({ line }) => line));
  const meansTarget = owner ? meansMember : meansTopLevel;
  return file.uses.filter(
    (use) => use.name === name && !importLines.has(use.line) && fits(lookup, use) && meansTarget(lookup, file, use),
  );
}

export function importsIn(lookup: Lookup, file: Reader): Import[] {
  const { target, scoping } = lookup;
  if (target.visibility === 'private') return [];
  // A default import names the symbol only by what it calls it.
  const hasDefaults = scoping.languages.includes('javascript');
  return file.imports
    .filter(({ name, local }) => (name ?? (hasDefaults && local)) === target.name)
    .filter(({ module }) => (target.owner ? providesMember(lookup, module) : providesTopLevel(lookup, file, module)));
}

/** Whether a use has the form that the target calls for: a call, and its number of arguments. */
function fits({ target, scoping }: Lookup, { call, receiver, isType }: Use): boolean {
  const { kind, arities, otherArities = [], owner } = target;
  if (scoping.overloads && isType && ['function', 'method', 'field'].includes(kind)) return false;
  if (scoping.overloads && call && arities.length > 0) {
    const takes = ([fewest, most]: [number, number]): boolean =>
      fewest <= call.argumentCount && call.argumentCount <= most;
    return arities.some(takes) && !otherArities.some(takes);
  }
  if (kind === 'constructor') return call !== undefined;
  if (!scoping.separateFields || !owner || isContainer(target)) return true;
  // A path such as `Cart::total` may name a method without calling it, or build a variant.
  return receiver?.isPath === true || (call !== undefined) === isCallable(target);
}
