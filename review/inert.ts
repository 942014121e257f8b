/** Control characters, and those that reorder text. Tabs and line feeds are harmless. */
const ACTIVE = /[^\P{Cc}\t\n]|\p{Bidi_Control}/gu;

/** Text from a repository or a model, made unable to drive the terminal. */
export function inert(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(ACTIVE, '\uFFFD');
}

/** JSON that says the same, with nothing in it that a terminal would act on. */
export function inertJson(value: unknown): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value, null, 2).replace(ACTIVE, escaped);
}
