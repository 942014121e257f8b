import { expect, test } from 'vitest';
import { settingsSchema } from '../../../review/settings/schema.js';
import { groundToReview } from '../../../review/supervisor/selection.js';

const PEOPLE = [{ login: 'Reviewer' }, { login: 'second', key: 'second' }];
const PULL = { isDraft: false, author: 'Author', baseBranch: 'main', labels: ['bug'], requestedReviewers: ['other'] };

test.each([
  [{}, {}, undefined],
  [{}, { requestedReviewers: ['other', 'SECOND'] }, 'it requests the review of second'],
  [{}, { labels: ['Eru'] }, 'it has the label Eru'],
  [{}, { labels: ['eru'], isDraft: true }, undefined],
  [{ drafts: true }, { labels: ['eru'], isDraft: true }, 'it has the label eru'],
  [{ reviewRequests: false }, { requestedReviewers: ['reviewer'] }, undefined],
  [{ authors: ['author'] }, {}, 'it is by Author'],
  [{ authors: ['*'], skipAuthors: ['updater[bot]'] }, { author: 'updater[bot]', labels: ['eru'] }, undefined],
  [{ authors: ['*'], baseBranches: ['release/*'] }, { baseBranch: 'release/1.2' }, 'it is by Author'],
  [{ authors: ['*'], baseBranches: ['main'] }, { baseBranch: 'topic/main' }, undefined],
])('under %j, a pull request with %j: %s', (select, pull, ground) => {
  const rules = settingsSchema.parse({ serve: { select } }).serve.select;
  expect(groundToReview({ ...PULL, ...pull }, rules, PEOPLE)).toBe(ground);
});
