/** What became of a verdict on GitHub. `note` says it to a person. */
export type Staging =
  | { status: 'staged' | 'posted'; url: string; note: string }
  /** Only `left-alone` is worth trying again: the person's own words are in the way. */
  | { status: 'head-moved' | 'closed' | 'left-alone' | 'nothing'; note: string };

const nothing = (note: string): Staging => ({ status: 'nothing', note });

export const STAGINGS = {
  staged: (url: string): Staging => ({ status: 'staged', url, note: `A draft review is waiting at ${url}` }),
  posted: (url: string): Staging => ({ status: 'posted', url, note: `The review is posted at ${url}` }),
  headMoved: { status: 'head-moved', note: 'The pull request has a newer head, so this verdict was not staged.' },
  closed: { status: 'closed', note: 'The pull request is closed, so nothing was staged.' },
  leftAlone: {
    status: 'left-alone',
    note: 'You have a pending review that you began or edited. Eru left it alone, and can stage this verdict once you submit or discard it.',
  },
  edited: { status: 'left-alone', note: 'You have edited the draft of this verdict, so Eru left it alone.' },
  submitted: nothing('This verdict has already been submitted.'),
  discarded: nothing('You discarded the draft of this verdict, so it was not staged again.'),
  invalid: nothing('No judge gave a valid ledger, so nothing was staged.'),
  quick: nothing('A quick check is never staged or posted.'),
  local: nothing('Only the review of a pull request can be staged.'),
} satisfies Record<string, Staging | ((url: string) => Staging)>;
