import type { Plan } from "../../commands/plan.ts";
import type { Description } from "../../commands/workbench.ts";
import { type Command, command } from "../../core/command.ts";
import { basename, child, isWithin } from "../../core/paths.ts";
import { managerOfLockfile } from "../describing.ts";
import type { Context, Project } from "../ecosystem.ts";

/** What turns each manifest into a built copy in blib. */
const BUILDS = new Map([["Makefile.PL", "make"], ["Build.PL", "./Build"]]);

export function describe({ repo }: Context, { path, unit: { manifests }, sources }: Project): Description {
  const main = basename(manifests[0] ?? "");
  const builder = BUILDS.get(main);
  const snapshot = repo.find(path, ["cpanfile.snapshot"]);
  const hasLib = repo.hasFolder(child(path, "lib"));
  const needsBuild = repo.withExtension(".xs").some((file) => isWithin(path, file)) ||
    (builder !== undefined && repo.find(path, ["*.pm"]) !== null);
  const configure: Command = command(path, ["perl", main]);
  const hasTests = sources.testFiles.some((file) => file.endsWith(".t") && isWithin(child(path, "t"), file));

  function refineTest(plan: Plan): Plan | null {
    // With nothing to run, prove passes.
    if (!hasTests) return null;
    const operands = plan.selection ? plan.operands : ["t"];
    if (!needsBuild) return { ...plan, flags: [[hasLib ? "-lr" : "-r"], ...plan.flags], operands };
    if (plan.selection) {
      return builder ? { ...plan, before: [...configure, ...command(path, [builder])], flags: [["-br"]] } : null;
    }
    if (builder) return { ...plan, before: configure, head: [builder, "test"], flags: [] };
    return main === "dist.ini" ? { ...plan, head: ["dzil", "test"], flags: [] } : null;
  }

  function refine(plan: Plan): Plan | null {
    if (plan.kind === "test") return refineTest(plan);
    if (plan.kind === "build") {
      if (builder) return { ...plan, before: configure, head: [builder] };
      return main === "dist.ini" ? plan : null;
    }
    // CI's file patterns may need settings of its shell.
    if (plan.tool.id === "perltidy") return plan.model?.source === "task" ? plan : null;
    // cpanm cannot read dist.ini.
    if (plan.tool.id === "cpanm" && manifests.every((file) => file.endsWith("dist.ini"))) return null;
    return plan.tool.id === "perlcritic" && !plan.model && !plan.selection && !hasLib
      ? { ...plan, operands: ["."] }
      : plan;
  }

  return {
    manager: snapshot ? managerOfLockfile("carton", snapshot) : undefined,
    borrowsTools: true,
    refine,
    start: (step, { kind }) => snapshot && kind === "test" ? { ...step, argv: ["carton", "exec", ...step.argv] } : step,
  };
}
