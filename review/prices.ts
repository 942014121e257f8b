import type { Tier } from './dimensions.js';

/** Dollars per million tokens. */
interface Rates {
  input: number;
  output: number;
  cacheRead: number;
}

export interface Price extends Rates {
  /** The rates of a prompt longer than `over` tokens. */
  long?: Rates & { over: number };
}

const OPUS: Price = { input: 4, output: 20, cacheRead: 0.2 };
const SONNET: Price = { input: 2, output: 10, cacheRead: 0.1 };

export const LIST_PRICES: ReadonlyMap<string, Price> = new Map([
  ['claude-opus-5-6', OPUS],
  ['claude-opus-5-5', OPUS],
  ['claude-sonnet-5-6', SONNET],
  ['claude-sonnet-5-5', SONNET],
  ['claude-fable-5-2', { input: 8, output: 40, cacheRead: 0.2 }],
  [
    'claude-haiku-5-5',
    { input: 0.1, output: 0.5, cacheRead: 0.01, long: { over: 100_000, input: 0.5, output: 2.5, cacheRead: 0.05 } },
  ],
]);

export const DEFAULT_MODELS: Record<Tier, string> = { frontier: 'claude-opus-5-6', balanced: 'claude-sonnet-5-6' };
