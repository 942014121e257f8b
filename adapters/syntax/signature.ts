import type { SgNode } from '@ast-grep/napi';
import type { Signature } from '../../review/facts/code/outline.js';
import { oneLine } from '../../review/text.js';
import { kindOf } from './nodes.js';
import type { Tree } from './parse.js';

const RESULT_FIELDS = ['return_type', 'result', 'returns', 'type'];
const COMMENT = /\/\*[\s\S]*?\*\/|(?:\/\/|# ).*/g;
/** More than any function takes. Unlike Infinity, it survives JSON. */
const ANY_NUMBER = 255;

export function signatureOf(tree: Tree, callable: SgNode, nameNode: SgNode): Signature {
  const list = parameterList(callable);
  const result = RESULT_FIELDS.map((field) => callable.field(field)).find(Boolean);
  const name = nameNode.range();
  const lineStart = tree.text.lastIndexOf('\n', name.start.index) + 1;
  const declarationStart = Math.min(callable.range().start.index, name.start.index);
  const start = Math.min(Math.max(lineStart, declarationStart), result?.range().start.index ?? name.start.index);
  const end = Math.max(name.end.index, list?.range().end.index ?? 0, result?.range().end.index ?? 0);
  const text = oneLine(tree.text.slice(start, end).replace(COMMENT, ''));
  const parameters = parametersIn(list);
  const modifiers = tree.text.slice(start, list?.range().start.index ?? end).match(/\b(async|static)\b/g) ?? [];
  const [fewest, most] = arityOf(parameters, list?.text() ?? '');
  // Such a C++ definition omits the default arguments that its class gives.
  const isOutOfLine = kindOf(nameNode.parent()) === 'qualified_identifier';
  return {
    text: text.replace(/\( /g, '(').replace(/,? \)/g, ')'),
    contract: withoutLayout(`${modifiers.sort()}(${parameters})${result?.text() ?? ''}`),
    arity: [isOutOfLine ? 0 : fewest, most],
  };
}

/** C nests the list inside the function's declarators. */
function parameterList(node: SgNode | null | undefined): SgNode | undefined {
  if (!node) return undefined;
  const inner = kindOf(node) === 'reference_declarator' ? node.namedChildren()[0] : node.field('declarator');
  return node.field('parameters') ?? node.field('parameter') ?? parameterList(inner);
}

function parametersIn(list: SgNode | undefined): string[] {
  const nodes = list?.isLeaf() ? [list] : (list?.namedChildren() ?? []);
  const texts = nodes.map((node) => node.text().replace(COMMENT, ''));
  return texts.filter((text) => text !== '' && text !== 'void');
}

function withoutLayout(text: string): string {
  return text
    .replace(/\bfinal\b|\s+/g, '')
    .replace(/[,;](?=[)\]}>])/g, '')
    .replaceAll('"', "'");
}

function arityOf(parameters: string[], list: string): [number, number] {
  const required = parameters.filter((parameter) => !/=|\.\.\.|^this /.test(parameter)).length;
  // C# spreads a `params` parameter over two nodes, its type and its name.
  if (/\bparams /.test(list)) return [required - 2, ANY_NUMBER];
  return [required, list.includes('...') ? ANY_NUMBER : parameters.length];
}
