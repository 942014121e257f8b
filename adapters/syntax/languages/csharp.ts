import type { SgNode } from '@ast-grep/napi';
import { C_BRANCHES, type Declared, type Grammar } from '../grammar.js';
import {
  blanked,
  childrenOf,
  fieldText,
  kindOf,
  lineOf,
  matching,
  named,
  ofKinds,
  splitPath,
  typeName,
} from '../nodes.js';

const EXTENSION_BLOCK = /^([ \t]+)(extension[<(][^{};]*\{)([\s\S]*?^\1)\}/gm;

export const csharp: Grammar = {
  // The parser predates extension blocks. Without the block, its members read as those of the class.
  prepare: (text) =>
    text.replace(EXTENSION_BLOCK, (_, indent, opening, members) => `${indent}${blanked(opening)}${members} `),

  definitions: {
    class_declaration: 'class',
    struct_declaration: 'class',
    record_declaration: 'class',
    interface_declaration: 'type',
    enum_declaration: 'type',
    delegate_declaration: 'type',
    method_declaration: method,
    constructor_declaration: 'function',
    property_declaration: 'field',
    event_declaration: 'field',
    enum_member_declaration: 'field',
    field_declaration: fields,
    event_field_declaration: fields,
    // The parameters of a primary constructor are in scope throughout their type.
    parameter: (node) => (/^(record|class|struct)_/.test(kindOf(node.parent()?.parent())) ? named('field', node) : []),
  },
  heritage: ['base_list'],
  visibility: ({ lead, parent }) => {
    if (/\b(public|protected)\s/.test(lead) || /^(interface|enum)_/.test(kindOf(parent))) return 'public';
    const isPartial = childrenOf(parent, 'modifier').some((modifier) => modifier.text() === 'partial');
    return /\binternal\s/.test(lead) || !parent || isPartial ? 'internal' : 'private';
  },
  overrides: ({ lead }) => /\boverride\s/.test(lead),

  namespace: ofKinds(['namespace_declaration', 'file_scoped_namespace_declaration']),
  imports: {
    rule: { kind: 'using_directive' },
    read: (node) => {
      const path = node.namedChildren().at(-1)?.text() ?? '';
      const local = fieldText(node, 'name');
      return [{ ...splitPath(local ? path : `${path}.*`), local: local || undefined, line: lineOf(node) }];
    },
  },

  identifiers: ['identifier', 'implicit_parameter'],
  bindings: {
    parameter: 'name',
    variable_declarator: 'name',
    property_declaration: 'name',
    foreach_statement: 'left',
    catch_declaration: 'name',
    declaration_expression: 'name',
    declaration_pattern: 'name',
    lambda_expression: 'parameters',
    local_function_statement: 'name',
  },
  patterns: ['tuple_pattern'],
  labels: { argument: 'name', tuple_element: 'name', type_parameter: 'name' },
  literalType,

  functions: [
    'method_declaration',
    'constructor_declaration',
    'operator_declaration',
    'accessor_declaration',
    'local_function_statement',
    'lambda_expression',
    'anonymous_method_expression',
  ],
  branches: [...C_BRANCHES, 'foreach_statement', 'switch_statement', 'switch_expression', 'conditional_expression'],
  logic: 'binary_expression',

  isTest: ({ lead }) => /[[,]\s*(\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|(Data)?TestMethod)\s*[\](,]/.test(lead),
  assertions: {
    any: [
      matching('invocation_expression', /^(\w*Assert|Verifier)\./),
      matching('invocation_expression', /\.Should\w*(<.*>)?$|\.Should\(\)/, 'function'),
    ],
  },
  skips: {
    any: [
      matching('attribute', /^(Ignore|Explicit)\b|^\w+\((.*,\s*)?Skip\s*=/),
      matching('invocation_expression', /^Assert\.(Ignore|Skip|Inconclusive)$/, 'function'),
    ],
  },
};

function literalType(identifier: SgNode): string | undefined {
  const list = kindOf(identifier.next()) === '=' ? identifier.parent()?.parent() : undefined;
  return kindOf(list) === 'initializer_expression' ? fieldText(list?.parent(), 'type') : undefined;
}

function fields(node: SgNode): Declared[] {
  const [declaration] = childrenOf(node, 'variable_declaration');
  return childrenOf(declaration, 'variable_declarator').flatMap((declarator) => named('field', declarator));
}

function method(node: SgNode): Declared[] {
  const [first] = childrenOf(node.field('parameters'), 'parameter');
  const extended = first?.text().startsWith('this ') ? typeName(fieldText(first, 'type')) : undefined;
  return [{ kind: 'function', nameNode: node.field('name'), supertypes: extended ? [extended] : [] }];
}
