import type { SgNode } from '@ast-grep/napi';
import { isTest } from '../../../review/paths.js';
import { C_BRANCHES, type Declared, type Grammar } from '../grammar.js';
import { childrenOf, fieldText, lineOf, matching, splitPath, typeName } from '../nodes.js';

const CALLS = ['member_call_expression', 'scoped_call_expression', 'function_call_expression'];

export const php: Grammar = {
  definitions: {
    class_declaration: classLike,
    trait_declaration: classLike,
    interface_declaration: 'type',
    enum_declaration: 'type',
    enum_case: 'field',
    function_definition: 'function',
    method_declaration: method,
    property_declaration: (node) => childrenOf(node, 'property_element').map(property),
    const_declaration: (node) =>
      childrenOf(node, 'const_element').map((element) => ({ kind: 'variable', nameNode: element.namedChildren()[0] })),
  },
  heritage: ['base_clause'],
  constructorName: '__construct',
  visibility: ({ lead, parent }) => {
    if (!/\bprivate\s/.test(lead)) return 'public';
    return parent?.is('trait_declaration') ? 'internal' : 'private';
  },
  overrides: ({ name, lead, text }) => /#\[\\?Override\]/.test(lead) || text.includes(`parent::${name}(`),

  namespace: { kind: 'namespace_definition' },
  imports: {
    rule: { kind: 'namespace_use_clause' },
    read: (node) => {
      const group = node.parent()?.is('namespace_use_group') ? node.parent()?.parent() : undefined;
      const prefix = childrenOf(group, 'namespace_name')[0]?.text() ?? '';
      const { module, name } = splitPath(`${prefix}\\${node.namedChildren()[0]?.text()}`);
      return [{ module, name, local: fieldText(node, 'alias') || name, line: lineOf(node) }];
    },
  },

  identifiers: ['name'],
  bindings: {
    simple_parameter: 'name',
    property_promotion_parameter: 'name',
    property_element: 'name',
    assignment_expression: 'left',
  },
  patterns: ['variable_name'],
  labels: { argument: 'name', method_declaration: 'name', namespace_name: '*' },

  functions: ['function_definition', 'method_declaration', 'anonymous_function', 'arrow_function'],
  branches: [...C_BRANCHES, 'foreach_statement', 'switch_statement', 'match_expression', 'conditional_expression'],
  arms: ['else_if_clause'],
  logic: 'binary_expression',

  isTest: ({ name, kind, lead, path }) =>
    kind === 'method' && isTest(path) && (name.startsWith('test') || /#\[Test\]/.test(lead)),
  titledTests: { rule: matching('function_call_expression', /^(it|test|describe)\(\s*["']/), suite: /^describe/ },
  assertions: matching(CALLS, /^(\$this->|self::|static::)?(assert\w*|expect(Exception\w*)?)\(/),
  skips: matching(CALLS, /^markTest(Skipped|Incomplete)$/, 'name'),
};

function classLike(node: SgNode): Declared[] {
  const lists = [
    ...childrenOf(node, 'base_clause', 'class_interface_clause'),
    ...childrenOf(node.field('body'), 'use_declaration'),
  ];
  const types = lists.flatMap((list) => childrenOf(list, 'name', 'qualified_name'));
  return [
    { kind: 'class', nameNode: node.field('name'), supertypes: types.flatMap((type) => typeName(type.text()) ?? []) },
  ];
}

function method(node: SgNode): Declared[] {
  const isAnnotatedTest = node.prev()?.is('comment') && /@test\b/.test(node.prev()?.text() ?? '');
  const promoted = childrenOf(node.field('parameters'), 'property_promotion_parameter');
  return [
    { kind: isAnnotatedTest ? 'test' : 'function', nameNode: node.field('name') },
    ...promoted.map((extent) => ({ ...property(extent), extent })),
  ];
}

function property(node: SgNode): Declared {
  return { kind: 'field', nameNode: node.field('name')?.namedChildren()[0] };
}
