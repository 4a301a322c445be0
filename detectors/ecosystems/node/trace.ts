// Follows a script through every script, launcher and task file it calls, down to the programs that really run.
import { nameMatcher } from "../../core/glob.ts";
import { LIMITS } from "../../core/limits.ts";
import { oncePer } from "../../core/memo.ts";
import { join } from "../../core/paths.ts";
import type { SeenCall } from "../../core/usage.ts";
import { stringsOf, valueAt } from "../../formats/document.ts";
import { readJson } from "../../formats/json.ts";
import { callOf, callsIn, toCall } from "../../tasks/calls.ts";
import type { Context } from "../ecosystem.ts";
import { delegationOf, linesInArguments, type PackageAt } from "./delegation.ts";
import type { Package, Script } from "./package.ts";

/** A program that a script ends up running. Its `env`, `args` and `launchers` include what its callers added. */
export interface Leaf extends SeenCall {
  readonly pkg: Package;
  /** The scripts on the way to it, outermost first. */
  readonly scripts: readonly string[];
  /** Whether arguments added to the outermost script reach it. */
  readonly takesArgs: boolean;
}

export interface Tracer {
  readonly context: Context;
  readonly packageAt: PackageAt;
}

interface Trail {
  readonly open: readonly Script[];
  readonly budget: { left: number };
}

/** A script's calls, with folders relative to its package. */
export const callsOfScript: (script: Script) => SeenCall[] = oncePer((script: Script) =>
  callsIn(script.text, ".", () => script.evidence)
);

/** Continues from `caller` into some calls. Only the last one receives `args`, as in a shell. */
function enter(
  tracer: Tracer,
  caller: Leaf,
  calls: readonly SeenCall[],
  args: readonly string[],
  trail: Trail,
): Leaf[] {
  return calls.flatMap((call, index) => {
    const isLast = index === calls.length - 1;
    const added = isLast ? args : [];
    const cwd = call.cwd === null || caller.cwd === null ? null : join(caller.cwd, call.cwd);
    return follow(tracer, {
      ...call,
      cwd,
      argv: [...call.argv, ...added],
      args: [...call.args, ...added],
      env: { ...caller.env, ...call.env },
      dynamic: [...caller.dynamic, ...call.dynamic],
      globs: [...caller.globs, ...call.globs],
      launchers: [...caller.launchers, ...call.launchers],
      pkg: (cwd !== caller.cwd && cwd !== null && tracer.packageAt(cwd)) || caller.pkg,
      isUncertain: caller.isUncertain || call.isUncertain,
      scripts: caller.scripts,
      takesArgs: caller.takesArgs && isLast,
    }, trail);
  });
}

function enterScript(
  tracer: Tracer,
  caller: Leaf,
  name: string,
  script: Script,
  args: readonly string[],
  trail: Trail,
): Leaf[] {
  if (trail.open.includes(script)) return [];
  if (trail.open.length >= LIMITS.scriptChain) {
    tracer.context.repo.note(
      `scripts past the limit of ${LIMITS.scriptChain} in a chain were not followed`,
      script.evidence,
    );
    return [];
  }
  const inside = { ...caller, cwd: caller.pkg.path, scripts: [...caller.scripts, name] };
  return enter(tracer, inside, callsOfScript(script), args, { ...trail, open: [...trail.open, script] });
}

/** A script with its `pre` and `post` scripts. */
function runScript(tracer: Tracer, caller: Leaf, name: string, args: readonly string[], trail: Trail): Leaf[] {
  const { scripts } = caller.pkg;
  if (!scripts.has(name)) return [];
  return [`pre${name}`, name, `post${name}`].flatMap((own) => {
    const [script, isMain] = [scripts.get(own), own === name];
    return script
      ? enterScript(
        tracer,
        { ...caller, takesArgs: caller.takesArgs && isMain },
        own,
        script,
        isMain ? args : [],
        trail,
      )
      : [];
  });
}

/** Tools that keep the real command in a file of their own, as a script. */
function hiddenScript({ context: { repo } }: Tracer, { program, args, pkg, scripts, argv }: Leaf): Script | null {
  if (program === "wireit") {
    const path = ["wireit", scripts[scripts.length - 1]];
    const needs = pkg.doc.strings(...path, "dependencies").filter((name) => !name.startsWith("."));
    const lines = [...needs.map((name) => `npm run ${name}`), ...pkg.doc.strings(...path, "command")];
    return { text: lines.join("\n"), evidence: pkg.doc.cite(...path) };
  }
  if (program !== "projen" && !argv.some((word) => word.endsWith("/projen"))) return null;
  const tasks = readJson(repo, join(pkg.path, ".projen/tasks.json"));
  const path = ["tasks", args[program === "projen" ? 0 : 1] ?? "default"];
  const lines = tasks.list(...path, "steps").flatMap((step) => [
    ...stringsOf(valueAt(step, "exec")),
    ...stringsOf(valueAt(step, "spawn")).map((task) => `projen ${task}`),
  ]);
  return lines.length > 0 ? { text: lines.join("\n"), evidence: tasks.cite(...path) } : null;
}

function follow(tracer: Tracer, leaf: Leaf, trail: Trail): Leaf[] {
  if (trail.budget.left-- <= 0) {
    tracer.context.repo.note(`commands past the limit of ${LIMITS.scriptCommands} in a script were not followed`, {
      file: leaf.evidence.file,
    });
    return [];
  }
  const delegation = delegationOf(leaf, tracer.packageAt);
  if (delegation) {
    const { packages, names, args, forwardsArgs, mayBeBinary } = delegation;
    const takesArgs = leaf.takesArgs && forwardsArgs && packages.length === 1;
    if (mayBeBinary && packages.length > 0 && !packages.some(({ scripts }) => scripts.has(names[0]))) {
      const binary = { ...toCall({ ...leaf, cwd: ".", argv: [names[0], ...args] }), evidence: leaf.evidence };
      return packages.flatMap((pkg) => enter(tracer, { ...leaf, pkg, cwd: pkg.path, takesArgs }, [binary], [], trail));
    }
    return names.flatMap((pattern) =>
      packages.flatMap((pkg) => {
        const matching = pattern.includes("*") ? [...pkg.scripts.keys()].filter(nameMatcher(pattern)) : [pattern];
        return matching.flatMap((name) => runScript(tracer, { ...leaf, pkg, takesArgs }, name, args, trail));
      })
    );
  }
  const sealed = { ...leaf, takesArgs: false };
  const hidden = hiddenScript(tracer, leaf);
  if (hidden) return enterScript(tracer, sealed, leaf.args[0] ?? leaf.program, hidden, [], trail);
  const lines = linesInArguments(leaf);
  const inner = [
    ...lines.flatMap((line) => callsIn(line, ".", () => leaf.evidence)),
    // These are relative to the scanned folder already.
    ...(trail.open.length < LIMITS.scriptChain ? tracer.context.usage.expand(leaf) : []),
  ];
  if (inner.length === 0) return [leaf];
  const base = lines.length > 0 ? sealed : { ...sealed, cwd: "." };
  return enter(tracer, base, inner, [], { ...trail, open: [...trail.open, { text: "", evidence: leaf.evidence }] });
}

/** The programs behind a call made in a package's folder. */
export function traceCall(tracer: Tracer, pkg: Package, call: SeenCall): Leaf[] {
  return follow(tracer, { ...call, pkg, scripts: [], takesArgs: true }, {
    open: [],
    budget: { left: LIMITS.scriptCommands },
  });
}

/** The programs behind one of a package's scripts. */
export function traceScript(tracer: Tracer, pkg: Package, name: string): Leaf[] {
  const evidence = pkg.scripts.get(name)?.evidence;
  if (!evidence) return [];
  const call = callOf({ cwd: pkg.path, env: {}, argv: ["npm"] });
  const caller: Leaf = { ...call, evidence, pkg, scripts: [], takesArgs: true };
  return runScript(tracer, caller, name, [], { open: [], budget: { left: LIMITS.scriptCommands } });
}

const DOES_NOTHING = ["echo", "exit", "true", ":", "printf"];

/** npm's placeholder, and scripts like it, only print a message. */
export function isPlaceholder(leaves: readonly Leaf[]): boolean {
  return leaves.every(({ program }) => DOES_NOTHING.includes(program));
}
