import type { SgNode } from '@ast-grep/napi';
import type { Declared, Grammar } from '../grammar.js';
import { childrenOf, fieldText, kindOf, lineOf, matching, named, typeName, unquoted } from '../nodes.js';

const FAILS_TEST = matching('call_expression', /^(t|b|tb)\.(Error|Fatal|Fail)\w*$/, 'function');

export const go: Grammar = {
  definitions: {
    function_declaration: 'function',
    method_declaration: (node) => {
      const receiver = node.field('receiver')?.namedChildren()[0];
      return [{ kind: 'function', nameNode: node.field('name'), owner: typeName(fieldText(receiver, 'type')) }];
    },
    method_elem: 'function',
    type_spec: declaredType,
    type_alias: 'type',
    field_declaration: 'field',
    const_spec: values,
    var_spec: values,
  },
  visibility: ({ name }) => (/^\p{Lu}/u.test(name) ? 'public' : 'internal'),

  namespace: { kind: 'package_clause' },
  imports: {
    rule: { kind: 'import_spec' },
    read: (node) => {
      const module = unquoted(node.field('path'));
      const local =
        fieldText(node, 'name') ||
        module
          .replace(/\/v\d+$/, '')
          .split('/')
          .at(-1);
      return [{ module, local, name: local === '.' ? '*' : undefined, line: lineOf(node) }];
    },
  },

  identifiers: ['identifier', 'type_identifier', 'field_identifier'],
  bindings: {
    parameter_declaration: 'name',
    variadic_parameter_declaration: 'name',
    short_var_declaration: 'left',
    range_clause: 'left',
    var_spec: 'name',
    const_spec: 'name',
    field_declaration: 'name',
  },
  patterns: ['expression_list'],
  labels: { method_elem: 'name', type_spec: 'name' },
  literalType,

  functions: ['function_declaration', 'method_declaration', 'func_literal'],
  branches: [
    'if_statement',
    'for_statement',
    'expression_switch_statement',
    'type_switch_statement',
    'select_statement',
  ],
  logic: 'binary_expression',

  isTest: ({ name, path }) => path.endsWith('_test.go') && /^(Test|Fuzz|Benchmark|Example)(?![a-z]|Main$)/.test(name),
  assertions: {
    any: [
      matching('call_expression', /^(assert|require)\.\w+$/, 'function'),
      { kind: 'if_statement', has: { field: 'consequence', has: { has: { has: FAILS_TEST } } } },
    ],
  },
  skips: matching('call_expression', /^(t|b|f|tb|\w+\.T\(\))\.Skip(f|Now)?$/, 'function'),
};

function literalType(identifier: SgNode): string | undefined {
  const element = identifier.parent();
  if (kindOf(element) !== 'literal_element' || kindOf(element?.next()) !== ':') return undefined;
  const type = fieldText(element?.parent()?.parent()?.parent(), 'type');
  return /^(map)?\[/.test(type) ? undefined : type;
}

function values(node: SgNode): Declared[] {
  return named('variable', node).filter(({ nameNode }) => nameNode?.text() !== '_');
}

function declaredType(node: SgNode): Declared[] {
  const type = node.field('type');
  const fields = childrenOf(type?.namedChildren()[0], 'field_declaration');
  const embedded = [...fields.filter((field) => !field.field('name')), ...childrenOf(type, 'type_elem')];
  const supertypes = embedded.flatMap((member) => typeName(fieldText(member, 'type') || member.text()) ?? []);
  return [{ kind: kindOf(type) === 'struct_type' ? 'class' : 'type', nameNode: node.field('name'), supertypes }];
}
