import type { SgNode } from '@ast-grep/napi';
import { isTest } from '../../../review/paths.js';
import { C_BRANCHES, type Declared, type Grammar } from '../grammar.js';
import { blanked, childrenOf, fieldText, kindOf, lineOf, matching, named, typeName, unquoted } from '../nodes.js';

const EXPORT_MACRO =
  /(?<=\b(?:class|struct) )[A-Z][A-Z\d_]+(?= \w+\s*(?:final\b|[:{]))|^[A-Z\d_]+_(?:API|EXPORT|EXTERN)(?= \w)/gm;
const TEST_MACRO = /^(TEST(_[FP]|_IMPL)?|TYPED_TEST(_P)?|BOOST_\w+_TEST_CASE)$/;
const NAMES = ['identifier', 'field_identifier', 'type_identifier', 'destructor_name', 'operator_name'];

export const c: Grammar = {
  prepare: (text) => text.replace(EXPORT_MACRO, blanked),

  definitions: {
    function_definition: (node) => testMacro(node) ?? declarators(node),
    declaration: declarators,
    field_declaration: declarators,
    type_definition: (node) => declarators(node).map((declared) => ({ ...declared, kind: 'type' })),
    alias_declaration: 'type',
    class_specifier: (node) => withBody('class', node),
    struct_specifier: (node) => withBody('class', node),
    union_specifier: (node) => withBody('class', node),
    enum_specifier: (node) => withBody('type', node),
    enumerator: 'variable',
    preproc_def: (node) => (node.field('value') ? named('macro', node) : []),
    preproc_function_def: 'macro',
  },
  heritage: ['base_class_clause'],
  section: (node) => {
    if (kindOf(node) === 'class_specifier') return 'internal';
    if (kindOf(node) !== 'access_specifier') return undefined;
    return node.text() === 'private' ? 'internal' : 'public';
  },
  visibility: ({ kind, lead, path, parent, node }) => {
    const isHidden = node.ancestors().some((outer) => kindOf(outer) === 'namespace_definition' && !outer.field('name'));
    const isLocal = isHidden || kind === 'macro' || (!parent && /\bstatic\s/.test(lead));
    return isLocal && !/\.h\w*$/i.test(path) ? 'private' : undefined;
  },
  overrides: ({ text }) => /^[^{]*\boverride\b/.test(text),

  imports: {
    rule: { kind: 'preproc_include' },
    read: (node) => [{ module: unquoted(node.field('path')), line: lineOf(node) }],
  },

  identifiers: ['identifier', 'type_identifier', 'field_identifier', 'namespace_identifier'],
  bindings: {
    parameter_declaration: 'declarator',
    optional_parameter_declaration: 'declarator',
    declaration: 'declarator',
    init_declarator: 'declarator',
    field_declaration: 'declarator',
    for_range_loop: 'declarator',
  },
  patterns: ['pointer_declarator', 'reference_declarator', 'array_declarator'],
  labels: { preproc_params: '*', destructor_name: '*', namespace_definition: 'name' },

  functions: ['function_definition', 'lambda_expression'],
  branches: [...C_BRANCHES, 'for_range_loop', 'switch_statement', 'conditional_expression'],
  logic: 'binary_expression',

  isTest: ({ name, path }) => name.startsWith('test_') && isTest(path),
  titledTests: { rule: matching('call_expression', /^(TEST_CASE|SCENARIO)\(\s*"/), suite: /^TEST_SUITE/ },
  assertions: matching(
    'call_expression',
    /^((TEST_)?ASSERT|EXPECT|CHECK|REQUIRE|BOOST_(CHECK|REQUIRE)|assert)\w*$/,
    'function',
  ),
  skips: {
    any: [
      matching('call_expression', /^(GTEST_SKIP|SKIP|RETURN_SKIP|TEST_IGNORE\w*)$/, 'function'),
      matching('type_identifier', /^DISABLED_/),
    ],
  },
};

function withBody(kind: Declared['kind'], node: SgNode): Declared[] {
  const name = node.field('name');
  const nameNode = name?.field('name') ?? name;
  return node.field('body') ? [{ kind, nameNode, owner: typeName(fieldText(name, 'scope')) }] : [];
}

/** `TEST(Suite, Name) { … }` reads as a function with two unnamed parameters. */
function testMacro(node: SgNode): Declared[] | undefined {
  const declarator = node.field('declarator');
  if (!TEST_MACRO.test(fieldText(declarator, 'declarator'))) return undefined;
  const parts = childrenOf(declarator?.field('parameters'), 'parameter_declaration');
  const name = parts.map((part) => part.text().replace(/^DISABLED_/, '')).join('.');
  return [{ kind: 'test', nameNode: parts.at(-1), name }];
}

function declarators(node: SgNode): Declared[] {
  const type = node.field('type');
  const own = node
    .fieldChildren('declarator')
    .flatMap((declarator) => declaredBy(declarator, { kind: 'variable', nameNode: null }));
  const isMacroCall = !type && own.some(({ nameNode }) => /^[A-Z\d_]+$/.test(nameNode?.text() ?? ''));
  return isMacroCall ? [] : own;
}

function declaredBy(node: SgNode | null | undefined, outer: Declared): Declared[] {
  if (!node) return [];
  const kind = kindOf(node);
  if (NAMES.includes(kind)) return [{ ...outer, nameNode: node }];
  if (kind === 'qualified_identifier')
    return declaredBy(node.field('name'), { ...outer, owner: typeName(fieldText(node, 'scope')) });
  const inner = node.field('declarator') ?? node.namedChildren()[0];
  const isFunction = kind === 'function_declarator' && kindOf(inner) !== 'parenthesized_declarator';
  return declaredBy(inner, isFunction ? { ...outer, kind: 'function' } : outer);
}
