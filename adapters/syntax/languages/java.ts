import type { SgNode } from '@ast-grep/napi';
import { C_BRANCHES, type Declared, type Grammar } from '../grammar.js';
import { childrenOf, kindOf, lineOf, matching, named, splitPath } from '../nodes.js';

export const java: Grammar = {
  definitions: {
    class_declaration: 'class',
    record_declaration: 'class',
    interface_declaration: 'type',
    enum_declaration: 'type',
    annotation_type_declaration: 'type',
    annotation_type_element_declaration: 'function',
    method_declaration: 'function',
    constructor_declaration: 'function',
    enum_constant: (node) => [{ kind: 'field', nameNode: node.field('name'), visibility: 'public' }],
    field_declaration: fields,
    constant_declaration: fields,
  },
  heritage: ['superclass', 'super_interfaces', 'extends_interfaces'],
  visibility: ({ lead, parent }) => {
    if (/\bprivate\s/.test(lead)) return 'private';
    return /\b(public|protected)\s/.test(lead) || kindOf(parent) === 'interface_declaration' ? 'public' : 'internal';
  },
  overrides: ({ lead }) => /@Override\b/.test(lead),

  namespace: { kind: 'package_declaration' },
  imports: {
    rule: { kind: 'import_declaration' },
    read: (node) => {
      const { module, name } = splitPath(node.text().replace(/^import\s+(static\s+)?|;$/g, ''));
      return [{ module, name, local: name, line: lineOf(node) }];
    },
  },

  identifiers: ['identifier', 'type_identifier'],
  bindings: {
    formal_parameter: 'name',
    catch_formal_parameter: 'name',
    variable_declarator: 'name',
    enhanced_for_statement: 'name',
    resource: 'name',
    instanceof_expression: 'name',
    lambda_expression: 'parameters',
  },
  patterns: ['inferred_parameters'],
  labels: { element_value_pair: 'key', method_declaration: 'name' },

  functions: ['method_declaration', 'constructor_declaration', 'lambda_expression', 'static_initializer'],
  branches: [...C_BRANCHES, 'enhanced_for_statement', 'switch_expression', 'ternary_expression'],
  logic: 'binary_expression',

  isTest: ({ name, lead, path }) =>
    /@([\w.]+\.)?(\w*Test|TestFactory|TestTemplate)\b/.test(lead) ||
    (/^test[A-Z]/.test(name) && /public void/.test(lead) && /Test\w*\.java$/.test(path)),
  assertions: matching('method_invocation', /^(\w+\.)?(assert\w*|verify)\s*\(/),
  skips: matching(
    ['annotation', 'marker_annotation'],
    /^@([\w.]+\.)?(Disabled\w*|Ignore)\b|^@Test\(.*enabled\s*=\s*false/,
  ),
};

function fields(node: SgNode): Declared[] {
  return childrenOf(node, 'variable_declarator').flatMap((declarator) => named('field', declarator));
}
