export type Format = 'json' | 'yaml' | 'toml';

/** Undefined when the text is not valid. A parser is loaded only when a change needs it. */
export async function parseDocument(format: Format, text: string): Promise<unknown> {
  const parse = await parserOf(format);
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

async function parserOf(format: Format): Promise<(text: string) => unknown> {
  if (format === 'json') return JSON.parse;
  if (format === 'toml') return (await import('smol-toml')).parse;
  const yaml = await import('yaml');
  return (text) => yaml.parse(text, { merge: true, uniqueKeys: false, logLevel: 'error' });
}

export function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The entries of the table at a path of keys, where `*` stands for every key. */
export function entriesAt(value: unknown, [key, ...rest]: readonly string[]): [string, unknown][] {
  if (!isTable(value)) return [];
  if (key === undefined) return Object.entries(value);
  return (key === '*' ? Object.values(value) : [value[key]]).flatMap((child) => entriesAt(child, rest));
}
