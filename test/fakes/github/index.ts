// A stateful, strict GitHub on loopback, laid out as an Enterprise Server. It follows GitHub's published schemas and
// reported behaviour, and knows nothing of Eru's adapter.
import { once } from 'node:events';
import { createServer, type Server as HttpServer, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Files, TestRepo } from '../../helpers/repo.js';
import type { Match } from './faults.js';
import type { Pull } from './pull.js';
import { Refusal } from './refusal.js';
import { Repository } from './repository.js';
import type { Comment } from './reviews.js';
import { Server } from './server.js';
import { Webhook } from './webhooks.js';
import { type Access, type Person, World } from './world.js';

export type { Person, Pull, Repository };

export class FakeGitHub {
  private readonly server: Server;

  private constructor(
    private readonly http: HttpServer,
    private readonly world: World,
  ) {
    this.server = new Server(world);
    http.on('request', (request, response) => this.server.serve(request, response));
  }

  /** Repositories are kept in `folder`. */
  static async start(folder: string) {
    // Set-up blocks the event loop, and an idle timeout firing late would reset a connection just as it is reused.
    const http = createServer({ keepAliveTimeout: 0 }).listen(0, '127.0.0.1');
    await once(http, 'listening');
    return new FakeGitHub(http, new World(`http://127.0.0.1:${(http.address() as AddressInfo).port}`, folder));
  }

  stop() {
    this.http.close().closeAllConnections();
  }

  get origin() {
    return this.world.origin;
  }

  get apiUrl() {
    return `${this.origin}/api/v3`;
  }

  get log() {
    return this.server.log;
  }

  /** Requests and replies that broke GitHub's schemas, and calls that are not served. */
  get violations() {
    return this.server.violations;
  }

  env({ token }: Person) {
    return { GITHUB_API_URL: this.apiUrl, GITHUB_TOKEN: token };
  }

  /** Their access, `write` unless given, holds in every repository. */
  person(login: string, access?: Access) {
    return this.world.person(login, access);
  }

  /** The holder of an App's or an Actions token. */
  app(name = 'github-actions') {
    return this.world.person(`${name}[bot]`, 'write', 'Bot');
  }

  repository(fullName: string, source: Files | TestRepo) {
    const repository = new Repository(this.world, fullName);
    if (source instanceof TestRepo) repository.import(source);
    else repository.commit(source);
    return repository;
  }

  /** Everyone's drafts, with the anchors as they were sent. */
  drafts(pull: Pull) {
    return pull.reviews
      .filter((review) => review.pending)
      .map(({ id, author, commit, body, comments }) => ({
        id,
        by: author.login,
        commit,
        body,
        comments: comments.map(plainComment),
      }));
  }

  /** What calls to the API made visible to others. Commit statuses are in each repository's `statuses`. */
  published() {
    return [...this.world.publications];
  }

  webhook(url: string, secret: string) {
    const webhook = new Webhook(url, secret);
    this.world.listeners.push((happening) => webhook.hear(happening));
    return webhook;
  }

  /** Answers with `status`, either in place of the request's effect or `after` it. */
  fail(match: Match, { status = 502, after = false, times = 1, message = STATUS_CODES[status]! } = {}) {
    this.server.faults.plan(match, times, async (answer) => {
      if (after) await answer();
      throw new Refusal(status, message);
    });
  }

  /** The secondary rate limit. */
  limit(match: Match, { seconds = 1, times = 1, status = 403 } = {}) {
    this.server.faults.plan(match, times, async () => {
      throw new Refusal(status, 'You have exceeded a secondary rate limit.', undefined, {
        'retry-after': `${seconds}`,
      });
    });
  }

  /** The request waits for `hook`. */
  before(match: Match, hook: () => unknown, { times = 1 } = {}) {
    this.server.faults.plan(match, times, async (answer) => {
      await hook();
      return answer();
    });
  }

  /** Review comments that `match` picks are accepted, and never show. */
  loseComments(match: (comment: ReturnType<typeof plainComment>) => boolean) {
    this.world.losses.push((comment) => match(plainComment(comment)));
  }
}

function plainComment({ path, line, side, startLine, subjectType, body }: Comment) {
  return { path, line, side, startLine, subjectType, body };
}
