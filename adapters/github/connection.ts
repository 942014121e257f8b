import { setTimeout as sleep } from 'node:timers/promises';
import { throttling } from '@octokit/plugin-throttling';
import { RequestError } from '@octokit/request-error';
import { Octokit } from '@octokit/rest';
import { EruError } from '../../review/errors.js';
import { explain, GitHubError } from './failures.js';
import type { Access } from './host.js';

const API_VERSION = '2022-11-28';
const ATTEMPTS = 4;
const REQUEST_MS = 30_000;
const LONGEST_WAIT_MS = 5 * 60_000;
const CACHED_REPLIES = 1_000;

/** The plugin would space GraphQL reads as if they were writes, so `write` does the spacing. */
const UNSPACED = { key: () => ({ schedule: async () => {} }) } as never;

interface Page<Value> {
  value: Value;
  etag?: string;
  hasNext: boolean;
}

/** One token's line to GitHub. Reads are retried and cached. A write is sent once: see `retrying`. */
export class Connection {
  private readonly octokit: Octokit;
  private readonly cache = new Map<string, Page<unknown>>();
  private limitedUntil = 0;
  private nextWriteAt = 0;

  constructor(
    readonly access: Access,
    private readonly pauseMs: number,
  ) {
    // The plugin reads how long to wait. Its own retry is declined, since it would repeat writes.
    const onLimit = (seconds: number): boolean => {
      this.holdOff(seconds);
      return false;
    };
    const silent = (): void => {};
    this.octokit = new (Octokit.plugin(throttling))({
      auth: access.token,
      baseUrl: access.apiUrl,
      userAgent: 'eru',
      log: { debug: silent, info: silent, warn: silent, error: silent },
      request: { fetch: fetchInTime },
      throttle: { onRateLimit: onLimit, onSecondaryRateLimit: onLimit, write: UNSPACED, notifications: UNSPACED },
    });
    this.octokit.hook.before('request', ({ headers }) => {
      headers['x-github-api-version'] = API_VERSION;
    });
  }

  /** `pick` takes what is worth keeping from the reply. A reply that has not changed costs no quota. */
  async get<Data, Value>(path: string, pick: (data: Data) => Value): Promise<Value> {
    return (await this.page(path, pick)).value;
  }

  /** Every page. They are asked for by number, so that no link in a reply can lead the token elsewhere. */
  async list<Data, Item>(path: string, pick: (data: Data) => Item[], query = {}): Promise<Item[]> {
    const items: Item[] = [];
    for (let number = 1; ; number++) {
      const search = new URLSearchParams({ ...query, per_page: '100', page: `${number}` });
      const { value, hasNext } = await this.page(`${path}?${search}`, pick);
      items.push(...value);
      // A new item can add a page without changing the full one before it.
      if (!hasNext && value.length < 100) return items;
    }
  }

  query<Data>(subject: string, query: string, variables: Record<string, unknown>): Promise<Data> {
    return this.retrying(() => this.send(subject, () => this.octokit.graphql<Data>(query, variables)));
  }

  async write<Result>(subject: string, call: (octokit: Octokit) => Promise<Result>): Promise<Result> {
    const turn = Math.max(this.nextWriteAt, Date.now());
    this.nextWriteAt = turn + this.pauseMs;
    await sleep(Math.max(0, turn - Date.now()));
    // What the caller saw would be stale by the end of the wait.
    if (this.limitedUntil > Date.now()) throw explain(new Error('the rate limit was reached'), subject, this.access);
    return this.send(subject, () => call(this.octokit));
  }

  /** Starts `work` again after a passing failure. Work that writes must first look at what is already there. */
  async retrying<Result>(work: () => Promise<Result>): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      await this.waitOutLimit();
      try {
        return await work();
      } catch (error) {
        if (!(error instanceof GitHubError && error.kind === 'passing')) throw error;
        // No longer a passing failure, so that retries around this one do not multiply.
        if (attempt === ATTEMPTS) throw new EruError(error.code, error.problem, error.remedy);
        await sleep(this.pauseMs * 2 ** (attempt - 1));
      }
    }
  }

  private async page<Data, Value>(path: string, pick: (data: Data) => Value): Promise<Page<Value>> {
    const known = this.cache.get(path) as Page<Value> | undefined;
    const page = await this.retrying(() => this.send(path, () => this.revalidate(path, pick, known)));
    this.cache.delete(path);
    this.cache.set(path, page);
    if (this.cache.size > CACHED_REPLIES) this.cache.delete(this.cache.keys().next().value as string);
    return page;
  }

  private async revalidate<Data, Value>(
    url: string,
    pick: (data: Data) => Value,
    known: Page<Value> | undefined,
  ): Promise<Page<Value>> {
    try {
      const { data, headers } = await this.octokit.request({ url, headers: { 'if-none-match': known?.etag } });
      if (typeof data !== 'object') throw new Error('its reply was not JSON');
      return { value: pick(data), etag: headers.etag, hasNext: headers.link?.includes('rel="next"') ?? false };
    } catch (error) {
      if (known && error instanceof RequestError && error.status === 304) return known;
      throw error;
    }
  }

  private async send<Result>(subject: string, call: () => Promise<Result>): Promise<Result> {
    try {
      return await call();
    } catch (error) {
      // The plugin knows a limit only by its wording, which a proxy does not share.
      if (error instanceof RequestError) this.holdOff(Number(error.response?.headers['retry-after']) || 0);
      throw explain(error, subject, this.access);
    }
  }

  private holdOff(seconds: number): void {
    this.limitedUntil = Math.max(this.limitedUntil, Date.now() + seconds * 1_000);
  }

  private async waitOutLimit(): Promise<void> {
    const waitMs = this.limitedUntil - Date.now();
    if (waitMs > LONGEST_WAIT_MS) {
      const problem = `The token in ${this.access.variable} is over GitHub's rate limit.`;
      throw new EruError('github', problem, `Try again after ${new Date(this.limitedUntil).toISOString()}.`);
    }
    if (waitMs <= 0) return;
    await sleep(waitMs);
    await this.waitOutLimit();
  }
}

function fetchInTime(url: string, init: RequestInit): Promise<Response> {
  return fetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_MS) });
}
