export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? noun : many}`;
}

export function dollars(usd: number): string {
  return usd > 0 && usd < 0.005 ? '<$0.01' : `$${usd.toFixed(2)}`;
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/\p{Surrogate}$/u, '')}…`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** Lines as git counts them, without their endings. */
export function linesOf(text: string): string[] {
  const lines = text.split(/\r?\n/);
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}

/** "a, b, c and 4 more" */
export function someOf(items: readonly string[], shown = 3): string {
  const rest = items.length - shown;
  return items.slice(0, shown).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

/** The first `shown` items of a list, and a last one that counts the rest. */
export function capped(items: readonly string[], shown: number): string[] {
  return items.length > shown ? [...items.slice(0, shown), `and ${items.length - shown} more`] : [...items];
}

/** A Markdown code block that nothing inside it can close. */
export function fenced(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}\n${text.replace(/\n$/, '')}\n${fence}`;
}

/** Orders by code unit, so that the result does not depend on the machine's locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** A pattern that matches any of these texts and nothing else, in JavaScript, Rust and POSIX alike. */
export function anyOf(texts: readonly string[]): string {
  return `(${texts.map((text) => text.replace(/[$?*+.^|\\()[{]/g, '\\$&')).join('|')})`;
}
