// The schemes that a project, a workspace or a package shares, and which of several is the main one.
import { pickBest } from "../../core/comparisons.ts";
import { unique } from "../../core/lists.ts";
import { child } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { flagValues } from "../../formats/flags.ts";
import { readXml } from "../../formats/xml.ts";
import type { Context } from "../ecosystem.ts";
import type { Scheme } from "./testing.ts";

export interface Offered extends Scheme {
  /** The project wrote it down. Xcode makes the others up. */
  readonly isShared: boolean;
  readonly buildsApplication: boolean;
}

/** The targets that a scheme tests, itself or through its test plans. */
function testedBy(repo: Repo, folder: string, file: string): string[] {
  const scheme = readXml(repo, file);
  const direct = scheme.all("TestAction", "Testables", "TestableReference")
    .filter((testable) => testable.attribute("skipped") !== "YES")
    .flatMap((testable) => testable.all("BuildableReference")[0]?.attribute("BlueprintName") ?? []);
  const planned = scheme.all("TestAction", "TestPlans", "TestPlanReference").flatMap((element) => {
    const path = repo.find(folder, [(element.attribute("reference") ?? "").replace("container:", "")]);
    const plan = (path && repo.text(path)) ?? "";
    return [...(plan.split('"testTargets"')[1] ?? "").matchAll(/"name" ?: ?"([^"\n]+)"/g)].map(([, name]) => name);
  });
  return unique([...direct, ...planned]);
}

/** The schemes in a bundle. Their test plans are named from `folder`. */
export function sharedSchemes(repo: Repo, folder: string, bundle: string): Pick<Scheme, "name" | "testTargets">[] {
  const schemes = child(bundle, "xcshareddata/xcschemes");
  return repo.namesIn(schemes).filter((name) => name.endsWith(".xcscheme")).map((name) => (
    { name: name.replace(/\.xcscheme$/, ""), testTargets: testedBy(repo, folder, child(schemes, name)) }
  ));
}

export function bestScheme(
  { usage }: Context,
  offered: readonly Offered[],
  project: string,
  isForTests: boolean,
): Scheme | null {
  const shown = [...usage.ciCalls(), ...usage.docCalls()].flatMap(({ args }) => flagValues(args, "-scheme"));
  return pickBest(offered, [
    { name: "has tests", rank: ({ testTargets }) => isForTests && testTargets.length > 0 },
    { name: "is named like the project", rank: ({ name }) => name === project },
    { name: "is used by CI or a guide", rank: ({ name }) => shown.includes(name) },
    { name: "is shared", rank: ({ isShared }) => isShared },
    { name: "builds an application", rank: ({ buildsApplication }) => buildsApplication },
    { name: "is for a usual platform", rank: ({ platform }) => platform === "iOS" || platform === "macOS" },
    { name: "has a shorter name", rank: ({ name }) => -name.length },
  ])?.winner ?? null;
}
