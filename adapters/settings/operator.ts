import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseSettings, type SettingsFile } from '../../review/settings/parse.js';
import { type Settings, settingsSchema } from '../../review/settings/schema.js';
import { ReviewStore } from '../store/reviews.js';
import { readNamedFile } from '../system/files.js';
import { configFolder, eruHome } from './home.js';

/** Whoever runs Eru on this machine: their settings, their environment and their state. */
export interface Operator {
  settings: SettingsFile<Settings>;
  /** Where the settings file lies; a relative path in it starts here. */
  settingsFolder: string;
  env: NodeJS.ProcessEnv;
  home: string;
  store: ReviewStore;
}

export interface OperatorOptions {
  /** The settings file. By default `eru/config.yml` in the user's config folder, if it exists. */
  config?: string;
  env?: NodeJS.ProcessEnv;
}

export async function loadOperator({ config, env = process.env }: OperatorOptions = {}): Promise<Operator> {
  const file = config ?? ['config.yml', 'config.yaml'].map((name) => join(configFolder(env), name)).find(existsSync);
  const text = file === undefined ? '' : await readNamedFile(file, '--config');
  const home = eruHome(env);
  return {
    settings: parseSettings(settingsSchema, text, file ?? ''),
    settingsFolder: file === undefined ? configFolder(env) : dirname(resolve(file)),
    env,
    home,
    store: ReviewStore.at(home),
  };
}
