import { createHmac } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { listenForWebhooks } from '../../server/webhooks.js';

const SECRET = 'dummy-secret';
const EVENT = JSON.stringify({ repository: { full_name: 'acme/shop' }, title: 'Café' });
const signed = (body, secret = SECRET) => `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;

async function listen(port = 0) {
  const heard = [];
  const refused = [];
  const server = await listenForWebhooks({
    host: '127.0.0.1',
    port,
    secret: SECRET,
    onDelivery: (repository) => heard.push(repository),
    onRefusal: (reason) => refused.push(reason),
  });
  onTestFinished(server.close);
  const post = async (body, signature = signed(body)) =>
    (await fetch(server.url, { method: 'POST', body, headers: { 'x-hub-signature-256': signature } })).status;
  return { heard, refused, post, url: server.url };
}

test('a signed event, as JSON or as a form, gives the name of its repository and nothing else', async () => {
  const { heard, post } = await listen();
  for (const body of [EVENT, `${new URLSearchParams({ payload: EVENT })}`, '{"zen": "Ping."}', 'not JSON']) {
    expect(await post(body)).toBe(202);
  }
  expect(heard).toEqual(['acme/shop', 'acme/shop']);
});

test('whatever is unsigned, wrongly signed, altered or too large is refused with a reason', async () => {
  const { heard, refused, post, url } = await listen();
  const statuses = [
    await post(EVENT, ''),
    await post(EVENT, 'sha256=00'),
    await post(EVENT, signed(EVENT, 'another')),
    await post(`${EVENT} `, signed(EVENT)),
    await post(''),
    await post(EVENT.padEnd(3_000_000)),
    (await fetch(url)).status,
  ];
  expect(statuses).toEqual([401, 401, 401, 401, 401, 413, 405]);
  expect([heard, refused.length]).toEqual([[], 7]);
});

test('a port that is taken is an error with a remedy', async () => {
  const { url } = await listen();
  await expect(listen(Number(new URL(url).port))).rejects.toThrow(/EADDRINUSE.*\n.*serve\.webhooks/);
});
