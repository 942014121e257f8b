import type { Tier } from '../../review/dimensions.js';
import { EruError } from '../../review/errors.js';
import type { ModelProfile } from '../../review/pin.js';
import type { ModelSettings } from '../../review/settings/models.js';
import type { Operator } from '../settings/operator.js';
import { commandModel } from './command.js';
import type { Model } from './model.js';
import { chosenModels, profileOf } from './profiles.js';

export type Models = Record<Tier, Model & ModelProfile>;

/** Fails here, before any work, when a model lacks its key or its program. */
export async function createModels(operator: Operator): Promise<Models | undefined> {
  const chosen = chosenModels(operator);
  if (!chosen) return undefined;
  const create = async (tier: Tier): Promise<Models[Tier]> => ({
    ...profileOf(chosen[tier]),
    ...(await createModel(chosen[tier], operator)),
  });
  return { frontier: await create('frontier'), balanced: await create('balanced') };
}

async function createModel(settings: ModelSettings, operator: Operator): Promise<Model> {
  if (settings.provider === 'command') return commandModel(settings, operator);
  const apiKey = operator.env.ANTHROPIC_API_KEY?.trim();
  if (!apiKey) {
    const problem = `The settings name ${settings.model}, but ANTHROPIC_API_KEY is not set.`;
    throw new EruError('model-setup', problem, 'Export ANTHROPIC_API_KEY and run again.');
  }
  const connection = { apiKey, baseURL: operator.env.ANTHROPIC_BASE_URL || null };
  // Not awaited: the SDK loads while the worker starts.
  const loading = import('./anthropic/model.js').then(({ anthropicModel }) => anthropicModel(settings, connection));
  return { call: async (request) => (await loading).call(request), probe: async () => (await loading).probe?.() };
}
