import { EruError, messageOf } from '../../review/errors.js';
import { clip, oneLine } from '../../review/text.js';
import type { Access } from './host.js';

/** `passing`: it may go better next time, and a write may have happened all the same. */
export type FailureKind = 'passing' | 'bad-token' | 'forbidden' | 'not-found' | 'refused';

const GRAPHQL_KINDS: Record<string, FailureKind> = {
  RATE_LIMITED: 'passing',
  INTERNAL: 'passing',
  FORBIDDEN: 'forbidden',
  INSUFFICIENT_SCOPES: 'forbidden',
  NOT_FOUND: 'not-found',
};
const HTTP_KINDS: Record<number, FailureKind> = {
  401: 'bad-token',
  403: 'forbidden',
  404: 'not-found',
  429: 'passing',
};
/** These come as 403 or 422. The last means that a draft has appeared since we looked. */
const PASSING = /rate limit|submitted too quickly|one pending review|something went wrong/i;

export class GitHubError extends EruError {
  constructor(
    readonly kind: FailureKind,
    problem: string,
    remedy: string,
  ) {
    super(kind === 'passing' || kind === 'refused' ? 'github' : 'github-setup', problem, remedy);
  }
}

/** `subject` says what was asked for. */
export function explain(error: unknown, subject: string, { apiUrl, variable }: Access): GitHubError {
  const kind = kindOf(error);
  const remedy = {
    passing: `Check that ${apiUrl} is up, and try again later. Finished work is kept.`,
    'bad-token': `Put a valid token for ${apiUrl} in ${variable}.`,
    forbidden: `Give the token in ${variable} access to the repository. docs/github.md lists the permissions.`,
    'not-found': `Check the address, and that the token in ${variable} can read the repository.`,
    refused: 'Try again. Finished work is kept.',
  }[kind];
  return new GitHubError(kind, `GitHub failed on ${subject}: ${clip(oneLine(messageOf(error)), 300)}`, remedy);
}

function kindOf(error: unknown): FailureKind {
  const { status, errors } = error as { status?: number; errors?: { type?: string }[] };
  if (PASSING.test(messageOf(error))) return 'passing';
  if (errors) return GRAPHQL_KINDS[errors[0]?.type ?? ''] ?? 'refused';
  return status === undefined || status >= 500 ? 'passing' : (HTTP_KINDS[status] ?? 'refused');
}

/** For `catch`: these kinds of failure are an answer, which is undefined. */
export function tolerate(...kinds: FailureKind[]): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof GitHubError && kinds.includes(error.kind))) throw error;
  };
}
