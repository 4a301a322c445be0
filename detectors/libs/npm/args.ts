// Written out because the small npm parsers turn a folder called `2024-app` into NaN, and `node:util` costs 30 ms.

export interface ParsedArgs {
  readonly positionals: string[];
  /** Each flag in order. A switch has no value; neither has a valued flag whose value is missing. */
  readonly flags: { name: string; value?: string }[];
}

export function parseArgs(args: readonly string[], valued: readonly string[]): ParsedArgs {
  const parsed: ParsedArgs = { positionals: [], flags: [] };
  for (let index = 0; index < args.length; index++) {
    const arg = args[index];
    if (arg === "--") return { ...parsed, positionals: [...parsed.positionals, ...args.slice(index + 1)] };
    const flag = /^--?([^=]+)(?:=(.*))?$/s.exec(arg);
    if (!flag) parsed.positionals.push(arg);
    else {
      const [, name, inline] = flag;
      const takesNext = inline === undefined && valued.includes(name) && !(args[index + 1] ?? "--").startsWith("--");
      parsed.flags.push({ name, value: takesNext ? args[++index] : inline });
    }
  }
  return parsed;
}
