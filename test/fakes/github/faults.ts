import type { Reply } from './exchange.js';

export interface LogEntry {
  /** A REST operation's id, a GraphQL document's root fields, or `git`. */
  operation?: string;
  method: string;
  path: string;
  query: Record<string, string>;
  body?: any;
  /** The login that the token belongs to. */
  by?: string;
  status?: number;
}

export type Match = string | ((entry: LogEntry) => boolean);

/** Stands between a request and its real answer, which it may or may not ask for. */
type Interference = (answer: () => Promise<Reply>) => Promise<Reply>;

export class Faults {
  private readonly planned: { match: Match; times: number; interfere: Interference }[] = [];

  plan(match: Match, times: number, interfere: Interference) {
    this.planned.push({ match, times, interfere });
  }

  /** Faults that match apply in the order planned; one that is not reached is not used up. */
  async apply(entry: LogEntry, answer: () => Promise<Reply>, from = 0): Promise<Reply> {
    const index = this.planned.findIndex(({ match, times }, at) => at >= from && times > 0 && matches(match, entry));
    if (index < 0) return answer();
    this.planned[index].times--;
    return this.planned[index].interfere(() => this.apply(entry, answer, index + 1));
  }
}

function matches(match: Match, entry: LogEntry) {
  return typeof match === 'string' ? entry.operation!.split(' ').includes(match) : match(entry);
}
