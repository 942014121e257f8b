import type { IncomingHttpHeaders } from 'node:http';
import type { Person } from './world.js';

export interface Request {
  method: string;
  url: URL;
  /** Without the Enterprise Server prefix. */
  path: string;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
}

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  /** Sent as JSON, unless it is a buffer. */
  body?: unknown;
}

/** A request that one of the three protocols has recognised, but not yet acted on. */
export interface Exchange {
  /** A REST operation's id, a GraphQL document's root fields, or `git`. */
  operation: string;
  body?: any;
  answer(viewer: Person): Reply | Promise<Reply>;
}
