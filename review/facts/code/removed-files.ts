import { basename, dirname, join } from 'node:path/posix';
import { groupBy } from '../../collections.js';
import { isProse, languageOf } from '../../paths.js';
import { type Evidence, ranked, reference, referencesAt } from './answers.js';
import type { Reference, RemovedFile } from './facts.js';
import { importsFile, moduleName } from './modules.js';
import type { Import } from './outline.js';
import { scopingOf, shareLanguage } from './scoping.js';

const TEMPLATE =
  /\.(html?|erb|haml|slim|twig|blade\.php|jinja2?|j2|hbs|ejs|pug|njk|liquid|mustache|tmpl|cshtml|jsp|vue|svelte)$/;
const RENDERS = /render|view|include|extends|template|partial|layout|import|require|\{\{>/i;
const COMMENT = /^\s*(\/\/|\/?\*|#(?!include)|<!--|--|;)/;
const IGNORE_LIST = /(^|\/)\.\w*(ignore|attributes)$|\.(txt|po|lock|snap)$(?<!CMakeLists\.txt)/;

/** A file that was deleted, or renamed away. */
export interface LostFile {
  path: string;
  renamedTo?: string;
}

/** The word that any mention of a file must hold. */
export function keywordOf(path: string): string {
  const name = languageOf(path) && !TEMPLATE.test(path) ? moduleName(path) : basename(path);
  return name.replace(/^\.+/, '').replace(TEMPLATE.test(path) ? /^_|\..*/g : /\..*/, '');
}

/** Whether a line with a file's keyword may be part of an import, so that its file is worth parsing. */
export function mayImport(lost: string, { path, text }: Reference): boolean {
  return (
    languageOf(path) !== undefined &&
    (shareLanguage(lost, path) || !languageOf(lost)) &&
    /import|require|include|from|use |mod |load|^\s*(\w+ )?"/.test(text)
  );
}

/** Finds what still names the lost files among the files of the head. */
export class LostFileFinder {
  private readonly survivors: Map<string, string[]>;

  constructor(headPaths: Iterable<string>, lost: LostFile[]) {
    const keywords = new Set(lost.map(({ path }) => keywordOf(path)));
    const paths = keywords.size > 0 ? [...headPaths] : [];
    this.survivors = groupBy(
      paths.filter((path) => keywords.has(keywordOf(path))),
      keywordOf,
    );
  }

  /** `lines` hold the file's keyword, and `readers` are those of their files that may import it. */
  describe(lost: LostFile, lines: Reference[], { readers, isSearchCut }: Evidence): RemovedFile {
    const namesakes = this.survivors.get(keywordOf(lost.path)) ?? [];
    const onlyLost = (names: (path: string) => boolean): boolean => names(lost.path) && !namesakes.some(names);
    const imports = readers.flatMap((file) => {
      const broken = file.imports.filter((item) => onlyLost((path) => isImportOf(item, file.path, path)));
      return referencesAt(
        file,
        broken.map(({ line }) => line),
      );
    });
    const importLines = new Set(readers.flatMap(({ path, imports }) => imports.map(({ line }) => `${path}:${line}`)));
    const mentions = lines
      .filter(({ path, line }) => !importLines.has(`${path}:${line}`))
      .filter((line) => pathsIn(line).some((written) => onlyLost((path) => isPathOf(written, line, path))))
      .map(({ path, line, text }) => reference(path, line, text));
    return { ...lost, ...ranked([...imports, ...mentions], lost.path, isSearchCut) };
  }
}

function isImportOf({ module, name }: Import, from: string, path: string): boolean {
  const { unit, passesImportsOn } = scopingOf(from);
  if (unit === 'namespace')
    return languageOf(from) !== 'csharp' && path.replace(/\.\w+$/, '').endsWith(`/${module}/${name}`);
  return (
    importsFile(module, from, path) ||
    (passesImportsOn === true && name !== undefined && importsFile(`${module}/${name}`, from, path))
  );
}

/** In code only a string can name a file. Scripts, build files and settings need no quotes. */
function pathsIn({ path, text }: Reference): string[] {
  if (isProse(path) || IGNORE_LIST.test(path) || COMMENT.test(text)) return [];
  const isCode = languageOf(path) !== undefined && !TEMPLATE.test(path);
  return text.match(isCode ? /(?<=["'`])[\w@./-]+(?=["'`])/g : /[\w@./-]+/g) ?? [];
}

function isPathOf(written: string, line: Reference, path: string): boolean {
  const resolved = join(dirname(line.path), written);
  if (resolved === path) return true;
  if (written.startsWith('.') && written.includes('./')) return TEMPLATE.test(path) && templateName(path) === resolved;
  const tail = written.replace(/^@\w*\/|^\//, '');
  // A bare file name could be anyone's, unless it is a template that is being rendered.
  if (tail.includes('/') && `/${path}`.endsWith(`/${tail}`)) return true;
  if (!TEMPLATE.test(path) || !RENDERS.test(line.text)) return false;
  if (`/${path}`.endsWith(`/${tail}`)) return true;
  const isQuoted = line.text.includes(`'${written}'`) || line.text.includes(`"${written}"`);
  const name = `/${templateName(path)}`;
  const view = tail.replaceAll('.', '/');
  const isLocal =
    view.includes('/') ||
    name.endsWith(`/views/${view}`) ||
    name.endsWith(`/templates/${view}`) ||
    dirname(path) === dirname(line.path);
  return isQuoted && isLocal && name.endsWith(`/${view}`);
}

/** Frameworks name a template without its extensions, and a partial without its underscore. */
function templateName(path: string): string {
  return join(dirname(path), keywordOf(path));
}
