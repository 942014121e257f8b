import { unique } from '../collections.js';
import { clip } from '../text.js';

export type Command = { name: 'rerun' | 'review' | 'approve-spend' } | { name: 'wontfix'; id: string; reason: string };

/** Who gives a command, and where. */
export interface Standing {
  canWrite: boolean;
  isAuthor: boolean;
  /** Whether Eru has claimed the pull request. */
  isFollowed: boolean;
}

export const COMMAND_USAGE = 'the commands are rerun, review, wontfix ID REASON and approve-spend';

const MAX_REASON_LENGTH = 1_000;

/** Four spaces would make it a code block. */
const COMMAND_LINE = /^\uFEFF? {0,3}\/eru(?:\s|$)/i;
const FENCE_OPENING = /^\s*(?:[-*+] +|\d+[.)] +)?(`{3,}(?=[^`]*$)|~{3,})/;
const TAG_OPENING = /^\s*<(pre|code|blockquote)[\s>]/i;

/** The distinct lines of a comment that speak to Eru, without those that only show or quote a command. */
export function commandLines(body: string): string[] {
  const found: string[] = [];
  let blockEnd: RegExp | undefined;
  for (const line of body.split(/\r\n?|\n/)) {
    if (blockEnd) blockEnd = blockEnd.test(line) ? undefined : blockEnd;
    else if (COMMAND_LINE.test(line)) found.push(line.trim());
    else blockEnd = endOfBlockOpenedBy(line);
  }
  return unique(found);
}

/** Matches the line that ends a code block, an HTML quotation or an HTML comment. */
function endOfBlockOpenedBy(line: string): RegExp | undefined {
  const [opening = '', fence] = FENCE_OPENING.exec(line) ?? [];
  if (fence) return new RegExp(`^\\s{0,${opening.indexOf(fence) + 3}}${fence[0]}{${fence.length},}\\s*$`);
  if (line.lastIndexOf('<!--') > line.lastIndexOf('-->')) return /-->/;
  const [, tag] = TAG_OPENING.exec(`${line} `) ?? [];
  const end = tag ? new RegExp(`</${tag}>`, 'i') : undefined;
  return end?.test(line) ? undefined : end;
}

/** Undefined when the line is none of the commands. */
export function parseCommand(line: string): Command | undefined {
  const [, word = '', id, ...words] = line.split(/\s+/);
  const name = word.toLowerCase();
  if (name === 'rerun' || name === 'review' || name === 'approve-spend') return id ? undefined : { name };
  if (name !== 'wontfix' || !id || words.length === 0) return undefined;
  return { name, id: id.replaceAll('`', '').toLowerCase(), reason: clip(words.join(' '), MAX_REASON_LENGTH) };
}

/** Why a command is not obeyed, or undefined when it is. Only write access can start the spending on a pull request. */
export function refusalOf({ name }: Command, { canWrite, isAuthor, isFollowed }: Standing): string | undefined {
  if (name === 'wontfix' || name === 'approve-spend') {
    if (!canWrite) return 'it needs write access';
    return isFollowed ? undefined : 'Eru has not taken this pull request, which /eru review asks it to';
  }
  if (canWrite) return undefined;
  if (!isAuthor) return "it is for the pull request's author and people with write access";
  return isFollowed ? undefined : 'it needs write access, since Eru has not taken this pull request';
}
