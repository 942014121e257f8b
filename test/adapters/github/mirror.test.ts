import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { Mirror } from '../../../adapters/github/mirror.js';
import { openPull } from '../../helpers/pull.js';

test('git does not take the token where a redirect points', async () => {
  const { github, operator, ref, pull, me } = await openPull();
  const redirecting = createServer(({ url }, response) => {
    response.writeHead(302, { location: github.origin + url }).end();
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void redirecting.close());
  await once(redirecting, 'listening');
  const origin = `http://127.0.0.1:${(redirecting.address() as AddressInfo).port}`;
  const mirror = new Mirror(operator, { origin, apiUrl: origin, token: me.token, variable: 'GITHUB_TOKEN' }, ref);
  const proposal = { repository: 'acme/shop', head: pull.head, target: 'refs/heads/main', intent: '' };
  await expect(mirror.update(proposal)).rejects.toThrow('302');
  expect(github.log).toEqual([]);
});
