import { basename } from 'node:path';
import { digest } from '../../review/digest.js';
import type { Tier } from '../../review/dimensions.js';
import type { ModelProfile } from '../../review/pin.js';
import { DEFAULT_MODELS, LIST_PRICES } from '../../review/prices.js';
import type { ModelSettings } from '../../review/settings/models.js';
import type { Operator } from '../settings/operator.js';

/** The models that the settings name, else the default ones if there is a key. Nothing else is looked for. */
export function chosenModels({ settings, env }: Operator): Record<Tier, ModelSettings> | undefined {
  const { frontier, balanced } = settings.value.models;
  const either = frontier ?? balanced;
  if (either) return { frontier: either, balanced: balanced ?? either };
  if (!env.ANTHROPIC_API_KEY) return undefined;
  return {
    frontier: { provider: 'anthropic', model: DEFAULT_MODELS.frontier },
    balanced: { provider: 'anthropic', model: DEFAULT_MODELS.balanced },
  };
}

export function modelProfiles(operator: Operator): Record<Tier, ModelProfile> | undefined {
  const models = chosenModels(operator);
  return models && { frontier: profileOf(models.frontier), balanced: profileOf(models.balanced) };
}

export function profileOf(settings: ModelSettings): ModelProfile {
  if (settings.provider === 'command') {
    return { label: `command ${basename(settings.command[0])}`, fingerprint: digest(settings.command) };
  }
  const { model, effort, price = LIST_PRICES.get(model) } = settings;
  return { label: `anthropic ${model}`, fingerprint: digest([model, effort]), price };
}
