import { readdir, readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy, sumOf } from '../../review/collections.js';

const POLL_MS = 250;

/**
 * Resolves when a process and its descendants together use more than `limitMb`, and rejects when `signal` aborts.
 * An ordinary user has no cgroup to ask for this, and a resource limit would look like the command's own failure.
 */
export async function memoryExceeded(pid: number, limitMb: number, signal: AbortSignal): Promise<void> {
  for (;;) {
    await sleep(POLL_MS, undefined, { signal });
    const family = await familyOf(String(pid));
    // The first sum is cheap, but counts a page once for each process that shares it.
    const isOver = async (file: string, fields: RegExp): Promise<boolean> =>
      (await kilobytes(family, file, fields)) > limitMb * 1024;
    if ((await isOver('status', /^Rss(?:Anon|Shmem):\s+(\d+)/gm)) && (await isOver('smaps_rollup', /^Pss:\s+(\d+)/gm)))
      return;
  }
}

async function familyOf(root: string): Promise<string[]> {
  const pids = (await readdir('/proc')).filter((name) => /^\d+$/.test(name));
  const processes = await Promise.all(pids.map(async (pid) => ({ pid, stat: await readProcess(pid, 'stat') })));
  const children = groupBy(processes, ({ stat }) => stat.slice(stat.lastIndexOf(')')).split(' ')[2]);
  const family = new Set([root]);
  for (const member of family) for (const { pid } of children.get(member) ?? []) family.add(pid);
  return [...family];
}

async function kilobytes(pids: string[], file: string, fields: RegExp): Promise<number> {
  const texts = await Promise.all(pids.map((pid) => readProcess(pid, file)));
  return sumOf([...texts.join('\n').matchAll(fields)], (match) => Number(match[1]));
}

/** Empty for a process that has just ended. */
function readProcess(pid: string, file: string): Promise<string> {
  return readFile(`/proc/${pid}/${file}`, 'latin1').catch(() => '');
}
