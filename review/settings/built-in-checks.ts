import { z } from 'zod';
import { BUILT_IN_CHECKS } from '../checks.js';

const waiver = z.strictObject({
  check: z.enum(BUILT_IN_CHECKS).describe('The built-in check to waive.'),
  paths: z.array(z.string().min(1)).min(1).describe('The files in which its problems are deliberate.'),
  reason: z.string().min(1).describe('Why; the verdict repeats it.'),
});

/** Keys that a repository may set. Each is optional or has a default. */
export const builtInCheckPolicy = {
  database: z
    .enum(['postgresql', 'mysql', 'sqlite', 'sqlserver', 'other'])
    .optional()
    .describe(
      'What the SQL migrations run on. Only `postgresql` adds rules. Worked out from the repository when left out.',
    ),
  maxComplexity: z
    .int()
    .positive()
    .default(30)
    .describe('The `complexity` check fails when a change pushes a function over this.'),
  waive: z.array(waiver).default([]).describe('Deliberate exceptions to the built-in checks.'),
};

export type Waiver = z.infer<typeof waiver>;
