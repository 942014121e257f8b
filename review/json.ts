/** Rebuilds a JSON value with each leaf replaced. A property whose leaf becomes undefined is left out. */
export function mapLeaves(value: unknown, replace: (leaf: unknown, key?: string) => unknown, key?: string): unknown {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, replace, key));
  if (typeof value !== 'object' || value === null) return replace(value, key);
  const entries = Object.entries(value).map(([name, item]) => [name, mapLeaves(item, replace, name)]);
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
}
