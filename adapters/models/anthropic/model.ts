import Anthropic from '@anthropic-ai/sdk';
import { digest } from '../../../review/digest.js';
import { EruError } from '../../../review/errors.js';
import type { AnthropicModelSettings } from '../../../review/settings/models.js';
import type { Model, ModelRequest, ModelResult } from '../model.js';
import { messageParams } from './request.js';
import { resultOfError, resultOfMessage, usageOf } from './results.js';
import { WarmCache } from './warm-cache.js';

const PROBE_TIMEOUT_MS = 15_000;
const BYTES_PER_STREAMED_TOKEN = 3;

interface Connection {
  apiKey: string;
  baseURL: string | null;
}

const cache = new WarmCache();

export function anthropicModel(settings: AnthropicModelSettings, connection: Connection): Model {
  // The caller retries, because it must check the ceiling first and the SDK would retry a spend cap.
  const client = new Anthropic({ ...connection, authToken: null, maxRetries: 0, logLevel: 'off' });
  return {
    async call(request): Promise<ModelResult> {
      const lead = await cache.enter(
        digest([settings, connection, request.prompt.instructions, request.prompt.context]),
      );
      try {
        return await stream(client, settings, request, lead.begun);
      } catch (error) {
        if (error instanceof EruError) lead.ended(error);
        throw error;
      } finally {
        lead.ended();
      }
    },
    async probe(): Promise<void> {
      await client.models.retrieve(settings.model, {}, { timeout: PROBE_TIMEOUT_MS }).catch((error) => {
        const remedy = 'Check the network, and ANTHROPIC_BASE_URL if you set it.';
        throw new EruError('model-setup', resultOfError(error, settings.model).problem, remedy);
      });
    },
  };
}

async function stream(
  client: Anthropic,
  settings: AnthropicModelSettings,
  request: ModelRequest,
  onBegin: () => void,
): Promise<ModelResult> {
  const { signal, onUsage } = request;
  const events = client.messages.stream(messageParams(settings, request), { signal });
  let partial: Anthropic.Message | undefined;
  events.on('streamEvent', (event, snapshot) => {
    partial = snapshot;
    if (event.type !== 'message_start') return;
    onBegin();
    onUsage(usageOf(snapshot));
  });
  try {
    const message = await events.finalMessage();
    onUsage(usageOf(message));
    return resultOfMessage(message);
  } catch (error) {
    if (partial) {
      // Output is billed as it is written, though only a finished stream says how much there was.
      const output = Math.ceil(JSON.stringify(partial.content).length / BYTES_PER_STREAMED_TOKEN);
      onUsage({ ...usageOf(partial), output: Math.min(output, request.maxOutputTokens) });
    }
    signal.throwIfAborted();
    return resultOfError(error, settings.model);
  }
}
