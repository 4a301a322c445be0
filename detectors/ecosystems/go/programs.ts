// The ways in which a Go project starts a tool: `go run pkg@v`, `go tool`, a versioned copy in a bin folder.
import type { Plan } from "../../commands/plan.ts";
import type { Description } from "../../commands/workbench.ts";
import type { Call } from "../../core/usage.ts";
import { groupArgs, hasFlag } from "../../formats/flags.ts";
import { programName } from "../../tasks/calls.ts";
import { type Directive, withVerb } from "./manifest.ts";
import type { Module } from "./module.ts";
import { TOOLS } from "./tools.ts";

const PROGRAMS = new Set([
  "gotestsum",
  ...TOOLS.flatMap(({ jobs = {} }) => Object.values(jobs).map(({ call }) => call[0])),
]);
const VALUED = ["-modfile", "-mod", "-tags", "-C"];

/** `mvdan.cc/gofumpt@v0.7.0`, `a.test/mockery/v2` and `bin/gofumpt-v0.7.0` are known by their plain names. */
function toolNamed(word: string): string {
  return programName(word.split("@")[0].replace(/\/v\d+$/, "")).replace(/[-_]v?\d[\w.-]*$/, "");
}

/** Where the tool's own name stands among a call's words. */
function placeOfTool({ program, args }: Pick<Call, "program" | "args">): number {
  if (program === "xargs" || program === "find") return args.findIndex((word) => PROGRAMS.has(toolNamed(word))) + 1;
  if (program !== "go" || (args[0] !== "run" && args[0] !== "tool")) return 0;
  const groups = groupArgs(args.slice(1), (flag) => VALUED.includes(flag));
  const first = groups.findIndex(([word]) => !word.startsWith("-"));
  return first < 0 ? 0 : 2 + groups.slice(0, first).flat().length;
}

export const standsFor: NonNullable<Description["standsFor"]> = (leaf) => {
  const words = [leaf.program, ...leaf.args];
  const place = placeOfTool(leaf);
  const name = toolNamed(words[place]);
  if (!PROGRAMS.has(name) || (leaf.program === "find" && !leaf.args[place - 2]?.startsWith("-exec"))) return null;
  if (name !== "gotestsum") return name === leaf.program ? null : { call: [name], length: place + 1 };
  if (words[place + 1] === "tool" || hasFlag(leaf.args, "--watch", "--raw-command")) return null;
  // What follows `--` is what `go test` gets.
  return { call: ["go", "test"], length: words.includes("--") ? words.indexOf("--") + 1 : words.length };
};

/** The `tool` line that pins a program. */
export function pinnedTool({ directives }: Module, program: string): Directive | null {
  return withVerb(directives, "tool").find(({ args }) => toolNamed(args[0]) === program) ?? null;
}

/** The words that start a plan's tool. A copy in a bin folder is left out: only its task would install it. */
export function headOf(module: Module, { job: { call }, model }: Plan): string[] {
  const [program, ...subcommand] = call;
  const leaf = model?.run.leaf;
  const place = leaf?.program === "go" && program !== "go" ? placeOfTool(leaf) : 0;
  const starter = leaf?.args.slice(0, place) ?? [];
  if (place > 0 && !starter.some((word) => leaf?.dynamic.includes(word))) return ["go", ...starter, ...subcommand];
  const pinned = pinnedTool(module, program);
  return pinned ? ["go", "tool", program, ...subcommand] : [...call];
}
