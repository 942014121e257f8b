/** What became of a verdict on GitHub. `note` says it to a person. */
export type Staging =
  | { status: 'staged' | 'posted'; url: string; note: string }
  /** Only `left-alone` is worth trying again: the person's own words are in the way. */
  | { status: 'head-moved' | 'closed' | 'left-alone' | 'nothing'; note: string };
