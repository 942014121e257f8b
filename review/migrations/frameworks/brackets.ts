const TOKEN = /"""[\s\S]*?"""|'''[\s\S]*?'''|"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|[()[\]{},]/gs;

/** Deeper than any real migration. Without a limit, calls that never close would each be read to the end. */
const MAX_DEPTH = 30;

export interface Piece {
  text: string;
  at: number;
}

/** The items between top-level commas, from `start` to the bracket that closes the list, and where that is. */
export function listFrom(code: string, start: number): { items: Piece[]; end: number } {
  const cuts = [start - 1];
  let depth = 0;
  TOKEN.lastIndex = start;
  let token = TOKEN.exec(code);
  for (; token && depth < MAX_DEPTH; token = TOKEN.exec(code)) {
    if ('([{'.includes(token[0])) depth++;
    else if (')]}'.includes(token[0]) && --depth < 0) break;
    else if (token[0] === ',' && depth === 0) cuts.push(token.index);
  }
  const end = token?.index ?? code.length;
  const items = cuts.map((cut, index) => ({ text: code.slice(cut + 1, cuts[index + 1] ?? end), at: cut + 1 }));
  return { items: items.filter((item) => item.text.trim() !== ''), end };
}

export function endOf(match: RegExpExecArray): number {
  return match.index + match[0].length;
}

/** The name in an argument that is nothing but a string or a symbol. */
export function literalName(argument = ''): string | undefined {
  return /^\s*(?::|:?[ub]?["'])([\w.]+)["']?\s*$/.exec(argument)?.[1];
}
