import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { Octokit } from '@octokit/rest';
import { verify } from '@octokit/webhooks-methods';
import { describe, expect, it, onTestFinished } from 'vitest';
import { fakeGitHub } from '../../helpers/github.js';
import { numberedLines, TestRepo, tempFolder } from '../../helpers/repo.js';
import { GIT_ENVIRONMENT } from './git.js';

const edited = (...lines: number[]) => numberedLines(60, (n) => (lines.includes(n) ? `new ${n}` : `old ${n}`));
const on = (line: number, more = {}) => ({ path: 'a.txt', line, body: `On ${line}`, ...more });
const log = { debug() {}, info() {}, warn() {}, error() {} };

/** A pull request whose hunks in a.txt span lines 2 to 8 and 37 to 43. */
async function setUp() {
  const github = await fakeGitHub();
  const me = github.person('reviewer');
  const repo = github.repository('acme/shop', { 'a.txt': edited(), 'gone.txt': 'gone\n', 'old.txt': 'moved\n' });
  const files = { 'gone.txt': null, 'old.txt': null, 'é new.txt': 'moved\n', 'logo.png': Buffer.from([0, 1]) };
  const pull = repo.open({ files: { 'a.txt': edited(5, 40), ...files }, reviewers: [me] });
  const as = ({ token }, baseUrl = github.apiUrl) => new Octokit({ auth: token, baseUrl, log });
  const where = { owner: 'acme', repo: 'shop' };
  const at = { ...where, pull_number: pull.number };
  const api = as(me);
  const review = async (fields = {}, client = api) => (await client.pulls.createReview({ ...at, ...fields })).data;
  const ask = async (fields: string, client = api) => {
    const query = `{ repository(owner: "acme", name: "shop") { pullRequest(number: 1) { ${fields} } } }`;
    return (await client.graphql<any>(query)).repository.pullRequest;
  };
  const mutate = async (name: string, input: object, fields = 'clientMutationId') => {
    const type = `${name[0].toUpperCase()}${name.slice(1)}Input!`;
    return (await api.graphql(`mutation($input: ${type}) { ${name}(input: $input) { ${fields} } }`, { input }))[name];
  };
  return { github, me, repo, pull, as, api, where, at, review, ask, mutate };
}

async function refusal(request: Promise<unknown>) {
  const { status, response } = await request.then(
    () => expect.unreachable('The request was accepted'),
    (error) => error,
  );
  return `${status} ${response.data.errors?.[0] ?? response.data.message}`;
}

describe('strictness', () => {
  it('records what breaks the schemas, and what it does not serve', async () => {
    const { github, api, at, review, ask, repo, pull, where } = await setUp();
    repo.checkRun(pull.head, { name: 'test', conclusion: 'splendid' });
    const calls = {
      subject_type: () => review({ comments: [on(5, { subject_type: 'file' })] }),
      'body/event must be equal': () => review({ event: 'PENDING' }),
      colour: () => api.pulls.list({ ...where, colour: 'red' }),
      'pull_number must be integer': () => api.request('GET /repos/acme/shop/pulls/one'),
      'merge: is not served': () => api.pulls.merge(at),
      'Cannot query field "colour"': () => ask('colour'),
      'PullRequest.milestone is not served': () => ask('milestone { title }'),
      'needs `first` or `last`': () => ask('reviews(first: 101) { totalCount }'),
      "The fake's own reply": () => api.checks.listForRef({ ...where, ref: pull.head }),
    };
    for (const [words, call] of Object.entries(calls)) {
      await expect(call()).rejects.toThrow();
      expect(github.violations.splice(0)).toEqual([expect.stringContaining(words)]);
    }
  });

  it('knows whose token it is given, under either layout', async () => {
    const { github, me, as, at, api, where } = await setUp();
    const atRoot = as(me, github.origin);
    expect((await atRoot.users.getAuthenticated()).data.login).toBe('reviewer');
    expect(await atRoot.graphql('{ viewer { login } }')).toEqual({ viewer: { login: 'reviewer' } });
    expect(await refusal(as(github.app()).users.getAuthenticated())).toBe('403 Resource not accessible by integration');
    expect(await refusal(as({ token: 'wrong' }).pulls.get(at))).toBe('401 Bad credentials');
    expect(await refusal(as(github.person('outsider', 'none')).repos.get(where))).toBe('404 Not Found');
    const username = github.person('helper', 'triage').login;
    expect((await api.repos.getCollaboratorPermissionLevel({ ...where, username })).data.permission).toBe('read');
  });
});

describe('pull requests', () => {
  it('pages a list, and answers 304 until it changes', async () => {
    const { repo, pull, api, where } = await setUp();
    for (let n = 2; n <= 50; n++) repo.open({ files: { [`${n}.txt`]: 'text\n' } });
    expect(await api.paginate(api.pulls.list, where)).toHaveLength(50);
    const oldest = { ...where, direction: 'asc' } as const;
    const headers = { 'if-none-match': (await api.pulls.list(oldest)).headers.etag };
    await expect(api.pulls.list({ ...oldest, headers })).rejects.toMatchObject({ status: 304 });
    pull.label('eru');
    expect((await api.pulls.list({ ...oldest, headers })).data[0].labels).toMatchObject([{ name: 'eru' }]);
  });

  it('diffs from the merge base while base.sha goes stale', async () => {
    const { repo, pull, api, at, where } = await setUp();
    const tip = repo.commit({ 'later.txt': 'later\n' });
    expect((await api.pulls.listFiles(at)).data.map((file) => [file.filename, file.status, 'patch' in file])).toEqual([
      ['a.txt', 'modified', true],
      ['gone.txt', 'removed', true],
      ['logo.png', 'added', false],
      ['é new.txt', 'renamed', false],
    ]);
    pull.forcePush({ 'a.txt': edited(5) });
    const { data } = await api.pulls.get(at);
    expect(data).toMatchObject({ changed_files: 1, commits: 1, head: { sha: pull.head } });
    expect(data.base.sha).not.toBe(tip);
    expect((await api.repos.get(where)).data.clone_url).toBe(`${repo.url}.git`);
  });

  it('serves git to a token, and keeps the pull ref of a deleted fork', async () => {
    const { github, me, api } = await setUp();
    const local = TestRepo.withBranch({ 'a.txt': 'one\n' }, { 'a.txt': 'two\n' });
    const pull = github.repository('acme/tools', local).open({ branch: 'feature', fork: true });
    const clone = (name: string, token = me.token) => {
      const url = `${github.origin.replace('//', `//x-access-token:${token}@`)}/${name}.git`;
      const cwd = tempFolder();
      const git = (...args: string[]) => promisify(execFile)('git', args, { cwd, env: GIT_ENVIRONMENT });
      return git('clone', '--mirror', url, '.').then(async () => (await git('show-ref')).stdout);
    };
    expect(await clone('author/tools')).toContain(`${local.git('rev-parse', 'feature')} refs/heads/feature`);
    await expect(clone('acme/tools', 'wrong')).rejects.toThrow('Authentication failed');
    pull.deleteFork();
    await expect(clone('author/tools')).rejects.toThrow('not found');
    const refs = await clone('acme/tools');
    expect(refs).toContain(`${pull.head} refs/pull/1/head`);
    expect(refs).not.toContain('feature');
    expect((await api.pulls.get({ owner: 'acme', repo: 'tools', pull_number: 1 })).data.head.repo).toBeNull();
  });

  it('links issues and lists comments', async () => {
    const { me, repo, pull, api, where, ask } = await setUp();
    const issue = repo.issue({ title: 'Totals are wrong' });
    pull.body = `Fixes #${issue.number}, unlike #1`;
    const { closingIssuesReferences } = await ask('closingIssuesReferences(first: 5) { nodes { title } }');
    expect(closingIssuesReferences.nodes).toEqual([{ title: 'Totals are wrong' }]);
    expect((await api.issues.get({ ...where, issue_number: 1 })).data.pull_request).toBeDefined();
    Object.assign(pull.comment(me, 'first'), { updatedAt: '2020-01-01T00:00:00Z' });
    issue.comment(me, 'second');
    const bodies = async (query) =>
      (await api.issues.listCommentsForRepo({ ...where, ...query })).data.map((c) => c.body);
    expect(await bodies({ direction: 'desc' })).toEqual(['first', 'second']);
    expect(await bodies({ sort: 'updated', direction: 'desc' })).toEqual(['second', 'first']);
    expect(await bodies({ since: '2021-01-01T00:00:00Z' })).toEqual(['second']);
  });

  it('gives the latest of each status and check run', async () => {
    const { repo, pull, api, where } = await setUp();
    const commit = { ...where, ref: pull.head };
    const post = (fields) => api.repos.createCommitStatus({ ...where, sha: pull.head, context: 'eru', ...fields });
    await post({ state: 'failure' });
    await post({ state: 'success' });
    await expect(post({ state: 'error', description: 'x'.repeat(141) })).rejects.toThrow('too long');
    expect((await api.repos.getCombinedStatusForRef(commit)).data).toMatchObject({ state: 'success', total_count: 1 });
    repo.checkRun(pull.head, { name: 'test', conclusion: 'failure' });
    repo.checkRun(pull.head, { name: 'test', status: 'queued' });
    const [{ check_suite_id: id }] = (await api.actions.listWorkflowRunsForRepo(where)).data.workflow_runs;
    const { check_runs } = (await api.checks.listForRef(commit)).data;
    expect(check_runs).toMatchObject([{ conclusion: null, check_suite: { id } }]);
  });
});

describe('reviews', () => {
  it('refuses what GitHub refuses, and keeps none of it', async () => {
    const { pull, as, review } = await setUp();
    const refusals: [object, string][] = [
      [{ comments: [on(5), on(9)] }, 'Line could not be resolved'],
      [{ comments: [on(1, { path: 'gone.txt' })] }, 'Line could not be resolved'],
      [{ comments: [on(1, { path: 'logo.png' })] }, 'Line could not be resolved'],
      [{ comments: [on(1, { path: 'old.txt' }), on(9)] }, 'Path could not be resolved and Line could not be resolved'],
      [{ comments: [on(5, { start_line: 6 })] }, 'Start position could not be resolved'],
      [{ comments: [on(40, { start_line: 5 })] }, 'start line must be part of the same hunk as the line'],
      [{ commit_id: pull.baseSha }, 'The commitOID is not part of the pull request'],
      [{ body: 'x'.repeat(65_537) }, 'Body is too long (maximum is 65536 characters)'],
      [{ event: 'COMMENT' }, ''],
    ];
    for (const [fields, words] of refusals) expect(await refusal(review(fields))).toBe(`422 ${words}`);
    expect(await refusal(review({ event: 'APPROVE' }, as(pull.author)))).toContain('your own pull request');
    expect(pull.reviews).toEqual([]);
  });

  it('keeps one draft for each person, hidden from others until it is submitted', async () => {
    const { github, pull, as, api, at, review, ask } = await setUp();
    const comments = [on(8, { start_line: 2 }), on(1, { path: 'gone.txt', side: 'LEFT' })];
    const draft = { ...at, review_id: (await review({ body: 'Summary', comments })).id };
    const other = as(pull.author);
    expect(await refusal(review({ body: 'More', event: 'COMMENT' }))).toContain('one pending review');
    expect(await refusal(other.pulls.getReview(draft))).toBe('404 Not Found');
    expect(await ask('reviewThreads(first: 9) { totalCount }', other)).toEqual({ reviewThreads: { totalCount: 0 } });
    expect((await api.pulls.listReviewComments(at)).data).toEqual([]);
    expect((await api.pulls.listCommentsForReview(draft)).data.map(({ line }) => line)).toEqual([undefined, undefined]);
    expect(github.published()).toEqual([]);

    await api.pulls.submitReview({ ...draft, event: 'COMMENT' });
    const [{ id: comment_id }] = (await other.pulls.listReviewComments(at)).data;
    await other.pulls.createReplyForReviewComment({ ...at, comment_id, body: 'Done' });
    expect(github.published()).toMatchObject([
      { kind: 'review', by: 'reviewer', body: 'Summary' },
      { kind: 'reply', by: 'author' },
    ]);
    expect(await refusal(api.pulls.deletePendingReview(draft))).toContain('non-pending');
    expect((await api.pulls.get(at)).data.requested_reviewers).toEqual([]);
  });

  it('accepts a stale commit, and moves or outdates its comments', async () => {
    const { pull, review, ask } = await setUp();
    const commit_id = pull.head;
    pull.forcePush({ 'a.txt': `added\n${edited(40)}` });
    await review({ commit_id, comments: [on(5), on(40)] });
    expect((await ask('reviewThreads(first: 9) { nodes { line isOutdated } }')).reviewThreads.nodes).toEqual([
      { line: null, isOutdated: true },
      { line: 41, isOutdated: false },
    ]);
  });

  it('edits a draft through GraphQL and the browser', async () => {
    const { github, me, pull, review, ask, mutate } = await setUp();
    const pullRequestReviewId = (await review({ body: 'Summary' })).node_id;
    const add = (input) => mutate('addPullRequestReviewThread', { pullRequestReviewId, ...input }, 'thread { id }');
    expect(await add(on(20))).toEqual({ thread: null });
    await add({ path: 'logo.png', subjectType: 'FILE', body: 'Large' });
    await add(on(5));
    pull.browser(me).editComment(1, 'My words');
    expect(github.drafts(pull)[0].comments).toMatchObject([{ subjectType: 'FILE' }, { line: 5, body: 'My words' }]);

    const comments = async (paging: string) => {
      const fields = `comments(${paging}) { nodes { id lastEditedAt } pageInfo { hasNextPage endCursor } }`;
      return (await ask(`reviews(first: 1, states: PENDING) { nodes { ${fields} } }`)).reviews.nodes[0].comments;
    };
    const first = await comments('first: 1');
    const second = await comments(`first: 1, after: "${first.pageInfo.endCursor}"`);
    expect(first).toMatchObject({ nodes: [{ lastEditedAt: null }], pageInfo: { hasNextPage: true } });
    expect(second).toMatchObject({ nodes: [{ lastEditedAt: expect.any(String) }], pageInfo: { hasNextPage: false } });
    for (const { nodes } of [first, second]) await mutate('deletePullRequestReviewComment', { id: nodes[0].id });
    expect(github.drafts(pull)).toEqual([]);
    await expect(add(on(5))).rejects.toMatchObject({ errors: [{ type: 'NOT_FOUND' }] });
  });

  it('counts an edit or a resolved thread as published only once others can see it', async () => {
    const { github, me, pull, api, at, review, ask, mutate } = await setUp();
    await mutate('deletePullRequestReview', { pullRequestReviewId: (await review()).node_id });
    const { id: review_id } = await review({ comments: [on(5)] });
    expect(await refusal(api.pulls.updateReview({ ...at, review_id, body: 'Late' }))).toContain('missing body');
    const { reviewThreads } = await ask('reviewThreads(last: 1) { nodes { id comments(first: 1) { nodes { id } } } }');
    const [{ id: threadId, comments }] = reviewThreads.nodes;
    const edit = (body: string) =>
      mutate('updatePullRequestReviewComment', { pullRequestReviewCommentId: comments.nodes[0].id, body });
    await edit('In private');
    pull.browser(me).submit();
    await edit('In public');
    const { thread } = await mutate('resolveReviewThread', { threadId }, 'thread { isResolved }');
    expect(thread.isResolved).toBe(true);
    expect(github.published()).toMatchObject([{ kind: 'comment', body: 'In public' }, { kind: 'resolved' }]);
  });
});

it('injects faults around a request', async () => {
  const { github, pull, review } = await setUp();
  github.limit('pulls/create-review', { seconds: 7 });
  github.fail('pulls/create-review', { status: 500 });
  github.before('pulls/create-review', () => pull.push({}));
  github.fail('pulls/create-review', { status: 502, after: true });
  github.loseComments(({ line }) => line === 40);
  const attempt = () => review({ comments: [on(5), on(40)] });
  await expect(attempt()).rejects.toMatchObject({ status: 403, response: { headers: { 'retry-after': '7' } } });
  await expect(attempt()).rejects.toMatchObject({ status: 500 });
  expect(github.drafts(pull)).toEqual([]);
  await expect(attempt()).rejects.toMatchObject({ status: 502 });
  expect(github.drafts(pull)).toMatchObject([{ commit: pull.heads[1], comments: [{ line: 5 }] }]);
});

it('signs webhooks, and withholds or repeats them', async () => {
  const { github, me, pull } = await setUp();
  const heard: string[] = [];
  const receiver = createServer(async (request, response) => {
    const body = await text(request);
    const signed = await verify('secret', body, request.headers['x-hub-signature-256'] as string);
    if (signed) heard.push(`${request.headers['x-github-event']} ${JSON.parse(body).action}`);
    response.writeHead(202).end();
  }).listen(0, '127.0.0.1');
  onTestFinished(() => receiver.close().closeAllConnections());
  await once(receiver, 'listening');
  const hook = github.webhook(`http://127.0.0.1:${(receiver.address() as any).port}`, 'secret');
  pull.comment(me, '/eru rerun');
  pull.browser(me).start({ event: 'APPROVE' });
  hook.withhold = true;
  pull.push({});
  pull.label('eru');
  pull.requestReview(me);
  await hook.settled();
  expect(heard.splice(0)).toEqual(['issue_comment created', 'pull_request_review submitted']);
  for (const index of [3, 2, 0]) expect(await hook.send(hook.deliveries[index])).toBe(202);
  expect(heard).toEqual(['pull_request labeled', 'pull_request synchronize', 'issue_comment created']);
});
