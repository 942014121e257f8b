/** What `setup` may reach, and what it asked for in vain. */
export class Registries {
  readonly refused = new Set<string>();
  private readonly allowed: Set<string>;

  /** Each is `host`, for port 443, or `host:port`. */
  constructor(hosts: readonly string[]) {
    this.allowed = new Set(hosts.map((host) => (host.includes(':') ? host : `${host}:443`).toLowerCase()));
  }

  admits(url: URL): boolean {
    const address = `${url.hostname}:${url.port || 80}`;
    if (!this.allowed.has(address)) this.refused.add(address.replace(/:443$/, ''));
    return this.allowed.has(address);
  }
}

/** How to make the package managers that a command names print their own registries. */
const QUESTIONS: [RegExp, string][] = [
  [/\b(npm|pnpm|yarn|bun|corepack)\b/, 'npm config get registry'],
  [/\byarn\b/, 'yarn config get registry; yarn config get npmRegistryServer'],
  [/\b(pip3?|uv|poetry|pipenv)\b/, 'python3 -m pip install --help | grep -A2 -e "-i, --index-url"'],
  [/\bgo\b/, 'go env GOPROXY; echo "https://$(go env GOSUMDB)"'],
  [/\b(bundle|gem)\b/, 'gem sources'],
  [/\bcomposer\b/, 'composer config --global --list | grep repositories'],
  [/\bdotnet\b/, 'dotnet nuget list source'],
];

/** A shell command, empty when `setup` names no package manager that can be asked. */
export function registryQuestion(setup: string): string {
  return QUESTIONS.flatMap(([manager, question]) => (manager.test(setup) ? `(${question}) 2>/dev/null` : [])).join(
    '; ',
  );
}

export function hostsIn(answer: string): string[] {
  return answer.match(/(?<=https:\/\/)[\w.-]+(:\d+)?/g) ?? [];
}
