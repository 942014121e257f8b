/** The identifiers and numbers in a text. */
export function tokensOf(text: string): string[] {
  return text.match(/[\p{L}\d_]+/gu) ?? [];
}

/** The words of a name or a text: `parseHTMLTag` and `parse_html_tag` both give parse, html and tag. */
export function wordsOf(text: string): string[] {
  return (text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
}

/** Each pair of neighbouring tokens: a fingerprint that ignores layout and survives small edits. */
export function fingerprint(text: string): Set<string> {
  const tokens = text.match(/\w+|[^\w\s;,]/g) ?? [];
  return new Set(tokens.slice(1).map((token, index) => `${tokens[index]} ${token}`));
}

export function mentions(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0 && name !== ''; at = text.indexOf(name, at + 1)) {
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + name.length))) return true;
  }
  return false;
}

const STOCK_VERBS = new Set(
  'add as find for from get has into is new on read remove set starts ends to try with write each index'.split(' '),
);

/** A name that a standard library is unlikely to use as well. */
export function isDistinctive(name: string): boolean {
  const words = wordsOf(name);
  return words.length > (STOCK_VERBS.has(words[0] ?? '') ? 2 : 1) && !name.startsWith('__');
}
