import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import which from 'which';
import { EruError } from '../../review/errors.js';
import { joinSections, section } from '../../review/prompts/context.js';
import type { CommandModelSettings } from '../../review/settings/models.js';
import { oneLine } from '../../review/text.js';
import { withoutGitLocation } from '../git/work-tree.js';
import type { Operator } from '../settings/operator.js';
import { withScratch } from '../system/scratch.js';
import { runTethered } from '../system/tethered.js';
import type { Model, ModelRequest, ModelResult } from './model.js';

const MAX_REPLY_BYTES = 4 * 1024 * 1024;
const KEPT_STDERR_LENGTH = 300;
const ERU_CREDENTIAL = /^(GITHUB_TOKEN|GH_TOKEN|ERU_WEBHOOK_SECRET|TEMPORAL_.*)$/;

/** Any program: it starts in a checkout of the head, reads the prompt on stdin and prints its JSON reply. */
export async function commandModel(settings: CommandModelSettings, operator: Operator): Promise<Model> {
  const [program, ...args] = settings.command;
  const command = [await locate(program, operator), ...args];
  const env = environmentFor(operator);
  return {
    call: (request) =>
      withScratch(operator.home, async (folder) => {
        const jobFile = join(folder, 'job.json');
        await writeFile(jobFile, describeJob(request));
        return ask(command, { ...env, ERU_JOB: jobFile }, settings.timeoutSeconds, request);
      }),
  };
}

/** The program keeps all but Eru's credentials, since it needs its own. */
function environmentFor({ env, settings }: Operator): NodeJS.ProcessEnv {
  const tokens = Object.values(settings.value.github.people);
  const isKept = (name: string): boolean => !ERU_CREDENTIAL.test(name) && !tokens.includes(name);
  return Object.fromEntries(Object.entries(withoutGitLocation(env)).filter(([name]) => isKept(name)));
}

/** Resolved now, so that the checkout can never supply the program. */
async function locate(program: string, { settingsFolder, env }: Operator): Promise<string> {
  const name = program.includes('/') ? resolve(settingsFolder, program) : program;
  const found = await which(name, { path: env.PATH, nothrow: true });
  if (found) return resolve(found);
  const remedy = 'Correct `command` in the settings: use a program on PATH, or the path of an executable file.';
  throw new EruError('model-setup', `The model's program ${name} was not found.`, remedy);
}

function describeJob({ job: { role, dimension, seat }, schema, docket }: ModelRequest): string {
  const candidates = docket.map(({ id, path, line, claim }) => ({ id, path, line, claim }));
  return JSON.stringify({ role, dimension: dimension ?? null, seat, schema, candidates }, null, 2);
}

function promptText({ prompt, schema, base }: ModelRequest): string {
  const how = section(
    'How to work',
    `Your working folder is a checkout of the head, and the base is commit ${base}. Read what you need, and change nothing.`,
    `Reply with one JSON object and no other text. Its JSON Schema:\n${JSON.stringify(schema)}`,
  );
  return `${joinSections(prompt.instructions, how, prompt.context, prompt.task)}\n`;
}

async function ask(
  command: string[],
  env: NodeJS.ProcessEnv,
  timeoutSeconds: number,
  request: ModelRequest,
): Promise<ModelResult> {
  const chunks: Buffer[] = [];
  let size = 0;
  let stderr = '';
  const ending = await runTethered(command, {
    cwd: await request.checkout(),
    env,
    input: promptText(request),
    timeoutSeconds,
    signal: request.signal,
    onStdout: (chunk) => {
      size += chunk.length;
      if (size <= MAX_REPLY_BYTES) chunks.push(chunk);
    },
    onStderr: (chunk) => {
      stderr = (stderr + chunk).slice(-KEPT_STDERR_LENGTH);
    },
  });
  request.onUsage(undefined);
  if (ending.kind === 'timed-out')
    return { kind: 'failed', problem: `its program gave no reply in ${timeoutSeconds} s` };
  if (ending.kind === 'killed') return { kind: 'bad-answer', problem: 'its program was killed' };
  if (ending.exitCode !== 0) {
    return {
      kind: 'bad-answer',
      problem: `its program exited with ${ending.exitCode}${stderr && `: ${oneLine(stderr)}`}`,
    };
  }
  if (size > MAX_REPLY_BYTES) return { kind: 'bad-answer', problem: 'its reply was over 4 MiB' };
  return { kind: 'answer', text: new TextDecoder().decode(Buffer.concat(chunks)) };
}
