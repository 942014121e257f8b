import which from 'which';
import { EruError } from '../../review/errors.js';
import { clip, linesOf } from '../../review/text.js';
import { runTethered, withCleanup } from '../system/tethered.js';
import { BoundedOutput } from './output.js';
import type { SandboxContext } from './sandbox.js';

export const DOCKER_REMEDY = 'Check that Docker is running (`docker info`) and can pull the images that are named.';

/** A Compose file can quote any variable of the client's, so it gets only those that lead to the engine. */
const CLIENT_VARIABLE = /^(PATH|HOME|XDG_RUNTIME_DIR|DOCKER_(HOST|CONTEXT|CONFIG|CERT_PATH|TLS_VERIFY))$/;

/** The `docker` program. */
export class DockerClient {
  readonly env: NodeJS.ProcessEnv;

  private constructor(
    readonly program: string,
    private readonly context: SandboxContext,
  ) {
    this.env = Object.fromEntries(Object.entries(context.env).filter(([name]) => CLIENT_VARIABLE.test(name)));
  }

  static async find(context: SandboxContext): Promise<DockerClient> {
    const program = await which('docker', { path: context.env.PATH || '/usr/bin', nothrow: true });
    if (program) return new DockerClient(program, context);
    throw new EruError(
      'missing-tool',
      'There is no sandbox: docker was not found.',
      'Install Docker and put it on PATH.',
    );
  }

  /** What the command prints. It must succeed in time. */
  async call(args: readonly string[], timeoutSeconds = this.context.settings.setupSeconds): Promise<string> {
    const stdout: Buffer[] = [];
    const stderr = new BoundedOutput();
    const ending = await runTethered([this.program, ...args], {
      env: this.env,
      signal: this.context.signal,
      timeoutSeconds,
      onStdout: (chunk) => stdout.push(chunk),
      onStderr: (chunk) => stderr.add(chunk),
    });
    if (ending.kind === 'exited' && ending.exitCode === 0) return Buffer.concat(stdout).toString().trim();
    const why = ending.kind === 'timed-out' ? 'it did not answer in time' : linesOf(stderr.text()).at(-1);
    throw new EruError(
      'missing-tool',
      `\`docker ${args[0]}\` failed (${clip(why ?? ending.kind, 300)}).`,
      DOCKER_REMEDY,
    );
  }

  /** Pulls an image unless the engine has it, and returns its id. */
  async obtain(image: string): Promise<string> {
    const inspect = (): Promise<string> => this.call(['image', 'inspect', '--format', '{{.Id}}', image]);
    return inspect().catch(() => this.call(['pull', '--quiet', image]).then(inspect));
  }

  /** Containers belong to the engine and outlive their client, so `removal` runs after `work` whatever ends it. */
  thenRemove<Result>(removal: readonly string[], work: () => Promise<Result>): Promise<Result> {
    // The limit keeps an engine that hangs from holding up the review.
    const script = '"$@" & client=$!; (sleep 30; kill -KILL 0) & wait $client; kill -KILL 0';
    return withCleanup({ script, args: [this.program, ...removal], env: this.env }, work);
  }
}
