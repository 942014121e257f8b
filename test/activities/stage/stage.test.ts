import { describe, expect, test } from 'vitest';
import { checkDraftOwner, reportStatus, stageReview } from '../../../activities/stage/index.js';
import { confirmed, openPull, reportOf } from '../../helpers/pull.js';

const TWO = { findings: [confirmed('f1'), confirmed('f2', { line: 108 })] };
const NEXT = { id: 'bbbbbbbbbbbb', findings: [confirmed('f3', { line: 60 })] };

async function scene(options = {}) {
  const opened = await openPull(options);
  const { github, pull, ref, me } = opened;
  const save = async (fields = {}, operator = opened.operator) => {
    const report = reportOf({ change: ref, head: pull.head, ...fields });
    await operator.store.write(report.id, 'report', report);
    return report.id;
  };
  return {
    ...opened,
    save,
    stage: async (fields = {}, { operator = opened.operator, mode = 'draft', person }: any = {}) =>
      stageReview(operator, await save(fields, operator), { mode, person }),
    browser: pull.browser(me),
    drafts: () => github.drafts(pull),
    /** Each draft's comments, as "id place". */
    places: () =>
      github
        .drafts(pull)
        .map(({ comments }) => comments.map(({ body, line }) => `${/eru:(\S+)/.exec(body)?.[1]} ${line ?? 'file'}`)),
    writes: () => github.log.filter(({ method }) => method !== 'GET'),
  };
}

describe('anchors', () => {
  test('one draft at the head, with each finding where the patch allows it', async () => {
    const { stage, drafts, pull, github } = await scene();
    const findings = [
      confirmed('range', { line: 4, endLine: 6, suggestion: 'fixed();' }),
      confirmed('removed', { line: 60, side: 'base' }),
      confirmed('two-hunks', { line: 7, endLine: 60, suggestion: 'fixed();' }),
      confirmed('outside', { line: 108, suggestion: 'fixed();' }),
    ];
    const staging = await stage({ findings });
    const [draft, other] = drafts();
    expect(staging).toMatchObject({ status: 'staged', url: expect.stringContaining(`${draft.id}`) });
    expect([draft.by, draft.commit, other]).toEqual(['reviewer', pull.head, undefined]);
    expect(draft.comments).toMatchObject([
      { startLine: 4, line: 6, side: 'RIGHT' },
      { startLine: null, line: 60, side: 'LEFT' },
      { startLine: 7, line: 8 },
      { subjectType: 'FILE', path: 'a.ts', body: expect.stringContaining('> 108 quoted();') },
    ]);
    expect(draft.comments.map(({ body }) => body.includes('```suggestion\n'))).toEqual([true, false, false, false]);
    expect(github.log.filter(({ status }) => status === 422)).toEqual([]);
    expect(github.published()).toEqual([]);
  });

  test('renamed, deleted, binary and oddly named files', async () => {
    const text = 'one\r\ntwo\r\nthree\r\nfour\r\nfive\r\n';
    const files = { 'old.txt': null, 'é/new name.txt': `${text}six`, 'gone.ts': null, 'x.bin': Buffer.from([0, 1]) };
    const { stage, places } = await scene({ base: { 'old.txt': text, 'gone.ts': 'gone\n' }, fields: { files } });
    const findings = [
      confirmed('renamed', { path: 'é/new name.txt', line: 6 }),
      confirmed('deleted', { path: 'gone.ts', side: 'base', line: 1 }),
      confirmed('binary', { path: 'x.bin', line: 1 }),
    ];
    await stage({ findings });
    expect(places()).toEqual([['renamed 6', 'deleted 1', 'binary file']]);
  });

  test('a comment that is accepted but never shows becomes a file comment', async () => {
    const { stage, places, github } = await scene();
    github.loseComments(({ subjectType }) => subjectType === 'LINE');
    await stage();
    expect(places()).toEqual([['f1 file']]);
  });

  test('a finding that no comment can hold is in the body, in full', async () => {
    const { stage, drafts, places, writes } = await scene();
    const fields = { findings: [confirmed('f1'), confirmed('f2', { path: 'untouched.ts', round: 'open' })] };
    await stage(fields);
    expect(places()).toEqual([['f1 5']]);
    expect(drafts()[0].body).toContain('Claim of f2.');
    const before = writes().length;
    expect((await stage(fields)).status).toBe('staged');
    expect(writes()).toHaveLength(before);
  });

  test('a 422 on the anchors does not lose the review', async () => {
    const { stage, places, github } = await scene();
    github.fail('pulls/create-review', { status: 422, message: 'Line could not be resolved' });
    await stage(TWO);
    expect(places()).toEqual([['f1 file', 'f2 file']]);
  });
});

describe('trying again', () => {
  const STEPS = ['pulls/delete-pending-review', 'pulls/create-review', 'addPullRequestReviewThread'];

  test.each([true, false])('a 502 on every kind of write (after it took effect: %s)', async (after) => {
    const { stage, places, github } = await scene();
    await stage(NEXT);
    for (const step of STEPS) github.fail(step, { after });
    expect((await stage(TWO)).status).toBe('staged');
    expect(places()).toEqual([['f1 5', 'f2 file']]);
  });

  test.each(STEPS)('a crash just after %s', async (step) => {
    const { stage, places, github } = await scene();
    await stage(NEXT);
    // A 401 is not retried, so the call ends there as it would at a crash.
    github.fail(step, { status: 401, after: true });
    await expect(stage(TWO)).rejects.toThrow();
    expect((await stage(TWO)).status).toBe('staged');
    expect(places()).toEqual([['f1 5', 'f2 file']]);
  });

  test('an identical draft is kept, even by two callers at once or from an empty store', async () => {
    const { stage, writes, operatorWith, places } = await scene();
    await Promise.all([stage(TWO), stage(TWO)]);
    expect((await stage(TWO, { operator: await operatorWith() })).status).toBe('staged');
    expect(writes().map(({ operation }) => operation)).toEqual(['pulls/create-review', 'addPullRequestReviewThread']);
    expect(places()).toHaveLength(1);
  });

  test('a rate limit on a write is waited out, and an edit made meanwhile survives', async () => {
    const { stage, drafts, github, browser } = await scene();
    await stage();
    github.before('pulls/delete-pending-review', () => browser.editComment(0, 'My own words'));
    github.limit('pulls/delete-pending-review');
    expect((await stage(NEXT)).status).toBe('left-alone');
    expect(drafts()[0].comments[0].body).toBe('My own words');
  });

  test('a lasting fault ends in an error', async () => {
    const { stage, github, writes } = await scene();
    github.fail('pulls/create-review', { times: Infinity });
    await expect(stage()).rejects.toMatchObject({ code: 'github' });
    expect(writes()).toHaveLength(4);
  });
});

describe("the person's words", () => {
  const EDITS = {
    'edited a comment': (browser, draft) => browser.editComment(0, `${draft.comments[0].body}\n\nI agree.`),
    'edited the body': (browser, draft) => browser.editBody(draft.body.replace('wrong', 'off')),
    'added a comment': (browser) => browser.add({ path: 'a.ts', line: 60, body: 'And this?' }),
    'deleted a comment': (browser) => browser.deleteComment(1),
  };

  test.each(Object.keys(EDITS))('a draft in which they %s is left alone until it is gone', async (edit) => {
    const { stage, drafts, places, browser, pull } = await scene();
    await stage(TWO);
    EDITS[edit](browser, drafts()[0]);
    const theirs = drafts();
    expect((await stage(TWO)).status).toBe('left-alone');
    pull.push({ 'b.ts': 'new\n' });
    expect((await stage(NEXT)).status).toBe('left-alone');
    expect(drafts()).toEqual(theirs);
    browser.submit();
    await stage(NEXT);
    expect(places()).toEqual([['f3 60']]);
  });

  test('a draft of their own is left alone, also one begun just before ours', async () => {
    const { stage, drafts, github, browser } = await scene();
    github.before('pulls/create-review', () => browser.start({ body: 'Mine' }));
    expect((await stage()).status).toBe('left-alone');
    expect((await stage({}, { mode: 'post' })).status).toBe('left-alone');
    expect(drafts()).toMatchObject([{ body: 'Mine', comments: [] }]);
  });

  test('line endings that a browser changed are no edit', async () => {
    const { stage, drafts, places, browser } = await scene();
    await stage();
    browser.editComment(0, `${drafts()[0].comments[0].body.replaceAll('\n', '\r\n')}\r\n`);
    await stage(NEXT);
    expect(places()).toEqual([['f3 60']]);
  });

  test.each([
    ['submitted', (browser) => browser.submit()],
    ['submitted', (browser) => browser.submit('APPROVE', '')],
    ['discarded', (browser) => browser.discard()],
  ])('a verdict that they %s does not come back', async (fate, act) => {
    const { stage, drafts, browser, pull } = await scene();
    await stage();
    act(browser);
    pull.push({});
    expect(await stage()).toMatchObject({ status: 'nothing', note: expect.stringContaining(fate) });
    expect(drafts()).toEqual([]);
  });
});

describe('rounds', () => {
  test('an untouched draft follows the head, with or without new content', async () => {
    const { stage, drafts, places, pull } = await scene();
    await stage();
    pull.push({});
    await stage();
    expect(drafts()).toMatchObject([{ commit: pull.head }]);
    pull.push({ 'b.ts': 'new\n' });
    await stage({ id: NEXT.id, outcome: 'clean', findings: [] });
    expect(drafts()).toMatchObject([{ commit: pull.head, body: expect.stringContaining('Eru would approve') }]);
    expect(places()).toEqual([[]]);
  });

  test('no draft is left for a stale head, whenever it moves', async () => {
    const { stage, drafts, pull, github, writes } = await scene();
    const { head } = pull;
    pull.push({ 'b.ts': 'new\n' });
    expect((await stage({ head })).status).toBe('head-moved');
    expect(writes()).toEqual([]);
    github.before('pulls/create-review', () => pull.push({ 'b.ts': 'newer\n' }));
    expect((await stage()).status).toBe('head-moved');
    expect(drafts()).toEqual([]);
  });

  test("a late verdict does not remove the newer head's draft", async () => {
    const { stage, places, pull } = await scene();
    const { head } = pull;
    pull.push({ 'b.ts': 'new\n' });
    await stage(NEXT);
    expect((await stage({ head })).status).toBe('head-moved');
    expect(places()).toEqual([['f3 60']]);
  });

  test('an open finding that was submitted is not posted twice, and a forged marker hides none', async () => {
    const { stage, drafts, places, browser, pull } = await scene();
    await stage();
    browser.submit('COMMENT', '');
    const forger = pull.browser(pull.author);
    forger.add({ path: 'a.ts', line: 60, body: '<!-- eru:f3 0123456789ab -->' });
    forger.submit();
    pull.push({ 'b.ts': 'new\n' });
    await stage({ ...NEXT, findings: [confirmed('f1', { round: 'open' }), ...NEXT.findings] });
    expect(places()).toEqual([['f3 60']]);
    expect(drafts()[0].body).toMatch(/Still open\*\*\n\n- \*\*Title of f1.*\[its thread\]\(http/);
  });

  test('nothing is staged for a quick or invalid review, or on a closed pull request', async () => {
    const { stage, pull, writes } = await scene();
    for (const fields of [{ plan: { quick: true } }, { outcome: 'invalid' }, { outcome: 'blocked', unjudged: [{}] }]) {
      expect((await stage(fields, { mode: 'post' })).status).toBe('nothing');
    }
    pull.close();
    expect((await stage()).status).toBe('closed');
    expect(writes()).toEqual([]);
  });
});

describe('whose review it is', () => {
  test("an app's token cannot stage a draft, but posts one comment review, once", async () => {
    const { stage, drafts, github, operatorWith } = await scene();
    const asApp = () => operatorWith(github.env(github.app()));
    await expect(checkDraftOwner(await asApp(), github.origin)).rejects.toThrow(
      /Only its owner sees a draft.*\n.*--post/,
    );
    await expect(stage(TWO, { operator: await asApp() })).rejects.toMatchObject({ code: 'github-setup' });
    github.fail('pulls/submit-review', { after: true });
    const first = await stage(TWO, { operator: await asApp(), mode: 'post' });
    expect(await stage(TWO, { operator: await asApp(), mode: 'post' })).toEqual({ ...first, status: 'posted' });
    expect(github.published().filter(({ kind }) => kind === 'review')).toMatchObject([
      { state: 'COMMENTED', body: expect.stringContaining('The total is wrong.') },
    ]);
    expect(drafts()).toEqual([]);
  });

  test('a verdict whose draft was discarded can still be posted', async () => {
    const { stage, browser } = await scene();
    await stage();
    browser.discard();
    expect((await stage({}, { mode: 'post' })).status).toBe('posted');
  });

  test('each person gets their own draft, with their own token', async () => {
    const people = { Second: 'SECOND_TOKEN', third: 'GITHUB_TOKEN' };
    const { stage, drafts, github, operatorWith } = await scene({ settings: { github: { people } } });
    const operator = await operatorWith({ SECOND_TOKEN: github.person('second').token });
    await stage({}, { operator });
    await stage({}, { operator, person: 'second' });
    expect(drafts().map(({ by }) => by)).toEqual(['reviewer', 'second']);
    await expect(stage({}, { operator, person: 'third' })).rejects.toThrow('belongs to reviewer');
    await expect(stage({}, { operator, person: 'fourth' })).rejects.toThrow('github.people');
  });
});

describe('the commit status', () => {
  test('is off by default', async () => {
    const { operator, ref, pull, github } = await scene();
    await reportStatus(operator, ref, pull.head, 'reviewing');
    expect(github.log).toEqual([]);
  });

  test('follows the review, and is green only without a gap', async () => {
    const { operator, ref, pull, repo, save } = await scene({ settings: { github: { commitStatus: true } } });
    const clean = { outcome: 'clean', findings: [] };
    for (const state of ['reviewing', 'awaiting-approval', { failed: true }] as const) {
      await reportStatus(operator, ref, pull.head, state);
    }
    for (const fields of [
      { repros: [{ status: 'fixed' }, { status: 'still-failing' }] },
      { ...clean, outcome: 'incomplete', gaps: [{ reason: 'No answer' }] },
      { ...clean, plan: { quick: true } },
      clean,
    ]) {
      await reportStatus(operator, ref, pull.head, { review: await save(fields) });
    }
    expect(repo.statuses.map(({ state, description }) => `${state}: ${description}`)).toEqual([
      'pending: Reviewing',
      'pending: Over the cost ceiling: waiting for /eru approve-spend',
      'error: The review stopped before its verdict',
      'failure: Changes requested; repros: 1 fixed, 1 still-failing; 1 finding, 1 blocking',
      'error: Incomplete; 1 gap',
      'error: A quick check is no merge verdict',
      'success: Clean',
    ]);
  });
});
