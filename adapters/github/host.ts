import { EruError } from '../../review/errors.js';
import type { Operator } from '../settings/operator.js';

export interface Host {
  apiUrl: string;
  /** Where its pages and its git repositories are. */
  origin: string;
}

export interface Access extends Host {
  token: string;
  /** The environment variable that holds the token. */
  variable: string;
}

/** The one GitHub that the operator chose. */
export function githubHost(env: NodeJS.ProcessEnv): Host {
  const given = env.GITHUB_API_URL?.trim() || 'https://api.github.com';
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    const remedy = 'Set it as in https://github.example.com/api/v3, or unset it for github.com.';
    throw new EruError('github-setup', 'GITHUB_API_URL is not a web address.', remedy);
  }
  const path = url.pathname.replace(/\/$/, '');
  // github.com and ghe.com have a host for the API. An Enterprise Server has a path.
  return { apiUrl: url.origin + path, origin: path ? url.origin : url.origin.replace('//api.', '//') };
}

/** The token to use at `origin`. An address on any other host than the operator's never gets one. */
export function accessTo(operator: Operator, origin: string, person?: string): Access {
  const host = githubHost(operator.env);
  if (origin.toLowerCase() !== host.origin) {
    const problem = `Eru is set up for ${host.origin}, and sends no token to ${origin}.`;
    const remedy = origin === 'https://github.com' ? 'unset GITHUB_API_URL' : `set GITHUB_API_URL to ${origin}/api/v3`;
    throw new EruError('github-setup', problem, `If that is your GitHub, ${remedy} and use a token made there.`);
  }
  const variable = person === undefined ? 'GITHUB_TOKEN' : variableOf(operator, person);
  const token = operator.env[variable]?.trim() ?? '';
  if (/^[!-~]+$/.test(token)) return { ...host, token, variable };
  const remedy = `Set it to a token for ${host.origin} that can read contents and write pull requests.`;
  throw new EruError('github-setup', `${variable} ${token ? 'does not hold a token' : 'is not set'}.`, remedy);
}

function variableOf({ settings }: Operator, person: string): string {
  const people = Object.entries(settings.value.github.people);
  const [, variable] = people.find(([login]) => login.toLowerCase() === person.toLowerCase()) ?? [];
  if (variable) return variable;
  const remedy = 'Add that login under `github.people` in your settings, with the variable that holds the token.';
  throw new EruError('github-setup', `Eru has no token for ${person}.`, remedy);
}
