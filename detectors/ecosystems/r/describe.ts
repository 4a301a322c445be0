import type { Plan } from "../../commands/plan.ts";
import type { Run } from "../../commands/run.ts";
import type { Description } from "../../commands/workbench.ts";
import { command } from "../../core/command.ts";
import { relative } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Leaf } from "../../tasks/follow.ts";
import { managerOfLockfile, managerOfManifest, toolShownBy } from "../describing.ts";
import { ENDINGS, TOOLS } from "./tools.ts";

/** What stands in for a package's expression in an application. */
const IN_APPLICATION = new Map([
  ["testthat", 'testthat::test_dir("tests/testthat")'],
  ["lintr", "lintr::lint_dir()"],
  ["styler", "styler::style_dir()"],
]);

function passesOnFailure({ args }: Run): boolean {
  return args.some((word) => word.includes("devtools::test(") && !/stop_on_failure ?= ?T/.test(word));
}

function checksUnbuiltArchive(leaves: readonly Leaf[]): boolean {
  const callsOf = (verb: string): Leaf[] => leaves.filter(({ args }) => args[args.indexOf("CMD") + 1] === verb);
  return callsOf("build").length === 0 &&
    callsOf("check").some(({ args }) => args.some((word) => word.endsWith(".gz")));
}

/** The file and the name are the script's arguments, so that neither is ever read as code. */
function forOneFile(plan: Plan, packageName: string | null): Plan | null {
  const { files = [], name } = plan.selection ?? {};
  if (files.length === 0) return null;
  const settings = [
    name === undefined ? "commandArgs(TRUE)" : "commandArgs(TRUE)[2], desc = commandArgs(TRUE)[1]",
    ...packageName ? ['load_package = "source"'] : [],
    "stop_on_failure = TRUE",
  ];
  return { ...plan, operands: [`testthat::test_file(${settings.join(", ")})`, ...plan.operands.slice(1)] };
}

export function describe(repo: Repo, path: string, manifests: readonly string[], name: string | null): Description {
  const lockfile = manifests.find((file) => file.endsWith("renv.lock"));
  const testthatFile = repo.find(path, ENDINGS.map((ending) => `tests/testthat/test*${ending}`));
  const testScript = name && repo.find(path, ENDINGS.map((ending) => `tests/*${ending}`));
  const [runner, file] = testthatFile ? ["testthat", testthatFile] : ["r-cmd-check", testScript];
  const archive = `${name}_*.tar.gz`;

  function refine(plan: Plan): Plan | null {
    const { tool, kind, cwd } = plan;
    if (tool.id === "testthat" && plan.selection) return forOneFile(plan, name);
    if (tool.id === "r-cmd-check" && runner !== tool.id) return null;
    // Checking the folder itself fails on a DESCRIPTION that has only Authors@R.
    if (tool.id === "r-cmd-check") {
      return { ...plan, before: command(cwd, ["R", "CMD", "build", "."]), operands: [archive] };
    }
    if (!name && (kind === "build" || kind === "codegen")) return null;
    const expression = name ? null : IN_APPLICATION.get(tool.id);
    const env = tool.id === "lintr" ? { ...plan.env, LINTR_ERROR_ON_LINT: "true" } : plan.env;
    return { ...plan, env, operands: expression ? [expression] : plan.operands };
  }

  return {
    manager: lockfile ? managerOfLockfile("renv", lockfile) : managerOfManifest("r-cmd", manifests[0]),
    tools: (found) => [...found, ...toolShownBy(TOOLS, runner, file)],
    obstacleIn: (run) => passesOnFailure(run) ? "it passes when a test fails" : null,
    obstacleAmong: (leaves) => checksUnbuiltArchive(leaves) ? "it checks an archive that it does not build" : null,
    refine,
    start: (step) => step.argv.includes(archive) ? { ...step, globs: [archive] } : step,
    collects: (_, test) => /^tests\/testthat\/test[^/]*$/.test(relative(path, test)),
  };
}
