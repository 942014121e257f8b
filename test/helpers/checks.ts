import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { inject, onTestFinished } from 'vitest';
import { runProjectChecks } from '../../activities/gate/project-checks.js';
import { settingsSchema } from '../../review/settings/schema.js';
import { TestRepo, tempFolder } from './repo.js';

export function writeProgram(path: string, script: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

/** A folder for PATH with shell scripts in it. */
export function programs(scripts: Record<string, string>) {
  const folder = tempFolder();
  for (const [name, script] of Object.entries(scripts)) writeProgram(join(folder, name), script);
  return folder;
}

/** A PATH with the real bubblewrap, Node.js and the system's programs, after `first`. */
export function pathWith(...first: string[]) {
  const folder = tempFolder();
  symlinkSync(inject('bwrap'), join(folder, 'bwrap'));
  return [...first, folder, dirname(process.execPath), '/usr/bin', '/bin'].join(':');
}

/** The real bubblewrap, refusing overlays as it did before version 0.11. */
export function pathWithoutOverlays() {
  const refusal = 'for arg; do [ "$arg" = --overlay-src ] && echo "bwrap: Unknown option $arg" >&2 && exit 1; done';
  return pathWith(programs({ bwrap: `${refusal}\nexec ${inject('bwrap')} "$@"` }));
}

export function smallRepo(base = {}, edits = {}) {
  return TestRepo.withBranch({ 'a.txt': 'base\n', ...base }, { 'a.txt': 'head\n', ...edits });
}

/** Runs checks as a local review does. `settings` is as in a settings file, and a check may be just its command. */
export async function runChecks(repo: TestRepo, checks: (string | object)[], settings = {}, options: any = {}) {
  const full = checks.map((check, index) => ({
    name: `check-${index}`,
    ...(typeof check === 'string' ? { run: check } : check),
  }));
  const policy = settingsSchema.parse({ ...settings, checks: full });
  return runProjectChecks(options.change ?? (await repo.change()), {
    policy,
    sandbox: policy.sandbox,
    home: tempFolder(),
    workTree: repo.root,
    ...options,
    env: { PATH: pathWith(), HOME: tempFolder(), ...options.env },
  });
}

export async function runCheck(repo: TestRepo, check: string | object, settings = {}, options = {}) {
  return (await runChecks(repo, [check], settings, options))[0];
}

/** A loopback server that answers with `body` and lists the paths that it was asked for. */
export async function loopbackServer(body: string | Buffer = 'served') {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url!);
    response.end(body);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  return { host: `127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}

/** A `sleep` command that no other process has, and a count of those that run it. */
export function markedSleep() {
  const seconds = `300.${process.hrtime.bigint() % 1_000_000_000n}`;
  const isSleeping = (pid: string) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8') === `sleep\0${seconds}\0`;
    } catch {
      return false;
    }
  };
  return { command: `sleep ${seconds}`, count: () => readdirSync('/proc').filter(isSleeping).length };
}
