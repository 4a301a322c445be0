// One .csproj, .fsproj or .vbproj.
import { matchDependencies, rowsForPackage } from "../../catalog/match.ts";
import { type Evidence, type Fact, fact } from "../../core/facts.ts";
import { firstOf } from "../../core/lists.ts";
import type { Dependency, RuntimeNeed } from "../../core/manifest.ts";
import { dirname, stemOf } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { roleOfName } from "../../core/roles.ts";
import { readXml } from "../../formats/xml.ts";
import { RUNNERS } from "../all.ts";
import { expand } from "./conditions.ts";
import { evaluate, type Evaluation, fileNamed, type Item } from "./msbuild.ts";
import { packagesOf } from "./packages.ts";

export interface DotnetProject {
  readonly file: string;
  readonly name: string;
  readonly folder: string;
  /** Lower-case names. */
  readonly sdks: readonly Fact<string>[];
  /** In the format from before the SDKs, which the `dotnet` program can neither restore nor test. */
  readonly isLegacy: boolean;
  readonly packages: readonly Dependency[];
  /** The project files that it references. */
  readonly references: readonly Fact<string>[];
  readonly runner: Fact<string> | null;
  readonly isTest: boolean;
  /** Set when it is built on ASP.NET Core. */
  readonly web: Evidence | null;
  readonly frameworks: Fact<string[]> | null;
  property(name: string): string;
  isOn(name: string): boolean;
  hasPackage(name: RegExp): boolean;
}

/** A helper library may use a test framework too; only these make a project's tests runnable. */
const RUNS_TESTS =
  /^(?:Microsoft\.NET\.Test\.Sdk|MSTest|TUnit|Expecto|xunit\.v3(?:\.mtp-\w+)?|xunit\.runner\.visualstudio|[\w.]*TestAdapter)$/i;
const RUNNER_ORDER = ["tunit", "expecto", "xunit", "nunit", "mstest"];

function runnerOf(
  sdks: readonly Fact<string>[],
  packages: readonly Dependency[],
  { items }: Evaluation,
): Fact<string> | null {
  const declared = matchDependencies(RUNNERS, "dotnet", packages);
  const builtIn = sdks.find(({ value }) => value === "mstest.sdk")?.evidence ??
    items.find(({ include }) => include.includes("QualityTools.UnitTestFramework"))?.element.evidence;
  return firstOf(RUNNER_ORDER, (id) => declared.find(({ value }) => value === id)) ??
    (builtIn ? fact("mstest", builtIn) : null);
}

function frameworksOf({ properties, origins }: Evaluation): Fact<string[]> | null {
  return firstOf(["targetframeworks", "targetframework"], (key) => {
    const origin = origins.get(key);
    const monikers = properties.get(key)?.split(";").map((moniker) => moniker.trim()).filter(Boolean) ?? [];
    return origin && monikers.length > 0 ? fact(monikers, origin) : null;
  });
}

export function readProject(repo: Repo, file: string): DotnetProject {
  const root = readXml(repo, file);
  if (root.name.toLowerCase() !== "project" && !repo.faultIn(file)) {
    repo.unusable(root.evidence, "not an MSBuild project: the top element should be <Project>");
  }
  const [folder, name] = [dirname(file), stemOf(file)];
  const evaluation = evaluate(repo, file);
  const { properties, items } = evaluation;
  const property = (key: string): string => properties.get(key.toLowerCase()) ?? "";
  const itemsOf = (wanted: string): Item[] => items.filter(({ kind }) => kind === wanted);
  const sdks = [root, ...root.all("Sdk"), ...root.all("Import")].flatMap((element) =>
    (element.attribute("Sdk") ?? element.attribute("Name"))?.split(";")
      .map((sdk) => fact(sdk.split("/")[0].trim().toLowerCase(), element.evidence)) ?? []
  );
  const packages = packagesOf(repo, folder, evaluation);
  const hasPackage = (pattern: RegExp): boolean => packages.some((found) => pattern.test(found.name));
  const runner = runnerOf(sdks, packages, evaluation);
  const frameworks = frameworksOf(evaluation);
  const marked = property("IsTestProject").toLowerCase();
  // Some SDKs add the framework to every library whose name ends in Tests.
  const isNamedSo = runner
    ? roleOfName(name) === "test"
    : name.endsWith("Tests") && !/exe/i.test(property("OutputType"));
  const isTest = marked !== "false" &&
    (marked === "true" || isNamedSo || hasPackage(RUNS_TESTS) || sdks.some(({ value }) => value === "mstest.sdk"));
  return {
    file,
    name,
    folder,
    sdks,
    isLegacy: sdks.length === 0 && !frameworks &&
      Boolean(root.attribute("ToolsVersion") ?? property("TargetFrameworkVersion")),
    packages: isTest ? packages.map((found) => ({ ...found, scope: "dev" })) : packages,
    references: itemsOf("projectreference").flatMap(({ include, element }) => {
      const target = fileNamed(repo, folder, expand(include, properties));
      return target ? [fact(target, element.evidence)] : [];
    }),
    runner,
    isTest,
    web: sdks.find(({ value }) => value === "microsoft.net.sdk.web")?.evidence[0] ??
      itemsOf("frameworkreference").find(({ include }) => /^Microsoft\.AspNetCore/i.test(include))?.element.evidence ??
      null,
    frameworks,
    property,
    isOn: (key) => property(key).toLowerCase() === "true",
    hasPackage,
  };
}

/** A test project may get its framework from a project that it references: shared helpers, or the framework's source. */
export function withReferencedRunners(projects: readonly DotnetProject[]): DotnetProject[] {
  const byFile = new Map(projects.map((project) => [project.file, project]));
  return projects.map((project) => {
    if (project.runner || !project.isTest) return project;
    const runner = firstOf(project.references, ({ value, evidence }) => {
      const id = rowsForPackage(RUNNERS, "dotnet", stemOf(value))[0]?.id ?? byFile.get(value)?.runner?.value;
      return id ? fact(id, evidence) : null;
    });
    return { ...project, runner };
  });
}

/** The oldest .NET that the project targets. .NET Framework and .NET Standard are numbered apart, and left out. */
export function runtimeOf({ frameworks }: DotnetProject): RuntimeNeed[] {
  const versions = frameworks?.value.flatMap((moniker) => /^net(?:coreapp)?(\d+\.\d+)/i.exec(moniker)?.[1] ?? []) ?? [];
  const [oldest] = versions.sort((a, b) => Number(a) - Number(b));
  return frameworks && oldest ? [{ runtime: "dotnet", range: `>=${oldest}`, evidence: frameworks.evidence[0] }] : [];
}
