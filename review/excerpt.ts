import { describeLocation, type Location } from './location.js';
import { clip, fenced, linesOf } from './text.js';

const MAX_CITED_LINES = 30;
const MAX_LINE_LENGTH = 400;

export interface ExcerptLine {
  number: number;
  text: string;
  isCited: boolean;
}

/** The cited lines of a file, and `margin` lines around them. Empty when the file has no such lines. */
export function excerptOf(text: string | undefined, { line, endLine }: Location, margin: number): ExcerptLine[] {
  const lines = linesOf(text ?? '');
  if (line < 1 || line > lines.length) return [];
  const first = Math.max(1, line - margin);
  const last = Math.min(endLine + margin, line + MAX_CITED_LINES);
  return lines.slice(first - 1, last).map((row, index) => {
    const number = first + index;
    return { number, text: clip(row, MAX_LINE_LENGTH), isCited: number >= line && number <= endLine };
  });
}

export function quoteExcerpt(location: Location, excerpt: readonly ExcerptLine[]): string {
  if (excerpt.length === 0) return `${describeLocation(location)}: git has no such line.`;
  const rows = excerpt.map(({ number, text, isCited }) => `${isCited ? '>' : ' '} ${number} ${text}`);
  return `${describeLocation(location)}\n${fenced(rows.join('\n'))}`;
}
