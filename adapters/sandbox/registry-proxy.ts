import { createServer, type IncomingMessage, request, type Server, type ServerResponse } from 'node:http';
import { createServer as createMultiplexer } from 'node:http2';
import { connect } from 'node:net';
import { Duplex, pipeline } from 'node:stream';
import type { Registries } from './registries.js';

const PORT = 3128;
const ADDRESS = `http://127.0.0.1:${PORT}`;

/**
 * A Node.js program for a sandbox without a network. It listens on the loopback there, and carries each connection
 * over its stdin and stdout, as a stream of one HTTP/2 session, to `serveRegistries`.
 */
export const RELAY = `
const link = require('stream').Duplex.from({ readable: process.stdin, writable: process.stdout });
const session = require('http2').connect('http://relay', { createConnection: () => link });
process.stdin.on('end', () => process.exit());
require('net').createServer({ allowHalfOpen: true }, (socket) => {
  const stream = session.request({ ':method': 'POST' });
  socket.on('error', () => stream.destroy()).pipe(stream).on('error', () => socket.destroy()).pipe(socket);
  stream.on('aborted', () => socket.destroy());
}).listen(${PORT}, '127.0.0.1', () => console.error('ready'));`;

const JAVA_PROXY = ['http', 'https'].map((scheme) => `-D${scheme}.proxyHost=127.0.0.1 -D${scheme}.proxyPort=${PORT}`);

/** What points package managers at the relay. */
export const PROXY_VARIABLES = {
  HTTP_PROXY: ADDRESS,
  HTTPS_PROXY: ADDRESS,
  http_proxy: ADDRESS,
  https_proxy: ADDRESS,
  YARN_HTTP_PROXY: ADDRESS,
  YARN_HTTPS_PROXY: ADDRESS,
  NODE_USE_ENV_PROXY: '1',
  JAVA_TOOL_OPTIONS: `${JAVA_PROXY.join(' ')} -Daether.connector.http.useSystemProperties=true`,
};

/** Answers the relay at the other end of `channel` as an HTTP proxy that reaches `registries` and nothing else. */
export function serveRegistries(channel: Duplex, registries: Registries): void {
  const proxy = createProxy(registries);
  createMultiplexer()
    .on('stream', (stream) => {
      stream.on('error', () => {});
      if (stream.closed || stream.destroyed) return;
      stream.respond();
      proxy.emit('connection', asSocket(stream));
    })
    .emit(
      'connection',
      channel.on('error', () => {}),
    );
}

/** Passes on one buffer at a time. Node 20 garbles a short answer that a server writes straight to an HTTP/2 stream. */
function asSocket(stream: Duplex): Duplex {
  const socket = new Duplex({
    read: () => stream.resume(),
    write: (chunk, _, done) => stream.write(chunk, done),
    final: (done) => stream.end(done),
  });
  stream.on('data', (chunk) => socket.push(chunk) || stream.pause()).on('end', () => socket.push(null));
  stream.on('close', () => socket.destroy());
  return socket.on('error', () => {}).on('close', () => stream.destroy());
}

function createProxy(registries: Registries): Server {
  const destination = (address: string): URL | undefined => {
    const url = URL.canParse(address) ? new URL(address) : undefined;
    return url?.protocol === 'http:' && registries.admits(url) ? url : undefined;
  };
  return createServer((incoming, response) => {
    const url = destination(incoming.url ?? '');
    if (url) forward(url, incoming, response);
    else response.writeHead(403, 'Not in sandbox.registries').end();
  }).on('connect', (incoming, client, firstBytes) => {
    const url = destination(`http://${incoming.url}`);
    if (url) tunnel(url, client, firstBytes);
    else client.end('HTTP/1.1 403 Not in sandbox.registries\r\n\r\n');
  });
}

function forward(url: URL, incoming: IncomingMessage, response: ServerResponse): void {
  const headers = { ...incoming.headers, host: url.host };
  const options = { method: incoming.method, path: url.pathname + url.search, headers, agent: false };
  const outgoing = request(url.origin, options, (answer) => {
    response.statusCode = answer.statusCode ?? 502;
    for (const [name, value = ''] of Object.entries(answer.headers)) response.setHeader(name, value);
    pipeline(answer, response, () => {});
  });
  response.on('close', () => outgoing.destroy());
  incoming.pipe(outgoing).on('error', () => response.destroy());
}

function tunnel(url: URL, client: Duplex, firstBytes: Buffer): void {
  const server = connect(Number(url.port || 80), url.hostname, () => {
    client.write('HTTP/1.1 200 Connected\r\n\r\n');
    server.write(firstBytes);
    // `pipeline` would drop what is still on its way when the first direction ends.
    client.pipe(server).pipe(client);
  });
  server.on('error', () => client.destroy());
  client.on('close', () => server.destroy());
}
