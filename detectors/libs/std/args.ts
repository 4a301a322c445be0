import { parseArgs as parse } from "jsr:@std/cli@1.0.32/parse-args";

export interface ParsedArgs {
  readonly positionals: string[];
  /** Each flag in order. A switch has no value; neither has a valued flag whose value is missing. */
  readonly flags: { name: string; value?: string }[];
}

export function parseArgs(args: readonly string[], valued: readonly string[]): ParsedArgs {
  const { positionals, flags }: ParsedArgs = { positionals: [], flags: [] };
  // With no flag declared, every argument arrives here: in order, and before it is turned into a number.
  const unknown = (arg: string, key?: string, given?: unknown): false => {
    const name = arg.replace(/^--?/, "").split("=")[0];
    const value = typeof given === "string" ? given : undefined;
    if (key === undefined) positionals.push(arg);
    else if (arg.includes("=") || valued.includes(name)) flags.push({ name, value });
    else {
      flags.push({ name, value: undefined });
      // The word after a switch is not its value.
      if (value !== undefined) positionals.push(value);
    }
    return false;
  };
  const afterDoubleDash = parse(args, { unknown })._.map(String);
  return { positionals: [...positionals, ...afterDoubleDash], flags };
}
