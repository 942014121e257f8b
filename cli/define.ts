import type { Command } from 'commander';

/** A command takes its arguments, then its options, and returns its exit code. */
type Run = (...args: never[]) => Promise<number>;

export type Define = (name: string, description: string, load: () => Promise<Run>) => Command;

/** Each command's code is loaded only when it runs, so that the light ones start at once. */
export function definer(program: Command, onExit: (exitCode: number) => void): Define {
  return (name, description, load) => {
    const command = program.command(name).description(description);
    return command.action(async () => {
      const run = await load();
      onExit(await run(...([...command.processedArgs, command.optsWithGlobals()] as never[])));
    });
  };
}
