// The commands of an Xcode project, whether it is committed or generated.
import type { Description } from "../../commands/workbench.ts";
import { type Command, command } from "../../core/command.ts";
import { choose } from "../../core/facts.ts";
import type { Dependency } from "../../core/manifest.ts";
import { once, oncePerKey } from "../../core/memo.ts";
import type { Repo } from "../../core/repo.ts";
import { readManifestText } from "../../formats/document.ts";
import { citeOffset, readUncommented } from "../../formats/source-code.ts";
import type { Context, Project } from "../ecosystem.ts";
import { bestScheme, type Offered } from "./schemes.ts";
import { frameworkOf, identifiersIn, withScheme } from "./testing.ts";

export interface XcodeBuild {
  schemes(): readonly Offered[];
  /** What writes the project, which a fresh clone lacks. */
  readonly generating: Command;
}

export function describeXcode(context: Context, project: Project, { schemes, generating }: XcodeBuild): Description {
  const { repo } = context;
  const { path, unit: { name, manifests: [file] } } = project;
  const offered = once(schemes);
  const scheme = oncePerKey((isForTests: boolean) => bestScheme(context, offered(), name ?? "", isForTests));
  const podfile = repo.find(path, ["Podfile"]);
  const gemfile = repo.find(path, ["Gemfile"]);
  const isBundled = gemfile !== null && readManifestText(repo, gemfile).includes("cocoapods");
  return {
    manager: podfile
      ? choose("cocoapods", "there is a Podfile", { file: podfile })
      : choose("xcode", "there is a project for it", { file }),
    managerIsCertain: false,
    refine(plan) {
      if (plan.tool.id === "cocoapods") {
        const before = [...generating, ...isBundled ? command(path, ["bundle", "install"]) : []];
        return { ...plan, before, head: [...isBundled ? ["bundle", "exec"] : [], ...plan.head] };
      }
      if (plan.tool.id !== "xcodebuild") return plan;
      const main = scheme(plan.kind === "test");
      // Generating the project again would undo what `pod install` did to it.
      return main && withScheme(context, { ...plan, before: podfile ? [] : generating }, main);
    },
    collects(_, source) {
      const main = scheme(true);
      return main !== null && identifiersIn(repo, main, source).length > 0;
    },
    // An application is often a thin project over packages of its own, which hold all the tests.
    members: () =>
      scheme(true)?.testTargets.length ? [] : context.projects
        .filter((other) => other !== project && other.unit.workspace === path && other.sources.tests > 0)
        .flatMap((other) => context.workbenchOf(other) ?? []),
    testFramework: () => frameworkOf(repo, project),
  };
}

export function podsIn(repo: Repo, folder: string): Dependency[] {
  const file = repo.find(folder, ["Podfile"]);
  if (!file) return [];
  const text = readUncommented(repo, file, "hash");
  return [...text.matchAll(/^[ \t]*pod +["']([^"'\n]+)["'](?:, *["']([^"'\n]+))?/gm)].map((
    { 1: name, 2: range, index },
  ) => (
    { name, range: range ?? null, scope: "runtime", evidence: citeOffset(file, text, index) }
  ));
}
