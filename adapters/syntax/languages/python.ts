import type { SgNode } from '@ast-grep/napi';
import type { Import } from '../../../review/facts/code/outline.js';
import { isTest } from '../../../review/paths.js';
import type { Grammar } from '../grammar.js';
import { childrenOf, fieldText, kindOf, lineOf, matching, ofKinds } from '../nodes.js';

export const python: Grammar = {
  definitions: {
    function_definition: 'function',
    class_definition: 'class',
    assignment: (node) => {
      const nameNode = node.field('left');
      const isLoopState = node.ancestors().some((outer) => /^(for|while|with)_statement$/.test(kindOf(outer)));
      return kindOf(nameNode) === 'identifier' && !isLoopState ? [{ kind: 'variable', nameNode }] : [];
    },
  },
  annotations: ['decorator'],
  heritage: ['argument_list'],
  constructorName: '__init__',
  visibility: ({ name, kind }) =>
    name.startsWith('_') && (kind === 'variable' || !name.endsWith('__')) ? 'internal' : 'public',
  overrides: ({ name, lead, text }) => /@(\w+\.)?override\b/.test(lead) || text.includes(`super().${name}(`),

  imports: { rule: ofKinds(['import_statement', 'import_from_statement']), read: imported },

  identifiers: ['identifier'],
  bindings: {
    parameters: '*',
    lambda_parameters: '*',
    typed_parameter: '*',
    default_parameter: 'name',
    typed_default_parameter: 'name',
    assignment: 'left',
    named_expression: 'name',
    for_statement: 'left',
    for_in_clause: 'left',
    as_pattern: 'alias',
    function_definition: 'name',
    class_definition: 'name',
  },
  patterns: ['pattern_list', 'tuple_pattern', 'list_splat_pattern', 'dictionary_splat_pattern', 'as_pattern_target'],
  labels: { keyword_argument: 'name' },

  functions: ['function_definition', 'lambda'],
  branches: [
    'if_statement',
    'for_statement',
    'while_statement',
    'match_statement',
    'except_clause',
    'conditional_expression',
  ],
  arms: ['elif_clause'],
  logic: 'boolean_operator',

  isTest: ({ name, path, lead }) => name.startsWith('test') && isTest(path) && !lead.includes('fixture'),
  assertions: {
    any: [{ kind: 'assert_statement' }, matching('call', /(^|\.)assert\w*$|^pytest\.(raises|warns)$/, 'function')],
  },
  skips: {
    any: [
      matching('decorator', /^@([\w.]+\.)?(skip|skipif|skipIf|skipUnless|xfail|expectedFailure)\b/),
      matching('call', /^(pytest\.(skip|xfail)|self\.skipTest|pytest\.mark\.(skip|skipif|xfail))$/, 'function'),
      matching('assignment', /^pytestmark\s*=\s*pytest\.mark\.skip\b/),
    ],
  },
};

function imported(node: SgNode): Import[] {
  const from = fieldText(node, 'module_name');
  const [module, line] = [modulePath(from), lineOf(node)];
  const items = node.fieldChildren('name').map((item) => {
    const name = fieldText(item, 'name') || item.text();
    const local = fieldText(item, 'alias') || name.split('.').at(-1);
    return from ? { module, name, local, line: lineOf(item) } : { module: modulePath(name), local, line };
  });
  return childrenOf(node, 'wildcard_import').length > 0 ? [{ module, name: '*', line }] : items;
}

function modulePath(dotted: string): string {
  const rest = dotted.replace(/^\.+/, '');
  const dots = dotted.length - rest.length;
  return (dots > 0 ? `./${'../'.repeat(dots - 1)}` : '') + rest.replaceAll('.', '/');
}
