// Times the built command and the library against an instant fake model. See docs/benchmarks.md.
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { loadOperator, pinReview } from 'eru-review';
import { reviewLocally } from 'eru-review/worker';
import { obtainTemporalCli } from '../dist/worker/embedded/temporal-cli.js';
import { sumOf } from '../review/collections.js';
import { type Act, API_KEY, type Call, FakeMessages } from '../test/fakes/messages.js';
import { finding } from '../test/helpers/review.js';
import { median, type Sample, time } from './measure.js';
import { createSample } from './sample.js';

const { values } = parseArgs({
  options: { repo: { type: 'string' }, range: { type: 'string', default: 'main...feature' } },
});
const folder = mkdtempSync(join(tmpdir(), 'eru-bench-'));
const repo = resolve(values.repo ?? join(folder, 'sample'));
if (!values.repo) {
  mkdirSync(repo);
  createSample(repo);
}

/** The correctness seats report the first added line, so that the challengers and the judge run too. */
function oneFinding({ dimension, prompt }: Call): Act | undefined {
  const [, path, line] =
    /^## (.+) \((?:added|changed), \+[1-9].*\n(?:.*\n)*?(\d+) \+/m.exec(dimension === 'correctness' ? prompt : '') ??
    [];
  return path ? { json: { findings: [finding({ path, line: Number(line) })] } } : undefined;
}

const fake = await new FakeMessages(oneFinding).listen();
const env = {
  PATH: process.env.PATH,
  HOME: folder,
  ERU_HOME: join(folder, 'state'),
  ERU_TEMPORAL_CLI: await obtainTemporalCli({ home: resolve('.cache'), env: process.env }),
  ANTHROPIC_API_KEY: API_KEY,
  ANTHROPIC_BASE_URL: fake.url,
};
const eru = (args: string[], extra = {}): Promise<Sample> =>
  time([process.execPath, 'dist/cli/eru.js', ...args, '--repo', repo], { ...env, ...extra });
const REVIEW = [
  'review',
  values.range,
  '--depth',
  'thorough',
  '--width',
  '3',
  '--max-cost-usd',
  '100',
  '--again',
  '--json',
];

async function throughLibrary(): Promise<Sample> {
  const started = performance.now();
  const operator = await loadOperator({ env });
  const request = { repo, range: values.range, depth: 'thorough', width: 3, maxCostUsd: 100, again: true } as const;
  await reviewLocally(operator, await pinReview(operator, request));
  return { seconds: (performance.now() - started) / 1000, megabytes: Number.NaN, stdout: '' };
}

async function serverMegabytes(): Promise<number> {
  const { pid } = JSON.parse(readFileSync(join(env.ERU_HOME, 'temporal/server.json'), 'utf8'));
  return Number((await time(['ps', '-o', 'rss=', '-p', `${pid}`], env)).stdout) / 1024;
}

try {
  const node = await median(() => time([process.execPath, '-e', ''], env));
  const row = (
    name: string,
    { seconds, megabytes }: Sample,
    [baseline, base]: [string, Sample] = ['a bare node', node],
  ): void => {
    const memory = megabytes ? `${Math.round(megabytes)} MB` : '';
    console.log(
      `| ${name} | ${seconds.toFixed(2)} s | ${memory} | ${(seconds / base.seconds).toFixed(1)}x ${baseline} (${base.seconds.toFixed(2)} s) |`,
    );
  };

  const cold = await eru(REVIEW);
  const { id, head, facts, cost } = JSON.parse(cold.stdout);
  const bills = fake.calls.filter(({ role }) => role === 'reviewer').flatMap(({ bill }) => bill ?? []);
  const lines = sumOf(facts.files, ({ added, removed }: { added: number; removed: number }) => added + removed);
  console.log(
    `${lines} changed lines in ${facts.files.length} files; ${cost.calls} calls, ${bills.length} by reviewers.\n`,
  );
  console.log('| What | Time | Peak memory | Ratio |\n|---|---|---|---|');
  row('`eru review`, width 3, server up', await median(() => eru(REVIEW)));
  row('`eru review`, width 3, server down, empty store', cold);
  row('The same review through the library, server up', await median(throughLibrary));

  const grep = await median(() => time(['git', '-C', repo, 'grep', '-c', 'absentFromEveryFile', head], env));
  let homes = 0;
  row('`eru gate`, warm', await median(() => eru(['gate', values.range])), ['one `git grep`', grep]);
  row(
    '`eru gate`, empty store',
    await median(() => eru(['gate', values.range], { ERU_HOME: join(folder, `${homes++}`) })),
    ['one `git grep`', grep],
  );
  for (const args of [['--help'], ['list'], ['show', id]]) row(`\`eru ${args[0]}\``, await median(() => eru(args)));

  const share = sumOf(bills, ({ inputUsd }) => inputUsd) / sumOf(bills, ({ uncachedInputUsd }) => uncachedInputUsd);
  console.log(`\nThe Temporal server holds ${Math.round(await serverMegabytes())} MB.`);
  console.log(`The reviewers' input cost ${share.toFixed(2)} of the same requests uncached.`);
} finally {
  await eru(['down']);
  fake.close();
  rmSync(folder, { recursive: true });
}
