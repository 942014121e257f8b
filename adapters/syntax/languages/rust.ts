import { basename } from 'node:path/posix';
import type { SgNode } from '@ast-grep/napi';
import type { Import } from '../../../review/facts/code/outline.js';
import type { Grammar } from '../grammar.js';
import { fieldText, kindOf, lineOf, matching, named, splitPath, typeName } from '../nodes.js';

export const rust: Grammar = {
  definitions: {
    function_item: 'function',
    function_signature_item: 'function',
    struct_item: 'class',
    union_item: 'class',
    enum_item: 'type',
    trait_item: 'type',
    type_item: 'type',
    enum_variant: 'field',
    field_declaration: 'field',
    const_item: (node) => (fieldText(node, 'name') === '_' ? [] : named('variable', node)),
    static_item: 'variable',
    macro_definition: 'macro',
    mod_item: (node) => (node.field('body') && /^tests?$/.test(fieldText(node, 'name')) ? named('suite', node) : []),
  },
  extensions: { impl_item: (node) => typeName(fieldText(node, 'type')) ?? fieldText(node, 'type') },
  annotations: ['attribute_item'],
  visibility: ({ lead, parent }) =>
    /\bpub\s|macro_export/.test(lead) || /^(trait|enum)_item$/.test(kindOf(parent)) || parent?.field('trait')
      ? 'public'
      : 'internal',
  overrides: ({ parent }) => Boolean(parent?.field('trait')),

  imports: {
    rule: { any: [{ kind: 'use_declaration' }, matching('mod_item', /^[^{]*;$/)] },
    read: (node, path) => {
      const name = fieldText(node, 'name');
      const imports = name
        ? [{ module: `self/${name}`, local: name, line: lineOf(node) }]
        : used(node.field('argument'), '');
      const isInline = node.ancestors().some((outer) => kindOf(outer) === 'mod_item');
      return imports.map((item) => ({ ...item, module: relative(item.module, path, isInline) }));
    },
  },

  identifiers: ['identifier', 'type_identifier', 'field_identifier', 'shorthand_field_identifier'],
  bindings: {
    parameter: 'pattern',
    let_declaration: 'pattern',
    let_condition: 'pattern',
    for_expression: 'pattern',
    closure_parameters: '*',
    field_pattern: '*',
    field_declaration: 'name',
    function_item: 'name',
  },
  patterns: [
    'tuple_pattern',
    'mut_pattern',
    'ref_pattern',
    'reference_pattern',
    'slice_pattern',
    'tuple_struct_pattern',
  ],
  labels: {
    mod_item: 'name',
    struct_item: 'name',
    enum_item: 'name',
    type_binding: 'name',
  },
  literalType: (identifier) => {
    const isKey = kindOf(identifier.parent()) === 'field_initializer' && kindOf(identifier) === 'field_identifier';
    return isKey ? fieldText(identifier.parent()?.parent()?.parent(), 'name') : undefined;
  },

  functions: ['function_item', 'closure_expression'],
  branches: ['if_expression', 'for_expression', 'while_expression', 'loop_expression', 'match_expression'],
  logic: 'binary_expression',

  isTest: ({ lead }) => /#\[(\w+::)*(\w*test|test_case|bench)\b/.test(lead),
  assertions: matching('macro_invocation', /^(\w+::)?assert\w*$/, 'macro'),
  skips: matching('attribute_item', /^#\[(ignore\b|cfg_attr\(.*,\s*ignore\b)/),
};

function used(node: SgNode | null, prefix: string): Import[] {
  if (!node || kindOf(node).endsWith('comment')) return [];
  if (kindOf(node) === 'use_list') return node.namedChildren().flatMap((item) => used(item, prefix));
  if (kindOf(node) === 'scoped_use_list') return used(node.field('list'), `${prefix}::${fieldText(node, 'path')}`);
  const alias = fieldText(node, 'alias');
  const path = `${prefix}::${alias ? fieldText(node, 'path') : node.text()}`;
  const { module, name } = splitPath(path.replace(/::self$/, ''));
  return [{ module, name, local: alias || name, line: lineOf(node) }];
}

/** Turns `crate`, `self` and `super` into steps from the file's folder. */
function relative(module: string, path: string, isInline: boolean): string {
  const stem = basename(path, '.rs');
  const self = ['mod', 'lib', 'main'].includes(stem) ? '.' : `./${stem}`;
  const depth = path.split('/').reverse().indexOf('src') - 1;
  return module
    .replace(/^crate\b/, `.${'/..'.repeat(Math.max(depth, 0))}`)
    .replace(/^self\b/, self)
    .replace(/^super\b/, isInline ? self : `${self}/..`)
    .replace(/\bsuper\b/g, '..');
}
