import type { SgNode } from '@ast-grep/napi';
import type { Import, Visibility } from '../../../review/facts/code/outline.js';
import { C_BRANCHES, type Declared, type Grammar } from '../grammar.js';
import { childrenOf, fieldText, kindOf, lineOf, matching, named, ofKinds, unquoted } from '../nodes.js';

const FUNCTION_VALUES = ['arrow_function', 'function_expression', 'generator_function'];
const EXPORTS = /^(module\.)?exports$/;
const REQUIRE = /^(await\s+)?(require|import)\s*\(/;
const TEST_CALLEE =
  /^[xf]?(it|test|specify|describe|context|suite)(\.(only|skip|todo|serial|concurrent|sequential|failing|fails|fixme|describe|each|for|skipIf|runIf))*($|[(`<])/;

export const javascript: Grammar = {
  definitions: {
    function_declaration: (node) => topLevel('function', node),
    generator_function_declaration: (node) => topLevel('function', node),
    function_signature: (node) => topLevel('function', node),
    class_declaration: (node) => topLevel('class', node),
    abstract_class_declaration: (node) => topLevel('class', node),
    interface_declaration: (node) => topLevel('type', node),
    type_alias_declaration: (node) => topLevel('type', node),
    enum_declaration: (node) => topLevel('type', node),
    internal_module: (node) => topLevel('module', node),
    class: 'class',
    method_definition: (node) => (kindOf(node.parent()) === 'class_body' ? named('function', node) : []),
    method_signature: (node) => typeMember('function', node),
    property_signature: (node) => typeMember('field', node),
    abstract_method_signature: 'function',
    public_field_definition: (node) => [valued(node.field('name'), node.field('value'))],
    enum_assignment: 'field',
    property_identifier: (node) => (kindOf(node.parent()) === 'enum_body' ? [{ kind: 'field', nameNode: node }] : []),
    variable_declarator: variable,
    assignment_expression: assignment,
    export_specifier: (node) => [exported(node.field('alias') ?? node.field('name'), node.field('name'))],
    identifier: (node) => (kindOf(node.prev()) === 'default' ? [exported(node, node)] : []),
  },
  annotations: ['decorator'],
  heritage: ['class_heritage', 'extends_type_clause'],
  constructorName: 'constructor',
  visibility: ({ name, lead }) => {
    if (name.startsWith('#') || /\bprivate\s/.test(lead)) return 'private';
    return name.startsWith('_') ? 'internal' : undefined;
  },
  overrides: ({ name, lead, text }) => /\boverride\s/.test(lead) || text.includes(`super.${name}(`),

  imports: {
    rule: {
      any: [
        { kind: 'import_statement' },
        { kind: 'export_statement', has: { field: 'source', kind: 'string' } },
        matching('call_expression', /^(require|import|(jest|vi)\.mock)$/, 'function'),
      ],
    },
    read: (node) => (kindOf(node) === 'call_expression' ? required(node) : imported(node)),
  },

  identifiers: [
    'identifier',
    'type_identifier',
    'property_identifier',
    'private_property_identifier',
    'shorthand_property_identifier',
    'shorthand_property_identifier_pattern',
  ],
  bindings: {
    variable_declarator: 'name',
    required_parameter: 'pattern',
    optional_parameter: 'pattern',
    arrow_function: 'parameter',
    catch_clause: 'parameter',
    for_in_statement: 'left',
    function_declaration: 'name',
    class_declaration: 'name',
    public_field_definition: 'name',
  },
  patterns: [
    'object_pattern',
    'array_pattern',
    'pair_pattern',
    'rest_pattern',
    'assignment_pattern',
    'object_assignment_pattern',
  ],
  labels: {
    pair: 'key',
    pair_pattern: 'key',
    property_signature: 'name',
    method_signature: 'name',
    method_definition: 'name',
    function_expression: 'name',
    type_parameter: 'name',
    jsx_attribute: '*',
    jsx_closing_element: 'name',
  },

  functions: [...FUNCTION_VALUES, 'function_declaration', 'generator_function_declaration', 'method_definition'],
  branches: [...C_BRANCHES, 'for_in_statement', 'switch_statement', 'ternary_expression'],
  logic: 'binary_expression',

  titledTests: {
    rule: {
      all: [
        matching('call_expression', TEST_CALLEE, 'function'),
        {
          has: {
            field: 'arguments',
            has: { nthChild: 1, ...ofKinds(['string', 'template_string', 'binary_expression']) },
          },
        },
        { has: { field: 'arguments', has: { nthChild: 2 } } },
      ],
    },
    suite: /^(test\.)?[xf]?(describe|context|suite)\b/,
  },
  assertions: {
    any: [
      matching('call_expression', /^(expect|expectTypeOf|assert\w*|should)\b/),
      matching('call_expression', /^t\.(is|not|true|false|truthy|falsy|ok|like|regex|\w*[eE]qual|\w*[tT]hrows\w*)\(/),
      matching('call_expression', /\.(expect|should(\.\w+)*)$/, 'function'),
    ],
  },
  skips: {
    any: [
      matching('member_expression', /^(it|test|describe|context|suite|this|t)(\.\w+)?\.(skip|skipIf|todo|fixme)$/),
      { kind: 'identifier', regex: '^x(it|test|describe|context)$', inside: { kind: 'call_expression' } },
      {
        ...matching('pair', /^skip:\s*[^f\s]/),
        inside: { inside: { inside: matching('call_expression', TEST_CALLEE, 'function') } },
      },
    ],
  },
  focuses: {
    any: [
      matching('member_expression', /^(it|test|describe|context|suite)(\.\w+)?\.only$/),
      { kind: 'identifier', regex: '^f(it|describe)$', inside: matching('call_expression', /^\w+\(\s*["'`]/) },
    ],
  },
};

function topLevel(kind: Declared['kind'], node: SgNode): Declared[] {
  return [{ kind, nameNode: node.field('name'), visibility: exportedness(node) }];
}

function exportedness(statement: SgNode | null): Visibility {
  return ['export_statement', 'ambient_declaration'].includes(kindOf(statement?.parent())) ? 'public' : 'private';
}

/** The members of a type that is written inside another type are not the outer one's. */
function typeMember(kind: Declared['kind'], node: SgNode): Declared[] {
  const holder = node.ancestors().find((ancestor) => !/^(object|intersection|union)_type$/.test(kindOf(ancestor)));
  return ['interface_body', 'class_body', 'type_alias_declaration'].includes(kindOf(holder)) ? named(kind, node) : [];
}

function valued(nameNode: SgNode | null, value: SgNode | null): Declared {
  if (FUNCTION_VALUES.includes(kindOf(value))) return { kind: 'function', nameNode, callable: value };
  return { kind: kindOf(value) === 'class' ? 'class' : 'variable', nameNode };
}

/** Passing a name on is no definition of it, unless the name changes on the way. */
function exported(nameNode: SgNode | null, value: SgNode | null): Declared {
  const declared: Declared =
    nameNode?.text() === value?.text() ? { kind: 'export', nameNode } : valued(nameNode, value);
  return { ...declared, visibility: 'public' };
}

function variable(node: SgNode): Declared[] {
  const [nameNode, value] = [node.field('name'), node.field('value')];
  const text = value?.text() ?? '';
  const statement = node.parent();
  const isLoopVariable = kindOf(statement?.parent()) === 'for_statement';
  if (kindOf(nameNode) !== 'identifier' || REQUIRE.test(text) || isLoopVariable) return [];
  return [
    { ...valued(nameNode, value), visibility: /^(module\.)?exports\b/.test(text) ? 'public' : exportedness(statement) },
  ];
}

/** CommonJS exports, and methods that are assigned to a prototype or another object. */
function assignment(node: SgNode): Declared[] {
  const [left, right] = [node.field('left'), node.field('right')];
  if (!left || !right) return [];
  if (EXPORTS.test(left.text())) return wholeExport(right);
  const [object, property] = [fieldText(left, 'object'), left.field('property')];
  const chained = kindOf(right) === 'assignment_expression' ? assignment(right) : [];
  const value = chained[0]?.callable ?? right;
  if (EXPORTS.test(object)) return [exported(property, value), ...chained];
  if (property?.text() === 'prototype') return members(right).map((member) => ({ ...member, owner: object }));
  const owner = /^([\w$]+)(\.prototype)?$/.exec(object);
  const declared = valued(property, value);
  return owner && (owner[2] || declared.kind === 'function') ? [{ ...declared, owner: owner[1] }, ...chained] : [];
}

function wholeExport(value: SgNode): Declared[] {
  if (kindOf(value) === 'identifier') return [exported(value, value)];
  if (FUNCTION_VALUES.includes(kindOf(value))) return [exported(value.field('name'), value)];
  return members(value);
}

function members(object: SgNode): Declared[] {
  return childrenOf(object, 'pair', 'method_definition', 'shorthand_property_identifier').map((extent) => {
    if (kindOf(extent) === 'method_definition') return { kind: 'function', nameNode: extent.field('name'), extent };
    return { ...exported(extent.field('key') ?? extent, extent.field('value') ?? extent), extent };
  });
}

function imported(node: SgNode): Import[] {
  const source = node.field('source');
  if (!source) return [];
  const module = unquoted(source);
  const [clause] = childrenOf(node, 'import_clause');
  const wholes = childrenOf(clause, 'identifier', 'namespace_import').map((whole) => whole.text().split(/\s/).at(-1));
  const isWildcard = node.children().some((child) => kindOf(child) === '*');
  const specifiers = node.findAll({ rule: ofKinds(['import_specifier', 'export_specifier']) }).map((specifier) => {
    const name = fieldText(specifier, 'name');
    return { module, name, local: fieldText(specifier, 'alias') || name, line: lineOf(specifier) };
  });
  const line = lineOf(source);
  return [
    { module, name: isWildcard ? '*' : undefined, line },
    ...wholes.map((local) => ({ module, local, line })),
    ...specifiers,
  ];
}

function required(call: SgNode): Import[] {
  const [source] = childrenOf(call.field('arguments'), 'string');
  if (!source) return [];
  const [module, line] = [unquoted(source), lineOf(source)];
  const parent = call.parent();
  const name = fieldText(parent, 'property') || undefined;
  const target = (name || kindOf(parent) === 'await_expression' ? parent?.parent() : parent)?.field('name');
  if (kindOf(target) !== 'object_pattern') return [{ module, name, local: target?.text(), line }];
  const parts = childrenOf(target, 'shorthand_property_identifier_pattern', 'pair_pattern').map((part) => ({
    module,
    name: fieldText(part, 'key') || part.text(),
    local: fieldText(part, 'value') || part.text(),
    line: lineOf(part),
  }));
  return [{ module, line }, ...parts];
}
