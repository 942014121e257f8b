import { createHash } from 'node:crypto';
import type { Exchange, Request } from './exchange.js';
import { operationsNamed } from './openapi.js';
import { Violation } from './refusal.js';
import { Call, routes } from './routes.js';
import type { World } from './world.js';

const API_VERSION = '2022-11-28';
const operations = operationsNamed(Object.keys(routes));

export function restExchange(world: World, request: Request): Exchange {
  const { method, path, url, headers, bytes } = request;
  const operation = operations.find((it) => it.method === method && it.pattern.test(path));
  if (!operation) throw new Violation('is not served');
  checkHeaders(request);
  const body = bytes.length > 0 ? JSON.parse(bytes.toString()) : undefined;
  const input = operation.read(path, Object.fromEntries(url.searchParams), body);
  return {
    operation: operation.id,
    body,
    answer(viewer) {
      const call = new Call(world, viewer, input);
      const reply = operation.reply(routes[operation.id](call));
      if (method !== 'GET') return reply;
      const etag = `W/"${createHash('sha256').update(JSON.stringify(reply.body)).digest('hex')}"`;
      if (headers['if-none-match'] === etag) return { status: 304, headers: { etag } };
      return { ...reply, headers: { etag, ...links(url, input.page ?? 1, call.pages) } };
    },
  };
}

function checkHeaders({ headers }: Request) {
  const { accept = '', 'x-github-api-version': version = API_VERSION } = headers;
  if (version !== API_VERSION) throw new Violation(`API version ${version} is not served`);
  if (/diff|patch|raw|html/.test(accept)) throw new Violation(`media type ${accept} is not served`);
}

function links(url: URL, page: number, pages: number) {
  const targets = {
    ...(page > 1 && { prev: page - 1, first: 1 }),
    ...(page < pages && { next: page + 1, last: pages }),
  };
  const parts = Object.entries(targets).map(([relation, number]) => {
    const target = new URL(url);
    target.searchParams.set('page', `${number}`);
    return `<${target}>; rel="${relation}"`;
  });
  return parts.length > 0 && { link: parts.join(', ') };
}
