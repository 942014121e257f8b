// In one case throughout, since a random token spells a short word in mixed case far more often.
const PLACEHOLDER_WORDS = [
  'example',
  'sample',
  'placeholder',
  'dummy',
  'fake',
  'your',
  'redacted',
  'changeme',
  'xxxxx',
];
const PLACEHOLDER_SPELLINGS = PLACEHOLDER_WORDS.flatMap((word) => [
  word,
  word.toUpperCase(),
  word.charAt(0).toUpperCase() + word.slice(1),
]);
const TEMPLATE = /[{<[]|^[$%@:#]\w+%?$|\$\(|^%\(|\*\*\*|\.\.\.|…/;

/** How the keys start that vendors print in their manuals: the Azure storage emulator's, and GitHub's. */
const PUBLISHED_KEYS = /^(Eby8vdM02xNOcqFl|gh[pousr]_16C7e42F292c6912E)/;

export function isPlaceholder(value: string): boolean {
  return (
    TEMPLATE.test(value) || PUBLISHED_KEYS.test(value) || PLACEHOLDER_SPELLINGS.some((word) => value.includes(word))
  );
}

/** Short words and numbers between separators, as in `xoxb-test-token-1`. */
export function isWords(value: string): boolean {
  return value.split(/[-_.]/).every((word) => /^([A-Z]?[a-z]{0,15}|[A-Z]{0,15})\d{0,6}$/.test(word));
}

/** Mostly runs such as `abcdef`, `123456` or `000000`. */
export function isPatterned(value: string): boolean {
  return shareOfPairs(value, (a, b) => [0, 1].includes(b.charCodeAt(0) - a.charCodeAt(0))) >= 0.5;
}

/** Hexadecimal, or switching between digits and cases more often than a name does. */
export function looksRandom(value: string): boolean {
  if (!/\d/.test(value) || !/[a-z]/i.test(value)) return false;
  const isSwitch = (a: string, b: string): boolean => /[a-z][A-Z]|[a-zA-Z]\d|\d[a-zA-Z]/.test(a + b);
  return /^[\da-f-]{20,}$/i.test(value) || shareOfPairs(value, isSwitch) >= 0.3;
}

function shareOfPairs(value: string, holds: (a: string, b: string) => boolean): number {
  let count = 0;
  for (let at = 1; at < value.length; at++) if (holds(value.charAt(at - 1), value.charAt(at))) count++;
  return count / value.length;
}
