import picocolors from 'picocolors';
import wrapAnsi from 'wrap-ansi';
import { inert, inertJson } from '../../review/inert.js';

const MAX_COLUMNS = 110;

export type Tone = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';
/** Plain text, or text and how it looks. */
export type Span = string | readonly [text: string, ...tones: Tone[]];

/** Lines for a terminal. All text passes through here, and only here does any gain an escape code. */
export class Page {
  private readonly lines: string[] = [];
  private readonly colors: ReturnType<typeof picocolors.createColors>;

  constructor(private readonly stream: NodeJS.WriteStream = process.stdout) {
    this.colors = picocolors.createColors(Boolean(stream.isTTY) && stream.hasColors());
  }

  /** One line, never wrapped. */
  line(indent: number, ...spans: Span[]): this {
    this.lines.push(' '.repeat(indent) + this.paint(spans).replaceAll('\n', ' '));
    return this;
  }

  /** Prose, wrapped to the terminal. */
  text(indent: number, ...spans: Span[]): this {
    const columns = Math.min(this.stream.columns || MAX_COLUMNS, MAX_COLUMNS) - indent;
    const text = this.stream.isTTY ? wrapAnsi(this.paint(spans), Math.max(columns, 20)) : this.paint(spans);
    for (const row of text.split('\n')) this.lines.push(' '.repeat(indent) + row);
    return this;
  }

  /** A blank line, unless there is one already. */
  gap(): this {
    if (this.lines.at(-1)) this.lines.push('');
    return this;
  }

  /** A titled list, or nothing when it is empty. */
  list(title: string, items: readonly string[], tone: Tone = 'bold'): this {
    if (items.length > 0) this.gap().line(0, [title, 'bold', tone]);
    for (const item of items) this.text(2, item);
    return this;
  }

  /** Rows with their columns aligned. */
  table(indent: number, rows: readonly (readonly Span[])[]): this {
    const textOf = (cell: Span = ''): string => (typeof cell === 'string' ? cell : cell[0]);
    const widths =
      rows[0]?.map((_, column) => rows.reduce((most, row) => Math.max(most, textOf(row[column]).length), 0)) ?? [];
    for (const row of rows) {
      const padding = (column: number): string =>
        column === row.length - 1 ? '' : ' '.repeat((widths[column] ?? 0) - textOf(row[column]).length + 2);
      this.line(indent, ...row.flatMap((cell, column) => [cell, padding(column)]));
    }
    return this;
  }

  toString(): string {
    return this.lines.map((line) => line.trimEnd()).join('\n');
  }

  print(): void {
    this.stream.write(`${this}\n`);
  }

  private paint(spans: readonly Span[]): string {
    const painted = spans.map((span) => {
      const [text, ...tones] = typeof span === 'string' ? [span] : span;
      return tones.reduce((toned, tone) => this.colors[tone](toned), inert(text));
    });
    return painted.join('');
  }
}

export function printJson(value: unknown): void {
  process.stdout.write(`${inertJson(value)}\n`);
}

/** A remark beside the result, on stderr. */
export function say(text: string): void {
  new Page(process.stderr).text(0, text).print();
}
