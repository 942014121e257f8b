// Takes each HTTP request to its protocol, with authentication, faults and the log around it.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import type { Reply, Request } from './exchange.js';
import { Faults, type LogEntry } from './faults.js';
import { GIT_PATH, gitExchange } from './git-http.js';
import { Refusal } from './refusal.js';
import { restExchange } from './rest.js';
import type { World } from './world.js';

export class Server {
  readonly log: LogEntry[] = [];
  readonly violations: string[] = [];
  readonly faults = new Faults();

  constructor(private readonly world: World) {}

  async serve(incoming: IncomingMessage, response: ServerResponse) {
    const bytes = await buffer(incoming).catch(() => undefined);
    if (!bytes) return; // The client went away in mid-request.
    const url = new URL(incoming.url!, this.world.origin);
    const path = url.pathname.replace(/^\/api\/v3(?=\/(?!graphql))|^\/api(?=\/graphql$)/, '');
    const request = { method: incoming.method!, url, path, headers: incoming.headers, bytes };
    const entry: LogEntry = { method: request.method, path: url.pathname, query: Object.fromEntries(url.searchParams) };
    this.log.push(entry);
    const { status, headers, body } = await this.answer(request, entry).catch((error) => this.failure(error, entry));
    entry.status = status;
    if (body === undefined || Buffer.isBuffer(body)) response.writeHead(status, headers).end(body);
    else response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  }

  private async answer(request: Request, entry: LogEntry) {
    const { operation, body, answer } = await this.recognise(request);
    Object.assign(entry, { operation, body });
    const viewer = this.authenticate(request.headers.authorization, operation === 'git');
    entry.by = viewer.login;
    return this.faults.apply(entry, async () => answer(viewer));
  }

  private async recognise(request: Request) {
    if (GIT_PATH.test(request.path)) return gitExchange(this.world, request);
    if (request.path !== '/graphql' || request.method !== 'POST') return restExchange(this.world, request);
    // Building the schema takes a third of a second, which tests without GraphQL are spared.
    const { graphqlExchange } = await import('./graphql.js');
    return graphqlExchange(this.world, request);
  }

  /** Git takes the token only as the password of Basic authentication. */
  private authenticate(authorization = '', forGit = false) {
    const [, scheme = '', credentials] = /^(\w+) (.+)$/.exec(authorization.trim()) ?? [];
    const basic = scheme.toLowerCase() === 'basic';
    const token = basic ? Buffer.from(credentials, 'base64').toString().split(':')[1] : credentials;
    const viewer = this.world.people.find((person) => person.token === token);
    if (viewer && (basic || !forGit)) return viewer;
    const challenge = forGit ? { 'www-authenticate': 'Basic realm="GitHub"' } : undefined;
    throw new Refusal(401, token ? 'Bad credentials' : 'Requires authentication', undefined, challenge);
  }

  private failure(error: Error, { method, path }: LogEntry): Reply {
    if (!(error instanceof Refusal)) this.violations.push(`${method} ${path}: ${error.message}`);
    const { status, message, errors, headers } = error instanceof Refusal ? error : new Refusal(400, error.message);
    const documentation_url = 'https://docs.github.com/rest';
    return { status, headers, body: { message, errors, documentation_url, status: `${status}` } };
  }
}
