import { z } from 'zod';
import { BUILT_IN_CHECKS } from '../checks.js';
import { unique } from '../collections.js';

const DAY_SECONDS = 86_400;

const seconds = z.number().positive().max(DAY_SECONDS);
const command = z
  .string()
  .regex(/\S/, 'the command is empty')
  .refine((text) => !text.includes('\0'), 'a command cannot hold a NUL character');

const projectCheck = z.strictObject({
  name: z
    .string()
    .min(1)
    .refine((name) => !BUILT_IN_CHECKS.some((builtIn) => builtIn === name), 'this name belongs to a built-in check')
    .describe('How the check appears in the verdict.'),
  run: command
    .default('')
    .describe("Given to `sh -c` at the checkout's root. Exit 0 passes. Needed unless `ci` is set."),
  ci: z
    .string()
    .trim()
    .min(1)
    .optional()
    .describe(
      'On a pull request, take the result from the job or status of this name in its own CI, in place of `run`.',
    ),
  paths: z
    .array(z.string().min(1))
    .min(1)
    .optional()
    .describe('Run it only when a file that matches one of these changed.'),
  timeoutSeconds: seconds.default(600).describe('After this long it is killed, or CI is no longer awaited.'),
});

/** Keys that a repository may set. Each is optional or has a default. */
export const projectCheckPolicy = {
  checks: z
    .array(projectCheck.refine(({ run, ci }) => run || ci, { path: ['run'], error: 'is missing' }))
    .refine((checks) => unique(checks.map(({ name }) => name)).length === checks.length, 'two checks have one name')
    .default([])
    .describe("The project's own hard checks."),
  setup: command
    .optional()
    .describe("Installs the checks' dependencies, with the package registries in reach. Its result is cached."),
  image: z
    .string()
    .regex(/^\w[\w.:/@-]*$/, 'expected an image such as node:22')
    .optional()
    .describe('Run `setup` and the checks in this Docker image.'),
  services: z
    .string()
    .min(1)
    .optional()
    .describe('A Compose file, read from the base side. Each check gets its own copy of the services. Needs `image`.'),
};

/** Keys that only the operator may set. */
export const sandboxSettings = {
  sandbox: z
    .strictObject({
      mode: z
        .enum(['auto', 'host'])
        .default('auto')
        .describe('`auto` uses bubblewrap or Docker. `host` runs the checks of local reviews with no sandbox.'),
      memoryMb: z.int().min(16).default(4096).describe('A command that uses more memory than this is killed.'),
      parallel: z.int().positive().default(4).describe('How many checks of one review run at a time.'),
      startSeconds: seconds.default(15).describe('A sandbox that takes longer to start is killed and tried once more.'),
      setupSeconds: seconds.default(900).describe('The time allowed for `setup`, an image pull or starting services.'),
      installScripts: z.boolean().default(false).describe("Let `setup` run the packages' install scripts."),
      registries: z
        .array(z.string().regex(/^[\w.-]+(:\d+)?$/, 'expected a host name, or host:port'))
        .default([])
        .describe("What `setup` can reach besides its tools' default registries, each as `host` or `host:port`."),
      relayImage: z
        .string()
        .min(1)
        .default('node:22-alpine')
        .describe("Under Docker, an image with Node.js that carries `setup`'s requests to the registries."),
    })
    .prefault({})
    .describe("Where the project's own commands run, and their limits."),
};

export type ProjectCheck = z.infer<typeof projectCheck>;
export type SandboxSettings = z.infer<typeof sandboxSettings.sandbox>;
