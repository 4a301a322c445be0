// Many packages have the files of both Cabal and Stack, so what the project runs decides.
import { type Choice, choose, type Fact, fact } from "../../core/facts.ts";
import { unique } from "../../core/lists.ts";
import type { SeenCall } from "../../core/usage.ts";
import { managerSetByHand } from "../describing.ts";
import type { Context } from "../ecosystem.ts";
import type { HaskellFolder } from "./manifests.ts";

const BUILDING_VERB = /^(?:v2-|new-)?(?:build|test)$/;

function soleBuilderIn(calls: readonly SeenCall[]): Fact<string> | null {
  const builds = calls.filter(({ program, args }) =>
    (program === "cabal" || program === "stack") && args.some((word) => BUILDING_VERB.test(word))
  );
  return unique(builds.map(({ program }) => program)).length === 1 ? fact(builds[0].program, builds[0].evidence) : null;
}

export function chooseManager(
  context: Context,
  root: HaskellFolder,
  packages: readonly HaskellFolder[],
): Choice<string> {
  const { usage } = context;
  const { projectFile, stackFile } = root;
  const byHand = managerSetByHand(context, ["cabal", "stack"]);
  if (byHand) return byHand;
  if (!stackFile) return choose("cabal", "there is no stack.yaml", { file: root.files[0] });
  if (packages.some(({ files }) => !files[0].endsWith(".cabal"))) {
    return choose("stack", "Cabal cannot read package.yaml", { file: stackFile });
  }
  const used = soleBuilderIn(usage.ciCalls()) ?? soleBuilderIn(usage.docCalls());
  if (used) return choose(used.value, "the project builds with it alone", used.evidence);
  return projectFile
    ? choose("cabal", "it has a project file, as Stack does, and is the more usual", { file: projectFile })
    : choose("stack", "only it has a project file", { file: stackFile });
}
