// The Messages API's prompt cache and prices, at four bytes a token.
import { blocksOf, fingerprint } from './messages-rules.js';

const PRICES = {
  'claude-opus-5-6': { input: 4, output: 20, cacheRead: 0.2 },
  'claude-sonnet-5-6': { input: 2, output: 10, cacheRead: 0.1 },
};
const LEAST_CACHED_TOKENS = 1_024;
const LOOKBACK_BLOCKS = 20;
const TTL_MS = 5 * 60_000;

export const MODELS = Object.keys(PRICES);

export function tokensOf(value) {
  return Math.ceil(Buffer.byteLength(JSON.stringify(value)) / 4);
}

export function priceOf(model, usage) {
  const { input, output, cacheRead } = PRICES[model];
  const uncachedTokens = usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens;
  const inputUsd =
    (usage.input_tokens * input +
      usage.cache_creation_input_tokens * input * 1.25 +
      usage.cache_read_input_tokens * cacheRead) /
    1e6;
  return {
    usd: inputUsd + (usage.output_tokens * output) / 1e6,
    inputUsd,
    uncachedInputUsd: (uncachedTokens * input) / 1e6,
  };
}

/** Every prefix of a request that ends at a block: tools, then system, then messages. */
function prefixesOf(body) {
  const blocks = [
    ...[body.output_config ?? {}, ...(body.tools ?? []), ...blocksOf(body.system)].map((block) => ({ block })),
    ...body.messages.flatMap(({ role, content }) =>
      blocksOf(content).map((block) => ({ block, scope: [role, body.tool_choice] })),
    ),
  ];
  let [key, tokens] = [body.model, 0];
  return blocks.map((entry, index) => {
    key = fingerprint([key, entry]);
    tokens += tokensOf(entry.block);
    return {
      key,
      tokens,
      index,
      isMarked: entry.block.cache_control || (body.cache_control && index === blocks.length - 1),
    };
  });
}

export class PromptCache {
  private readonly expiries = new Map<string, number>();

  /** Bills a request as it arrives. What it writes can be read only after `publish`, when its response begins. */
  bill(body) {
    const now = Date.now();
    const prefixes = prefixesOf(body);
    const marks = prefixes.filter(({ isMarked, tokens }) => isMarked && tokens >= LEAST_CACHED_TOKENS);
    const isInReach = ({ index }) => marks.some((mark) => mark.index >= index && mark.index - index < LOOKBACK_BLOCKS);
    const hit = prefixes.findLast((prefix) => isInReach(prefix) && (this.expiries.get(prefix.key) ?? 0) > now);
    const read = hit?.tokens ?? 0;
    const written = (marks.at(-1)?.tokens ?? 0) - read;
    const usage = {
      input_tokens: prefixes.at(-1).tokens - read - written,
      cache_creation_input_tokens: written,
      cache_read_input_tokens: read,
      output_tokens: 1,
    };
    const publish = () => {
      for (const { key } of hit ? [hit, ...marks] : marks) this.expiries.set(key, now + TTL_MS);
    };
    return { usage, publish };
  }
}
