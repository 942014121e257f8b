import { z } from 'zod';
import { BUILT_IN_CHECKS } from '../checks.js';

const projectCheck = z.strictObject({
  name: z
    .string()
    .min(1)
    .refine((name) => !BUILT_IN_CHECKS.some((builtIn) => builtIn === name), 'this name belongs to a built-in check')
    .describe('How the check appears in the verdict.'),
  run: z.string().min(1).describe("Given to `sh -c` at the checkout's root. Exit 0 passes."),
  paths: z.array(z.string().min(1)).optional().describe('Run it only when a file that matches one of these changed.'),
  timeoutSeconds: z.number().positive().default(600).describe('After this long it is killed.'),
});

/** Keys that a repository may set. Each is optional or has a default. */
export const projectCheckPolicy = {
  checks: z.array(projectCheck).default([]).describe("The project's own hard checks."),
};

/** Keys that only the operator may set. */
export const sandboxSettings = {};

export type ProjectCheck = z.infer<typeof projectCheck>;
