import picomatch from 'picomatch';
import type { Selection } from '../settings/serve.js';

/** What selection goes by. */
export interface Applicant {
  isDraft: boolean;
  author: string;
  baseBranch: string;
  labels: string[];
  requestedReviewers: string[];
}

/** Someone whose token Eru holds. */
export interface Person {
  login: string;
  /** Their key under `github.people`. The owner of `GITHUB_TOKEN` has none. */
  key?: string;
}

/** Why a pull request is reviewed, or undefined when it is not. */
export function groundToReview(pull: Applicant, rules: Selection, people: readonly Person[]): string | undefined {
  if (isRuledOut(pull, rules)) return undefined;
  const requested = rules.reviewRequests && personAmong(pull.requestedReviewers, people);
  if (requested) return `it requests the review of ${requested.login}`;
  const label = pull.labels.find((name) => isAmong(name, rules.labels));
  if (label) return `it has the label ${label}`;
  return isAmong(pull.author, rules.authors) || rules.authors.includes('*') ? `it is by ${pull.author}` : undefined;
}

function isRuledOut({ isDraft, author, baseBranch }: Applicant, rules: Selection): boolean {
  if ((isDraft && !rules.drafts) || isAmong(author, rules.skipAuthors)) return true;
  return rules.baseBranches !== undefined && !picomatch.isMatch(baseBranch, rules.baseBranches, { nonegate: true });
}

/** The first of Eru's people to be among these logins. */
export function personAmong(logins: readonly string[], people: readonly Person[]): Person | undefined {
  return people.find(({ login }) => isAmong(login, logins));
}

/** GitHub ignores case in logins and labels. */
function isAmong(name: string, names: readonly string[]): boolean {
  return names.some((other) => other.toLowerCase() === name.toLowerCase());
}
