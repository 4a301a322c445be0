// A test run that the engine objects to, and the same tests run in the right way.
import { objectionTo } from "../commands/objection.ts";
import { type Run, workbenchOfRun } from "../commands/run.ts";
import { selectFiles, selectTest } from "../commands/select.ts";
import { isOwnTool } from "../commands/workbench.ts";
import type { Command } from "../core/command.ts";
import { join } from "../core/paths.ts";
import type { Call } from "../core/usage.ts";
import type { Context, Project } from "../ecosystems/ecosystem.ts";
import { flagName, flagValues } from "../formats/flags.ts";
import { toolchainOf, withoutSecrets } from "../stack/toolchain.ts";
import type { Correction } from "./correction.ts";

const MOST_FILES = 10;

/** The test files that the agent named: by their path, or by a part of it, as most runners allow. */
function filesMeant({ repo }: Context, project: Project, { leaf }: Run, typed: readonly string[]): string[] {
  return typed.flatMap((word) => {
    const path = join(leaf.cwd ?? ".", word);
    return repo.has(path) ? [path] : project.sources.testFiles.filter((file) => file.includes(join(word)));
  });
}

/** The name given to the flag with which the runner's own row selects a test. */
function nameMeant({ job }: Run, call: Call): string | undefined {
  const flag = job.select?.name?.("", []).find((word) => word.startsWith("-"));
  return flag ? flagValues(call.args, flagName(flag)).at(0) : undefined;
}

/** The command for the tests that the call picks; null if it picks none, or they cannot be picked again. */
function sameTests(context: Context, project: Project, run: Run, call: Call, typed: readonly string[]): Command | null {
  const bench = context.workbenchOf(project);
  const [files, name] = [filesMeant(context, project, run, typed), nameMeant(run, call)];
  if (!bench || files.length > MOST_FILES || (typed.length > 0 && files.length === 0)) return null;
  const named = name !== undefined && files.length <= 1 ? selectTest(bench, { files, name }) : null;
  const steps = (named ? [named] : selectFiles(bench, "test", files)).flatMap(({ value }) => value);
  return steps.length > 0 ? withoutSecrets(context, project, steps) : null;
}

/** `call` has its folder relative to the scanned one. With `mayLinger`, never ending is no fault. */
export function wrongTestRun(context: Context, nearest: Project, call: Call, mayLinger: boolean): Correction | null {
  const bench = context.workbenchOf(nearest);
  const { reason, run } = (bench && objectionTo(bench, call)) ?? {};
  if (!bench || !reason || !run || !isOwnTool(bench, run.tool) || (mayLinger && run.watching?.hangs)) return null;
  // A workspace's task may lead into a member, or a file's path may.
  const typed = run.operands.filter((word) => call.args.includes(word));
  const home = workbenchOfRun(context, {
    ...run,
    leaf: { ...run.leaf, cwd: join(run.leaf.cwd ?? ".", typed[0] ?? ".") },
  });
  const project = context.projects.find((one) => one.path === home?.folder && context.workbenchOf(one) === home) ??
    nearest;
  const toolchain = toolchainOf(context, project);
  const suite = toolchain[run.kind] ?? toolchain.test ?? toolchainOf(context, nearest).test;
  const instead = sameTests(context, project, run, call, typed) ?? suite?.value;
  return instead ? { fault: reason, instead } : null;
}
