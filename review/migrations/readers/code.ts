import { lineFinder, passagesOf, type Range, rangeAt, withoutComments } from '../../facts/project/source.js';
import { languageOf } from '../../paths.js';

const SQL =
  /\bselect\b[\s\S]*\bfrom\b|\b(?:insert\s+(?:\w+\s+){0,2}into|delete\s+from|(?:inner|left|right|outer)\s+join|truncate\s+table)\s|\bupdate\s+\S+\s+(?:\w+\s+){0,2}set\s/i;
/** "Select a name from users" is a sentence. */
const SENTENCE = /^\W*[A-Z][a-z]+ [a-z][^=*]*$/;
const INTERPOLATION = /\{[^}]*$|\$\w+->$/;
const STRING_SEAM = /^[\s+.\\]*$/;
const DECLARATION =
  /^[ \t]*(?:(?:export|default|public|final|abstract|data|sealed|partial|pub)\s+){0,3}(?:class|model|struct|type(?=\s+\w+\s+struct))\s+(?:\w+::)*(\w+).*/gm;

export interface Declaration extends Range {
  name: string;
  /** Its first line, and the annotations above it. */
  header: string;
  body: string;
}

/** A source file without its comments. */
export class Code {
  readonly text: string;
  readonly lineAt: (offset: number) => number;
  readonly queries: (Range & { sql: string })[];
  readonly declarations: Declaration[];
  private readonly strings: Range[];

  constructor(
    readonly path: string,
    source: string,
  ) {
    this.text = withoutComments(path, source);
    this.lineAt = lineFinder(this.text);
    this.strings = passagesOf(path, this.text);
    this.queries = (/\.(sql|xml)$/i.test(path) ? this.statements() : this.joinedStrings())
      .map(({ start, end }) => ({ start, end, sql: this.text.slice(start, Math.min(end, start + 10_000)) }))
      .filter(({ sql }) => SQL.test(sql) && !SENTENCE.test(sql));
    this.declarations = [...this.text.matchAll(DECLARATION)].map((match) => this.declared(match));
  }

  before(offset: number, length: number): string {
    return this.text.slice(Math.max(offset - length, 0), offset);
  }

  queryAt(offset: number): string | undefined {
    return rangeAt(this.queries, offset)?.sql;
  }

  /** Whether `offset` is in the plain text of a string, after its first character and outside any interpolation. */
  isInText(offset: number): boolean {
    const string = languageOf(this.path) && rangeAt(this.strings, offset);
    return (
      !!string &&
      offset > string.start + 1 &&
      !INTERPOLATION.test(this.before(offset, Math.min(offset - string.start, 120)))
    );
  }

  /** Rust keeps a file's tests at its end. */
  isInTests(offset: number): boolean {
    return this.path.endsWith('.rs') && this.text.lastIndexOf('#[cfg(test)]\nmod ', offset) >= 0;
  }

  declarationAt(offset: number): Declaration | undefined {
    return this.declarations.findLast(({ start, end }) => start <= offset && offset < end);
  }

  private statements(): Range[] {
    const ends = [...this.text.matchAll(/;|<\/(?:select|insert|update|delete)>|$/g)].map((match) => match.index);
    return ends.map((end, index) => ({ start: ends[index - 1] ?? 0, end }));
  }

  /** A query is often written as several strings in a row. */
  private joinedStrings(): Range[] {
    const joined: Range[] = [];
    for (const string of this.strings) {
      const last = joined.at(-1);
      if (last && STRING_SEAM.test(this.text.slice(last.end, string.start))) last.end = string.end;
      else joined.push({ ...string });
    }
    return joined;
  }

  /** A declaration ends at the next line that is indented no deeper, an opening brace aside. */
  private declared(match: RegExpExecArray): Declaration {
    const [firstLine, name = ''] = match;
    const closer = new RegExp(`\\n[ \\t]{0,${firstLine.search(/\S/)}}[^\\s{)]`, 'g');
    closer.lastIndex = match.index + firstLine.length;
    const end = closer.exec(this.text)?.index ?? this.text.length;
    const annotations = /(?:^[ \t]*(?:@|#?\[).*\n)*$(?![\s\S])/m.exec(this.before(match.index, 400))?.[0] ?? '';
    return { name, header: annotations + firstLine, body: this.text.slice(match.index, end), start: match.index, end };
  }
}
