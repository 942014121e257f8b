import type Anthropic from '@anthropic-ai/sdk';
import { APIError } from '@anthropic-ai/sdk';
import type { Usage } from '../../../review/cost.js';
import { EruError, messageOf } from '../../../review/errors.js';
import type { ModelResult } from '../model.js';

export function usageOf({ usage }: Anthropic.Message): Usage {
  return {
    input: usage.input_tokens,
    cacheWrite: usage.cache_creation_input_tokens ?? 0,
    cacheRead: usage.cache_read_input_tokens ?? 0,
    output: usage.output_tokens,
  };
}

export function resultOfMessage({ stop_reason, stop_details, content }: Anthropic.Message): ModelResult {
  const calls = content.flatMap((block) =>
    block.type === 'tool_use' ? [{ id: block.id, name: block.name, input: block.input }] : [],
  );
  switch (stop_reason) {
    case 'end_turn':
    case 'stop_sequence':
      return { kind: 'answer', text: content.findLast((block) => block.type === 'text')?.text ?? '' };
    case 'tool_use':
    case 'pause_turn':
      return { kind: 'turn', content, calls };
    case 'max_tokens':
      return { kind: 'bad-answer', problem: 'its reply was cut off at the output limit' };
    case 'refusal':
      return { kind: 'bad-answer', problem: `it refused (${stop_details?.category ?? 'no category given'})` };
    case 'model_context_window_exceeded':
      return { kind: 'bad-answer', problem: 'it filled its context window' };
    case 'schema_enforcement_failed':
      return { kind: 'bad-answer', problem: 'its reply could not be held to the schema' };
    default:
      return { kind: 'bad-answer', problem: `it stopped for an unknown reason (${stop_reason})` };
  }
}

const PERMANENT_TYPES = ['invalid_request_error', 'request_too_large'];

/** Throws what would fail every seat alike, so that the review stops once. */
export function resultOfError(error: unknown, model: string): Extract<ModelResult, { problem: string }> {
  // Not an answer of the API's: a stream that ended early, or could not be read.
  if (!(error instanceof APIError)) return { kind: 'unavailable', problem: `the stream broke (${messageOf(error)})` };
  const fatal = fatalError(error, model);
  if (fatal) throw fatal;
  const { status, type, headers } = error;
  const problem = `Anthropic ${status ? `answered ${status}` : 'did not answer'}: ${error.apiMessage ?? error.message}`;
  const isPermanent = status ? status < 500 && ![408, 409, 429].includes(status) : PERMANENT_TYPES.includes(type ?? '');
  if (isPermanent) return { kind: 'failed', problem };
  const retryAfter = Number.parseFloat(headers?.get('retry-after') ?? '');
  return { kind: 'unavailable', problem, retryAfterSeconds: Number.isNaN(retryAfter) ? undefined : retryAfter };
}

function fatalError({ status, errorCode, apiMessage }: APIError, model: string): EruError | undefined {
  const said = apiMessage ? ` It says: ${apiMessage}` : '';
  const isCapped =
    errorCode?.endsWith('spend_limit_reached') || apiMessage?.startsWith('You have reached your specified');
  if (isCapped || status === 402) {
    const remedy =
      'Raise the limit or add credit in the Anthropic Console, then run the same command: finished work is kept.';
    return new EruError('spend-cap', `Anthropic will bill this account no further.${said}`, remedy);
  }
  if (status === 401) {
    return new EruError(
      'model-setup',
      'Anthropic rejected the API key.',
      'Set ANTHROPIC_API_KEY to a valid key and run again.',
    );
  }
  if (status !== 403 && status !== 404) return undefined;
  const remedy = 'Check `models` in your settings, what your key may use, and ANTHROPIC_BASE_URL if you set it.';
  return new EruError('model-setup', `Anthropic does not offer ${model} to this key.${said}`, remedy);
}
