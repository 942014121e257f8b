/** A stretch of one line. */
export interface Span {
  start: number;
  value: string;
}

export interface Secret {
  /** Such as "a GitHub token". */
  kind: string;
  /** One span, or one for each line of a private key. */
  spans: Span[];
  /** False for what only may be a live credential: it is masked, but does not fail the check. */
  isCertain: boolean;
}

/** Where a pattern with the `d` flag matched its `secret` group, or else the whole match. */
export function spanOf(match: RegExpExecArray): Span {
  return { start: match.indices?.groups?.secret?.[0] ?? match.index, value: match.groups?.secret ?? match[0] };
}
