import type { FileDiff, Side } from '../diff.js';
import { describeLocation, type Location } from '../location.js';
import type { Citation } from '../protocol.js';

/** A gate fact that ties a line outside the diff, such as a stale caller, to the changed line behind it. */
export interface Tie {
  from: { path: string; line: number };
  to: Citation;
}

type Cited = Citation & { endLine?: number };
export type Anchoring = { location: Location; movedFrom?: Citation } | { reason: string };

const WHOLE_FILE_DIMENSIONS = ['premise', 'architecture'];
const TIE_REACH = 2;

/** Holds citations against the diff. */
export class Anchors {
  private readonly files = new Map<string, FileDiff>();

  constructor(
    files: readonly FileDiff[],
    private readonly ties: readonly Tie[] = [],
  ) {
    for (const file of files) if (file.oldPath) this.files.set(file.oldPath, file);
    for (const file of files) this.files.set(file.path, file);
  }

  /** Where a finding belongs: where it points, else where its evidence or a fact leads, else nowhere. */
  anchor(finding: Cited & { evidence?: Citation[] }, dimension: string): Anchoring {
    const location = this.inDiff(finding) ?? (WHOLE_FILE_DIMENSIONS.includes(dimension) && this.inFile(finding));
    if (location) return { location };
    const { path, side, line } = finding;
    const moved = [...(finding.evidence ?? []), ...this.tiedTo(finding)].map((lead) => this.inDiff(lead)).find(Boolean);
    if (moved) return { location: moved, movedFrom: { path, side, line } };
    const fault = this.fileOf(path) ? 'is outside the diff' : 'is in a file that the change does not touch';
    return { reason: `${describeLocation(finding)} ${fault}, and no evidence ties it to a changed line.` };
  }

  /** The part of a citation that lies in one hunk. */
  inDiff(cited: Cited): Location | undefined {
    const file = this.fileOf(cited.path);
    if (!file) return undefined;
    const side = sideIn(file, cited.side);
    const endLine = Math.max(cited.line, cited.endLine ?? 0);
    for (const hunk of file.hunks) {
      const inside = hunk.lines.flatMap((row) => row[side] ?? []).filter((at) => at >= cited.line && at <= endLine);
      const [first, last] = [inside[0], inside.at(-1)];
      if (first !== undefined && last !== undefined) return { path: file.path, side, line: first, endLine: last };
    }
    return undefined;
  }

  private inFile(cited: Cited): Location | undefined {
    const file = this.fileOf(cited.path);
    const line = Math.max(1, cited.line);
    return (
      file && { path: file.path, side: sideIn(file, cited.side), line, endLine: Math.max(line, cited.endLine ?? 0) }
    );
  }

  private tiedTo({ path, line, endLine = line }: Cited): Citation[] {
    const isNear = (at: number): boolean => at >= line - TIE_REACH && at <= endLine + TIE_REACH;
    return this.ties.filter(({ from }) => from.path === path && isNear(from.line)).map(({ to }) => to);
  }

  private fileOf(path: string): FileDiff | undefined {
    return this.files.get(path) ?? this.files.get(path.replace(/^(\.|a|b)?\//, ''));
  }
}

/** An added or deleted file has one side, whichever the reviewer named. */
function sideIn(file: FileDiff, named: Side): Side {
  if (file.status === 'added') return 'head';
  return file.status === 'deleted' ? 'base' : named;
}
