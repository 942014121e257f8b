import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { OpenReview } from '../../activities/open-review.js';
import { pinReview } from '../../adapters/pin/local.js';
import { loadOperator } from '../../adapters/settings/operator.js';
import { API_KEY, FakeMessages, type Script } from '../fakes/messages.js';
import { type TestRepo, tempFolder, writeFiles } from './repo.js';

export async function fakeModel(script?: Script, firstEventMs?: number) {
  const fake = await new FakeMessages(script, firstEventMs).listen();
  onTestFinished(() => fake.close());
  return fake;
}

/** An environment with nothing of this machine's but PATH, and the given operator settings as its default file. */
export function cleanEnvironment(settings: object = {}, fake?: FakeMessages, home = tempFolder()): NodeJS.ProcessEnv {
  writeFiles(home, { '.config/eru/config.yml': JSON.stringify(settings) });
  const model = fake ? { ANTHROPIC_API_KEY: API_KEY, ANTHROPIC_BASE_URL: fake.url } : {};
  return { PATH: process.env.PATH, HOME: home, ERU_HOME: join(home, 'state'), ...model };
}

export async function openReview(repo: TestRepo, request = {}, env = cleanEnvironment()) {
  const operator = await loadOperator({ env });
  const review = new OpenReview(await pinReview(operator, { repo: repo.root, ...request }), operator);
  onTestFinished(() => review.close());
  return review;
}
