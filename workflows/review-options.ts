import type { SearchAttributePair } from '@temporalio/common';
import type { Pin } from '../review/pin.js';
import { fenced } from '../review/text.js';
import { SEARCH_ATTRIBUTES } from './contract.js';

type ReviewLabel = Pick<Pin, 'id' | 'repository' | 'range' | 'base' | 'head'>;

interface ReviewOptions {
  workflowId: string;
  staticDetails: string;
  typedSearchAttributes: SearchAttributePair[];
}

export function reviewWorkflowId(id: string): string {
  return `review-${id}`;
}

/** How a review is named and found in Temporal, whether a client or a change starts it. */
export function reviewOptions({ id, repository, range, base, head }: ReviewLabel): ReviewOptions {
  return {
    workflowId: reviewWorkflowId(id),
    staticDetails: fenced(`repository ${repository}\nrange      ${range}\nbase       ${base}\nhead       ${head}`),
    typedSearchAttributes: [
      { key: SEARCH_ATTRIBUTES.repository, value: repository.slice(repository.lastIndexOf('/') + 1) },
      { key: SEARCH_ATTRIBUTES.head, value: head },
    ],
  };
}
