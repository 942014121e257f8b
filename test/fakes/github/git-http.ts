import { spawn } from 'node:child_process';
import { buffer } from 'node:stream/consumers';
import type { Exchange, Request } from './exchange.js';
import { GIT_ENVIRONMENT } from './git.js';
import { found, Violation } from './refusal.js';
import type { World } from './world.js';

export const GIT_PATH = /^\/([^/]+\/[^/]+?)(?:\.git)?(\/info\/refs|\/git-\w+-pack)$/;

const LIKE_GITHUB = ['-c', 'uploadpack.allowAnySHA1InWant=true', '-c', 'uploadpack.allowFilter=true'];

export function gitExchange(world: World, request: Request): Exchange {
  const [, name, service] = GIT_PATH.exec(request.path)!;
  if (!request.url.href.endsWith('git-upload-pack')) throw new Violation('only fetching is served');
  return {
    operation: 'git',
    answer: (viewer) => runBackend(found(world.repositoryFor(viewer, name)).bare.folder, service, request),
  };
}

/** `git http-backend` is a CGI program. */
async function runBackend(folder: string, service: string, { method, url, headers, bytes }: Request) {
  const env = {
    ...GIT_ENVIRONMENT,
    GIT_HTTP_EXPORT_ALL: '1',
    GIT_PROJECT_ROOT: folder,
    PATH_INFO: service,
    REQUEST_METHOD: method,
    QUERY_STRING: url.search.slice(1),
    CONTENT_TYPE: headers['content-type'],
    HTTP_CONTENT_ENCODING: headers['content-encoding'],
    HTTP_GIT_PROTOCOL: headers['git-protocol'] as string,
  };
  const backend = spawn('git', [...LIKE_GITHUB, 'http-backend'], { env, stdio: ['pipe', 'pipe', 'ignore'] });
  // The backend may answer and exit without reading its input.
  backend.stdin.on('error', () => {}).end(bytes);
  const output = await buffer(backend.stdout);
  const end = output.indexOf('\r\n\r\n');
  const lines = output.subarray(0, end).toString().split('\r\n');
  const { Status = '200', ...replyHeaders } = Object.fromEntries(lines.map((line) => line.split(': ')));
  return { status: Number.parseInt(Status, 10), headers: replyHeaders, body: output.subarray(end + 4) };
}
