import type { Side } from './diff.js';

export interface Location {
  /** The file's path at the head, whichever side the lines are on. */
  path: string;
  side: Side;
  line: number;
  endLine: number;
}

export function describeLocation({
  path,
  side,
  line,
  endLine = line,
}: Omit<Location, 'endLine'> & { endLine?: number }): string {
  return `${path}:${line}${endLine > line ? `-${endLine}` : ''}${side === 'base' ? ' (base)' : ''}`;
}

/** Lines between two locations in one file: 0 when they overlap, and Infinity across sides. */
export function linesBetween(a: Location, b: Location): number {
  return a.side === b.side ? Math.max(0, a.line - b.endLine, b.line - a.endLine) : Infinity;
}
