import { parse as parseToml } from 'smol-toml';
import { z } from 'zod';
import { unique } from '../../review/collections.js';
import { shellWord } from '../system/shell.js';
import type { ProjectFolder } from './folder.js';
import type { CheckKind, Ecosystem, Project } from './project.js';

const table = z.record(z.string(), z.unknown());
const pyprojectSchema = z.object({
  project: z.object({ 'optional-dependencies': table.default({}) }).optional(),
  tool: z.record(z.string(), table.catch({})).default({}),
});
type Pyproject = z.infer<typeof pyprojectSchema>;

const REQUIREMENTS = /^(requirements[^/]*|[^/]*-requirements|requirements\/(base|dev|tests?))\.txt$/;
const RUFF_FORMAT = /ruff[ .-]format/;
const DEVELOPMENT_SET = /^(dev|tests?|testing|lint|typing)$/;

const LOCKED_INSTALLS = {
  // With install scripts off, uv refuses to build even the project itself.
  uv: 'uv sync --frozen --all-extras --all-groups --no-install-workspace',
  poetry: 'POETRY_VIRTUALENVS_IN_PROJECT=true poetry install',
};

interface Candidate {
  kind: CheckKind;
  /** Begins with the program's name. */
  command: string;
  isUsed: boolean;
}

export const python: Ecosystem = {
  name: 'python',
  manifest: /^(pyproject\.toml|setup\.py|setup\.cfg|requirements(-dev)?\.txt|Pipfile|pytest\.ini|tox\.ini)$/,
  detect(folder): Project {
    const pyproject = folder.parse('pyproject.toml', parseToml, pyprojectSchema);
    const used = candidates(folder, pyproject).filter(({ isUsed }) => isUsed);
    const wanted = used.filter((one) => used.find(({ kind }) => kind === one.kind) === one);
    const environment = ['.venv', 'venv'].find((name) => folder.has(`${name}/pyvenv.cfg`));
    const isInstalled = ({ command }: Candidate): boolean =>
      folder.has(`${environment}/bin/${programOf(command)}`) || folder.hasProgram(programOf(command));
    const areInstalled = environment !== undefined || wanted.some(isInstalled);
    const missing = areInstalled ? wanted.filter((one) => !isInstalled(one) && one.kind !== 'test') : [];
    const runnable = wanted.filter((one) => !missing.includes(one));
    // The sandbox activates an environment at the root by itself.
    const activation = folder.path === '.' ? '' : `PATH="$PWD/${environment ?? '.venv'}/bin:$PATH" `;
    // First on the path, so that no installed copy of the project is tested in its place.
    const importPath = `PYTHONPATH=${folder.hasFile(/^src\/.*\.py$/) ? 'src:.' : '.'} `;
    return {
      tool: 'Python',
      image: 'python:3.13',
      checks: Object.fromEntries(
        runnable.map(({ kind, command }) => [kind, `${activation}${kind === 'test' ? importPath : ''}${command}`]),
      ),
      dependencies: { ...(lockedSetup(folder) ?? { setup: pipSetup(folder, pyproject, runnable) }), areInstalled },
      notes: unique(missing.map(({ command }) => `${programOf(command)} is not installed`)),
    };
  },
};

function candidates(folder: ProjectFolder, { tool }: Pyproject): Candidate[] {
  const requirements = folder.files.filter((file) => REQUIREMENTS.test(file));
  const declared = folder
    .text('pyproject.toml', 'setup.cfg', 'setup.py', 'tox.ini', 'Pipfile', ...requirements)
    .replace(/^profile\s*=.*/gm, '');
  const mentions = (name: string): boolean =>
    new RegExp(`(^\\s*|["'[:]|\\[tool\\.)${name}(?![\\w-])`, 'm').test(declared);
  const mypyNamesFiles = /^files\s*=/m.test(folder.text('mypy.ini', '.mypy.ini', 'setup.cfg')) || tool.mypy?.files;
  const mypyTarget = folder.has('src') ? ' src' : ' .';
  const tests = folder.files.filter((file) => /(^|\/)(test_?[^/]*|[^/]*_test)\.py$/.test(file));
  const usesPytest = mentions('pytest') || folder.hasFile(/(^|\/)(conftest\.py|pytest\.ini)$/);
  const usesUnittest = !usesPytest && tests.some((file) => /\bTestCase\b/.test(folder.text(file)));
  // Such an environment may have pytest without its program, and the one on PATH would not see the environment.
  const sharesPackages = folder.text('.venv/pyvenv.cfg', 'venv/pyvenv.cfg').includes('site-packages = true');
  const testFolder = ['tests', 'test'].find((name) => folder.has(name) && !folder.has(`${name}/__init__.py`));
  return [
    {
      kind: 'format',
      command: 'ruff format --check .',
      isUsed: RUFF_FORMAT.test(declared) || folder.automates(RUFF_FORMAT),
    },
    { kind: 'format', command: 'black --check .', isUsed: mentions('black') },
    {
      kind: 'lint',
      command: 'ruff check --no-fix .',
      isUsed: mentions('ruff') || folder.has('ruff.toml', '.ruff.toml'),
    },
    {
      kind: 'lint',
      command: 'flake8 --extend-exclude .venv,venv',
      isUsed: mentions('flake8') || folder.has('.flake8'),
    },
    {
      kind: 'types',
      command: `mypy${mypyNamesFiles ? '' : mypyTarget}`,
      isUsed: mentions('mypy') || folder.has('mypy.ini', '.mypy.ini'),
    },
    { kind: 'test', command: 'python3 manage.py test', isUsed: !usesPytest && folder.has('manage.py') },
    {
      kind: 'test',
      command: `python3 -m unittest discover${testFolder ? ` -s ${testFolder}` : ''}`,
      isUsed: usesUnittest,
    },
    { kind: 'test', command: sharesPackages ? 'python3 -m pytest' : 'pytest', isUsed: tests.length > 0 },
  ];
}

function programOf(command: string): string {
  return command.split(' ')[0] ?? command;
}

function lockedSetup(folder: ProjectFolder): { setup: string; imageSetup: string } | undefined {
  const [manager, setup] = Object.entries(LOCKED_INSTALLS).find(([name]) => folder.has(`${name}.lock`)) ?? [];
  return setup ? { setup, imageSetup: `pip install --user ${manager}` } : undefined;
}

function pipSetup(folder: ProjectFolder, pyproject: Pyproject, checks: Candidate[]): string {
  const sets = (all: object = {}): string[] => Object.keys(all).filter((name) => DEVELOPMENT_SET.test(name));
  const extras = sets(pyproject.project?.['optional-dependencies']);
  const isPackage = pyproject.project !== undefined || 'poetry' in pyproject.tool || folder.has('setup.py');
  const packages = [
    ...folder.files.filter((file) => REQUIREMENTS.test(file)).flatMap((file) => ['-r', file]),
    ...(isPackage ? ['-e', extras.length > 0 ? `.[${extras.join(',')}]` : '.'] : []),
    ...unique(checks.map(({ command }) => programOf(command))).filter((program) => program !== 'python3'),
  ];
  const install = packages.length > 0 ? ` && .venv/bin/pip install ${packages.map(shellWord).join(' ')}` : '';
  return `python3 -m venv .venv${install}`;
}
