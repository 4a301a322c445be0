import { type Command, printCommand } from "../core/command.ts";
import { isPlainVariable } from "../core/secrets.ts";

/** Leaves out the variables whose value is not known to be plain, and names each. `spell` has seen to the arguments. */
export function withoutSecrets(steps: Command, note: (message: string) => void): Command {
  return steps.map((step) => {
    const variables = Object.entries(step.env);
    const hidden = variables.filter(([name, value]) => !isPlainVariable(name, value)).map(([name]) => name);
    for (const name of hidden) note(`${name} may be a secret and is left out of the commands: set it yourself`);
    for (const name of step.withheld ?? []) {
      note(`${name} is computed and is left out of the commands: set it yourself`);
    }
    return { ...step, env: Object.fromEntries(variables.filter(([name]) => !hidden.includes(name))) };
  });
}

/** A command that is only mentioned, as one that lost is, so that what it leaves out needs no note. */
export function mention(steps: Command): string {
  return printCommand(withoutSecrets(steps, () => {}));
}
