// Text from a model or from the change goes through one of these on its way into a comment.
import { capped, clip, fenced, oneLine } from '../text.js';

/** GitHub allows 65,536 characters. The rest is for the marker. */
const MAX_COMMENT_LENGTH = 65_000;
const MAX_PHRASE_LENGTH = 400;
const MAX_PROSE_LENGTH = 4_000;
const MAX_LIST_ITEMS = 60;

const CODE_BLOCK = /^ {0,3}```[^`\n]*\n(.*?)\n {0,3}```[ \t]*$/ms;
const TOKEN = /(?<!`)(`{1,3})(?!`)(.+?)(?<!`)\1(?!`)|`+|[^\s`]+/g;
/** GitHub finds these after it has parsed the Markdown, so escaping does not stop them. Only a code span does. */
const LIVE_WORD = /@|#\d|gh-\d|:\/\/|www\.|:[\w+-]+:|(?<!\w)\/eru/i;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '`': '&#96;' };

export function code(text: string): string {
  const content = clip(oneLine(text), MAX_PHRASE_LENGTH);
  const longestRun = Math.max(0, ...(content.match(/`+/g) ?? []).map((run) => run.length));
  const ticks = '`'.repeat(longestRun + 1);
  return longestRun > 0 || content === '' ? `${ticks} ${content} ${ticks}` : ticks + content + ticks;
}

/** One line, in which only code spans keep their meaning. */
export function phrase(text: string): string {
  return escapeLine(clip(oneLine(text), MAX_PHRASE_LENGTH));
}

/** Paragraphs, in which only code and lists keep their meaning. It must begin a paragraph, and end one. */
export function prose(text: string): string {
  const parts = clip(text.replaceAll('\r\n', '\n'), MAX_PROSE_LENGTH).split(CODE_BLOCK);
  const paragraphs = (part: string): string => part.trim().split('\n').map(oneLine).map(escapeLine).join('\n');
  return parts
    .map((part, index) => (index % 2 === 1 ? fenced(part) : paragraphs(part)))
    .filter(Boolean)
    .join('\n\n');
}

function escapeLine(line: string): string {
  let previous = '';
  const escaped = line.replace(TOKEN, (token, _ticks, span?: string, at = 0) => {
    const safe = span === undefined ? escapeWord(token) : code(span);
    // Two code spans that touched would be read as one with other bounds.
    const touches = previous.endsWith('`') && safe.startsWith('`') && line[at - 1] !== ' ';
    previous = safe;
    return touches ? ` ${safe}` : safe;
  });
  // Such a line would make the one above it a heading or a table.
  return escaped.replace(/^(?=[-=: ]+$)/, '\\');
}

function escapeWord(word: string): string {
  if (!LIVE_WORD.test(word)) return word.replace(/[&<>`\\*_[\]#|~$]/g, (sign) => ENTITIES[sign] ?? `\\${sign}`);
  const [, opening, core = '', closing] = /^([("']?)(.*?)([.,;!?)"']{0,3})$/s.exec(word) ?? [];
  return `${opening}${code(core)}${closing}`;
}

/** Nothing when there are no items. */
export function list(heading: string, items: readonly string[]): string | undefined {
  const rows = capped(items, MAX_LIST_ITEMS).map((item) => `- ${item}`);
  return rows.length > 0 ? `**${heading}**\n\n${rows.join('\n')}` : undefined;
}

export function folded(summary: string, blocks: readonly string[]): string {
  return [`<details><summary>${summary}</summary>`, ...blocks, '</details>'].join('\n\n');
}

/** Joins the blocks that fit in one comment. None is cut, since half a code block would bare what follows. */
export function document(blocks: readonly (string | false | undefined)[], reviewId: string): string {
  const present = blocks.filter((block): block is string => Boolean(block));
  let room = MAX_COMMENT_LENGTH;
  const kept = present.filter((block) => {
    const fits = block.length + 2 <= room;
    if (fits) room -= block.length + 2;
    return fits;
  });
  if (kept.length < present.length) kept.push(`Some of this was too long for GitHub: \`eru show ${reviewId}\` has it.`);
  return kept.join('\n\n');
}
