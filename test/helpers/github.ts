import { expect, onTestFinished } from 'vitest';
import { FakeGitHub } from '../fakes/github/index.js';
import { tempFolder } from './repo.js';

/** A fake GitHub for one test, which fails if anything broke GitHub's schemas or was not served. */
export async function fakeGitHub() {
  const github = await FakeGitHub.start(tempFolder());
  onTestFinished(() => {
    github.stop();
    expect(github.violations).toEqual([]);
  });
  return github;
}
