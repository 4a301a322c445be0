// Installing and building, which take their arguments from the manifests.
import type { Plan } from "../../commands/plan.ts";
import { type Command, command } from "../../core/command.ts";
import { type Choice, choose } from "../../core/facts.ts";
import { unique } from "../../core/lists.ts";
import { environmentOf } from "./environment.ts";
import { needsOfTool } from "./needs.ts";
import type { Site } from "./site.ts";

/** The install command's steps, as a plan of the manager's. */
export function installPlan(site: Site, plan: Plan): Plan | null {
  const { own } = site;
  const { installer, installed } = environmentOf(site);
  const steps = installer.install(own, installed()).flatMap((argv) => command(own.folder, argv));
  const last = steps.pop();
  const evidence = unique([...plan.evidence, ...installed().evidence]);
  return last ? { ...plan, before: steps, cwd: own.folder, env: {}, head: last.argv, flags: [], evidence } : null;
}

/** uv does not build a project that is marked as no package, so its Rust extension is missing until maturin runs. */
export function extensionSetup(site: Site): Choice<Command> | null {
  const { pyproject, folder } = site.own;
  const { id, runTool } = environmentOf(site);
  const backend = ["build-system", "build-backend"];
  if (id !== "uv" || pyproject?.string(...backend) !== "maturin" || pyproject.get("tool", "uv", "package") !== false) {
    return null;
  }
  const steps = command(folder, runTool("maturin", ["maturin", "develop", "--uv"]));
  return choose(steps, "the install does not build the extension", pyproject.cite(...backend));
}

export function buildPlan(site: Site, plan: Plan): Plan | null {
  const { packagedBy, pyproject } = site.own;
  const { installer, installed } = environmentOf(site);
  const isApplication = pyproject?.get("tool", "poetry", "package-mode") === false ||
    pyproject?.get("tool", "uv", "package") === false || pyproject?.get("tool", "pdm", "distribution") === false;
  if (!packagedBy || isApplication || installed().flags.includes("--no-root")) return null;
  if (plan.tool.category === "package-manager") return { ...plan, evidence: [{ file: packagedBy }] };
  if (installer.buildsItself) return null;
  const hasBuild = needsOfTool(site, installer, "build") !== null;
  // Pixi's environments have no pip.
  if (!hasBuild && environmentOf(site).id === "pixi") return null;
  return { ...plan, head: hasBuild ? ["python", "-m", "build"] : ["pip", "wheel", "--no-deps", "-w", "dist", "."] };
}
