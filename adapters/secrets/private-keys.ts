import { type Secret, type Span, spanOf } from './secret.js';

const KEY_BLOCK = /-----BEGIN[A-Z0-9 ]{1,20}PRIVATE KEY(?: BLOCK)?-----(?<secret>(?:(?!-----).){0,20000})/dgs;

/** An escaped line break is no part of a line, and neither is a leading `+`, which may be a diff's. */
const BASE64_RUN = /\\+[rn]|(?<secret>[A-Za-z0-9/][A-Za-z0-9+/]{7,}={0,2})/dg;
const FULL_LINE_LENGTH = 40;
const BARE_LINE = /(?<![A-Za-z0-9/=])[A-Za-z0-9/][A-Za-z0-9+/]{61,69}(?=\r?$)/gm;

/** Finds a key however its lines are quoted, escaped, indented or numbered. */
export function findPrivateKeys(text: string): Secret[] {
  return [...text.matchAll(KEY_BLOCK)].flatMap((match) => {
    const isClosed = text.startsWith('-----END', match.index + match[0].length);
    const spans = keyLines(spanOf(match), isClosed);
    const isCertain = isClosed && !/ENCRYPTED\b|\.\.\.|…/.test(match[0]);
    return spans.length === 0 ? [] : [{ kind: 'a private key', spans, isCertain }];
  });
}

/** Lines that may come from the middle of a key, as in an excerpt of a file that the change does not touch. */
export function findBareKeyLines(text: string): Span[] {
  return [...text.matchAll(BARE_LINE)]
    .map(spanOf)
    .filter(({ value }) => shareOfCapitals(value) >= (/\d/.test(value) ? 0.1 : 0.2));
}

function keyLines(body: Span, isClosed: boolean): Span[] {
  const runs = [...body.value.matchAll(BASE64_RUN)]
    .filter((match) => match.groups?.secret)
    .map((match) => ({ start: body.start + match.index, value: match[0] }));
  // Any one line may happen to look like a name, so the block is judged as a whole.
  if (!runs.some(({ value }) => value.length >= FULL_LINE_LENGTH && shareOfCapitals(value) >= 0.2)) return [];
  const isFull = ({ value }: Span): boolean => value.length >= FULL_LINE_LENGTH;
  const rest = isClosed ? runs.slice(runs.findLastIndex(isFull) + 1) : [];
  return [...runs.filter(isFull), ...rest.filter(({ value }) => value.length % 4 === 0 || /[A-Z\d]/.test(value))];
}

/** Base64 is rich in capitals, unlike a long name, a path or a hash. */
function shareOfCapitals(value: string): number {
  return /[a-z]/.test(value) ? value.replace(/[^A-Z]/g, '').length / value.length : 0;
}
