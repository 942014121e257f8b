import { languageOf } from '../../../paths.js';
import { importsPackageOf, moduleName } from '../modules.js';
import { importOf, isContainer, type Outline, type Receiver, type Use } from '../outline.js';
import { isDistinctive } from '../words.js';
import { type Lookup, typesAround } from './lookup.js';

export function meansTopLevel(lookup: Lookup, file: Outline, use: Use): boolean {
  return use.receiver ? isItsModule(lookup, file, use.receiver) : isInScope(lookup, file, use);
}

/** Whether an imported module provides the target: its own, or a package above it that nothing else could mean. */
export function providesTopLevel(lookup: Lookup, file: Outline, module: string): boolean {
  const { target, rivals, scoping } = lookup;
  if (lookup.isHome(module, file)) return true;
  const isUnrivalled = rivals.every(({ owner, visibility }) => owner !== undefined || visibility === 'private');
  return (
    scoping.unit === 'file' && isUnrivalled && target.isPassedOn && importsPackageOf(module, file.path, target.path)
  );
}

function isInScope(lookup: Lookup, file: Outline, use: Use): boolean {
  const { target, rivals, scoping } = lookup;
  const enclosing = scoping.implicitSelf ? typesAround(file, use.line) : [];
  const isShadowed = rivals.some((rival) =>
    rival.owner ? enclosing.includes(rival.owner) : rival.file.path === file.path,
  );
  if (isShadowed) return false;
  const imported = importOf(file, target.name);
  if (imported)
    return (imported.name ?? target.name) === target.name && providesTopLevel(lookup, file, imported.module);
  if (file.path === target.path) return true;
  if (scoping.unit !== 'program') return lookup.sharesUnit(file) || isBroughtIn(lookup, file);
  // Within a class, a namesake in any other class may be inherited.
  return rivals.every(({ visibility, owner }) => visibility === 'private' || (owner && enclosing.length === 0));
}

/** Whether the name arrives without being spelled out in an import. */
function isBroughtIn(lookup: Lookup, file: Outline): boolean {
  const { name, path, namespace } = lookup.target;
  if (lookup.hasRivalIn(undefined)) return false;
  if (file.imports.some((item) => item.name === '*' && providesTopLevel(lookup, file, item.module))) return true;
  // C# sees the namespaces around its own, and those that its project file names.
  if (languageOf(path) === 'csharp') return `${file.namespace}/`.startsWith(`${namespace}/`) || isDistinctive(name);
  return languageOf(path) === 'php' && !namespace && !isContainer(lookup.target);
}

function isItsModule(lookup: Lookup, file: Outline, { name, isValue, isPath }: Receiver): boolean {
  const { target, rivals, scoping } = lookup;
  if (isValue) return false;
  if (scoping.unit === 'namespace') return name === target.namespace?.split('/').at(-1) && rivals.length === 0;
  // By custom, a C++ namespace is in lower case and a class is not.
  if (scoping.unit === 'program') return isPath && /^(?!std$)[a-z]/.test(name) && rivals.length === 0;
  const imported = importOf(file, name);
  if (imported) return providesTopLevel(lookup, file, [imported.module, imported.name].filter(Boolean).join('/'));
  return isPath && name === moduleName(target.path) && !lookup.hasRivalIn(undefined);
}
