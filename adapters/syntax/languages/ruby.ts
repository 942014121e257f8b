import type { SgNode } from '@ast-grep/napi';
import { isTest } from '../../../review/paths.js';
import type { Declared, Grammar } from '../grammar.js';
import { childrenOf, fieldText, kindOf, lineOf, matching, ofKinds, typeName, unquoted } from '../nodes.js';

const DEFINES_MANY = /^(attr_(reader|accessor)|delegate|def_delegators)$/;
const DEFINES_ONE = /^(alias_method|define_method|scope)$/;

/** A file can only add to these. */
const CORE_TYPE =
  /^(Array|Class|Enumerable|File|Float|Hash|Integer|IO|Kernel|Module|NilClass|Numeric|Object|Range|String|Symbol|Thread|Time)$/;

export const ruby: Grammar = {
  definitions: {
    class: (node) => container('class', node),
    module: (node) => container('module', node),
    method: (node) => {
      const isPrivate = /^(private|protected)$/.test(fieldText(node.parent()?.parent(), 'method'));
      return [{ kind: 'function', nameNode: node.field('name'), visibility: isPrivate ? 'internal' : undefined }];
    },
    singleton_method: (node) => [{ kind: 'function', nameNode: node.field('name'), visibility: 'public' }],
    alias: (node) => [{ kind: 'field', nameNode: node.field('name'), name: fieldText(node, 'name').replace(':', '') }],
    assignment: (node) =>
      kindOf(node.field('left')) === 'constant' ? [{ kind: 'variable', nameNode: node.field('left') }] : [],
    call: generatedMethods,
  },
  extensions: { class: (node) => fieldText(node, 'name'), module: (node) => fieldText(node, 'name') },
  constructorName: 'initialize',
  section: (node) => {
    const word = kindOf(node) === 'identifier' ? node.text() : '';
    if (word === 'public') return 'public';
    return word === 'private' || word === 'protected' ? 'internal' : undefined;
  },
  visibility: () => undefined,
  overrides: ({ kind, text }) => kind === 'method' && /\bsuper\b/.test(text),

  imports: {
    rule: matching('call', /^(require|require_relative|load|autoload)$/, 'method'),
    read: (node) =>
      childrenOf(node.field('arguments'), 'string').map((path) => ({
        module: (fieldText(node, 'method') === 'require_relative' ? './' : '') + unquoted(path),
        line: lineOf(node),
      })),
  },

  identifiers: ['identifier', 'constant'],
  bindings: {
    method_parameters: '*',
    block_parameters: '*',
    lambda_parameters: '*',
    optional_parameter: 'name',
    keyword_parameter: 'name',
    exception_variable: '*',
    assignment: 'left',
    operator_assignment: 'left',
    for: 'pattern',
  },
  patterns: [
    'left_assignment_list',
    'splat_parameter',
    'hash_splat_parameter',
    'block_parameter',
    'destructured_parameter',
  ],
  labels: { method: 'name', singleton_method: 'name', setter: 'name' },

  functions: ['method', 'singleton_method', 'do_block', 'block'],
  branches: [
    'if',
    'unless',
    'while',
    'until',
    'for',
    'case',
    'case_match',
    'rescue',
    'conditional',
    'if_modifier',
    'unless_modifier',
    'while_modifier',
    'until_modifier',
  ],
  arms: ['elsif'],
  logic: 'binary',

  isTest: ({ name, path }) => name.startsWith('test_') && isTest(path),
  titledTests: {
    rule: {
      ...matching('call', /^(RSpec\.)?[xf]?(it|test|specify|scenario|describe|context|feature)[ (]/),
      has: { field: 'block', ...ofKinds(['block', 'do_block']) },
    },
    suite: /^(RSpec\.)?[xf]?(describe|context|feature)/,
  },
  assertions: matching('call', /^(assert|refute)\w*$|^(must|wont)_\w+$|^(to|not_to|to_not)$/, 'method'),
  skips: {
    any: [
      matching('call', /^(skip|pending|omit)(_if|_unless)?[ (]/),
      { ...matching('identifier', /^x(it|specify|scenario|describe|context)$/), inside: { kind: 'call' } },
      {
        ...matching('identifier', /^(skip|pending)$/),
        inside: ofKinds(['body_statement', 'if_modifier', 'unless_modifier']),
      },
    ],
  },
  focuses: {
    any: [
      { ...matching('identifier', /^f(it|describe|context)$/), inside: matching('call', /^\w+[ (]["']/) },
      {
        ...matching(['simple_symbol', 'pair'], /^(:focus|focus: true)$/),
        inside: { inside: matching('call', /^(it|describe|context)$/, 'method') },
      },
    ],
  },
};

function container(kind: Declared['kind'], node: SgNode): Declared[] {
  const name = node.field('name');
  if (CORE_TYPE.test(name?.text() ?? '') && kindOf(node.parent()) === 'program') return [];
  const mixins = childrenOf(node.field('body'), 'call').filter((call) =>
    /^(include|extend|prepend)$/.test(fieldText(call, 'method')),
  );
  const parents = [fieldText(node, 'superclass').slice(1), ...mixins.map((call) => fieldText(call, 'arguments'))];
  const supertypes = parents.flatMap((parent) => typeName(parent) ?? []);
  return [{ kind, nameNode: name?.field('name') ?? name, owner: typeName(fieldText(name, 'scope')), supertypes }];
}

function generatedMethods(call: SgNode): Declared[] {
  const macro = fieldText(call, 'method');
  if (!DEFINES_MANY.test(macro) && !DEFINES_ONE.test(macro)) return [];
  const symbols = childrenOf(call.field('arguments'), 'simple_symbol').slice(
    0,
    DEFINES_ONE.test(macro) ? 1 : undefined,
  );
  return symbols.map((nameNode) => ({ kind: 'field', nameNode, name: nameNode.text().slice(1) }));
}
