import { basename, dirname, join } from 'node:path/posix';
import { languageOf } from '../../paths.js';
import { compareText } from '../../text.js';
import { scopingOf } from './scoping.js';

const FOLDER_FILE = /(^|\/)(index|__init__|mod\.rs$|lib\.rs$)(\.[\w.]+)?$/;
const SOURCE_ROOT = /(^|\/)(src|lib|include)(?=\/|$)/g;
const ROOT_ALIAS = /^[@~#$]\//;

/** The name by which a file is imported: `shop/cart` for `shop/cart.ts` and for `shop/cart/index.ts`. */
export function moduleOf(path: string): string {
  if (FOLDER_FILE.test(path) || languageOf(path) === 'go') return dirname(path);
  return languageOf(path) ? path.replace(/(\.d)?\.\w+$/, '') : path;
}

export function moduleName(path: string): string {
  return basename(moduleOf(path));
}

/** Whether `specifier`, written in the file `from`, imports the file at `path`. */
export function importsFile(specifier: string, from: string, path: string): boolean {
  const language = languageOf(from);
  if (language === 'c' || language === 'cpp') {
    return join(dirname(from), specifier) === path || `/${path}`.endsWith(`/${specifier}`);
  }
  return namesModule(specifier, from, moduleOf(path));
}

/** Whether `specifier` imports a package above `path`, which may pass the file's symbols on. */
export function importsPackageOf(specifier: string, from: string, path: string): boolean {
  for (let folder = dirname(path); ; folder = dirname(folder)) {
    if (namesModule(specifier, from, folder)) return true;
    if (folder === '.') return false;
  }
}

function namesModule(specifier: string, from: string, module: string): boolean {
  if (/^\.\.?(\/|$)/.test(specifier)) {
    const resolved = join(dirname(from), specifier).replace(/\/$/, '');
    return resolved === module || moduleOf(resolved) === module;
  }
  if (scopingOf(from).unit === 'folder') return `/${specifier}`.endsWith(`/${module}`);
  const wanted = withoutRoots(moduleOf(specifier.replace(ROOT_ALIAS, '')));
  const actual = withoutRoots(module);
  // Nothing but a source root's name, which at the top can still be a module's.
  if (wanted === '/') return scopingOf(from).passesImportsOn === true && module === specifier;
  if (specifier.includes('/') || languageOf(from) === 'ruby') return actual.endsWith(wanted);
  // A lone word, such as `path` or `json`, is a library's, unless the language looks for it at a source root.
  return scopingOf(from).passesImportsOn === true && (actual === wanted || module.endsWith(`src/${specifier}`));
}

function withoutRoots(module: string): string {
  return join('/', module.replace(SOURCE_ROOT, '').replaceAll('-', '_'));
}

/** Orders paths by how many folders lie between each and `origin`. */
export function byNearnessTo(origin: string): (a: string, b: string) => number {
  const home = origin.split('/');
  const distances = new Map<string, number>();
  const distance = (path: string): number => {
    const known = distances.get(path) ?? distanceBetween(home, path.split('/'));
    distances.set(path, known);
    return known;
  };
  return (a, b) => distance(a) - distance(b) || compareText(a, b);
}

/** A step up the tree counts for more than any number of steps down. */
function distanceBetween(from: string[], to: string[]): number {
  const shared = to.findIndex((step, index) => step !== from[index]);
  return shared < 0 ? 0 : (from.length - shared) * 100 + to.length - shared;
}
