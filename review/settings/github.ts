import { z } from 'zod';

/** Lower case is refused, so that a token pasted here is never repeated in a message. */
const variable = z.string().regex(/^[A-Z_][A-Z\d_]*$/, 'expected the name of an environment variable, in capitals');

/** Keys that only the operator may set. */
export const githubSettings = {
  github: z
    .strictObject({
      people: z
        .record(z.string().min(1), variable)
        .default({})
        .describe(
          "Each login whose drafts Eru may stage, with the environment variable that holds that person's token.",
        ),
      commitStatus: z
        .boolean()
        .default(false)
        .describe('Show the state of each review, and of its repros, as a commit status that everyone can see.'),
      pauseSeconds: z
        .number()
        .positive()
        .max(60)
        .default(1)
        .describe('The pause between two writes, and before a first retry. CI is polled at ten times this.'),
    })
    .prefault({})
    .describe('How Eru works with GitHub.'),
};
