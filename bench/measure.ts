import { run } from '../adapters/system/run.js';

const RUNS = 5;
/** Linux only. `resourceUsage` would count the memory of this process, from which the other was forked. */
const REPORT_MEMORY = `data:text/javascript,import fs from "fs";
process.on("exit", () => fs.existsSync("/proc/self/status") && console.error(fs.readFileSync("/proc/self/status", "utf8")))`;

export interface Sample {
  seconds: number;
  megabytes: number;
  stdout: string;
}

/** Runs a program once. Its peak memory is known only when it is Node. */
export async function time(command: string[], env: NodeJS.ProcessEnv): Promise<Sample> {
  const [program = '', ...args] = command;
  const flags = program === process.execPath ? ['--import', REPORT_MEMORY] : [];
  const started = performance.now();
  const { exitCode, stdout, stderr } = await run(program, [...flags, ...args], { env });
  const seconds = (performance.now() - started) / 1000;
  if (exitCode !== 0 && exitCode !== 1)
    throw new Error(`${command.join(' ')} exited with ${exitCode}:\n${stdout}${stderr}`);
  return { seconds, megabytes: Number(/VmHWM:\s+(\d+)/.exec(stderr)?.[1]) / 1024, stdout: `${stdout}` };
}

/** The median of five runs, after one to warm up. */
export async function median(measure: () => Promise<Sample>): Promise<Sample> {
  const samples: Sample[] = [];
  for (let count = 0; count <= RUNS; count++) samples.push(await measure());
  return samples.slice(1).sort((a, b) => a.seconds - b.seconds)[RUNS >> 1] as Sample;
}
