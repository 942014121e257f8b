import type { DiffLine, FileDiff } from '../diff.js';
import { describeFile, fileFact } from '../facts/files.js';
import { clip, fenced } from '../text.js';

/** A longer line is cut short, and the plan names that as a gap. */
export const MAX_LINE_LENGTH = 10_000;

/** About 60,000 tokens: small enough that a reviewer still reads it closely. */
const PART_LENGTH = 200_000;

const MARKS = { added: '+', removed: '-', context: ' ' };

export const DIFF_LEGEND =
  'Each row is a line number, a mark and the line. A removed line (-) has its number at the base; an added (+) or unchanged line has its number at the head.';

export interface DiffPart {
  text: string;
  paths: string[];
}

/** The whole diff of the files under review, cut between rows into parts that one reviewer can hold. */
export function diffParts(files: readonly FileDiff[]): DiffPart[] {
  const parts: DiffPart[] = [];
  for (const file of files.filter(({ setAside }) => !setAside)) {
    for (const piece of piecesOf(file)) {
      const last = parts.at(-1);
      if (last && last.text.length + piece.length <= PART_LENGTH) {
        last.text += `\n\n${piece}`;
        last.paths.push(file.path);
      } else parts.push({ text: piece, paths: [file.path] });
    }
  }
  return parts;
}

export function diffRows(file: FileDiff): string[] {
  return file.hunks.flatMap((hunk) => [`@@ ${hunk.heading}`.trimEnd(), ...hunk.lines.map(rowOf)]);
}

function rowOf({ kind, text, base, head }: DiffLine): string {
  return `${head ?? base} ${MARKS[kind]}${clip(text, MAX_LINE_LENGTH)}`;
}

function piecesOf(file: FileDiff): string[] {
  const { base, head } = file.modes;
  const mode = head && head !== (base ?? '100644') ? `, git mode ${head}` : '';
  const title = `## ${describeFile(fileFact(file))}${mode}`;
  const chunks = [''];
  for (const row of diffRows(file)) {
    if ((chunks.at(-1)?.length ?? 0) + row.length > PART_LENGTH) chunks.push('');
    chunks[chunks.length - 1] += `${row}\n`;
  }
  return chunks.map(
    (rows, index) => `${title}${index > 0 ? ', continued' : ''}\n${rows ? fenced(rows) : 'No lines changed.'}`,
  );
}
