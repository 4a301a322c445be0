// VSTest and Microsoft.Testing.Platform take their targets and filters differently.
import { type Command, command, pathArg } from "../../core/command.ts";
import { dirname, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { withoutComments } from "../../formats/source-code.ts";
import { dotnet } from "./cli.ts";
import { fileAbove } from "./files.ts";
import type { DotnetProject } from "./project.ts";
import { qualifiedName, type TestClass } from "./test-classes.ts";

/** How one class is selected. */
export interface Filter {
  readonly flags: readonly string[];
  /** What follows the flags, as the block shows it. */
  readonly takes: string;
  values(classes: readonly TestClass[]): string[];
}

const byName = (classes: readonly TestClass[]): string =>
  classes.map((found) => `FullyQualifiedName~${qualifiedName(found)}`).join("|");

export const VSTEST_FILTER: Filter = {
  flags: ["--filter"],
  takes: "FullyQualifiedName~<TestClass>",
  values: (classes) => [byName(classes)],
};

const CONSOLE_FILTER: Filter = {
  flags: [],
  takes: "/Tests:<TestClass>",
  values: (classes) => [`/Tests:${classes.map(qualifiedName).join(",")}`],
};

/** On the testing platform each framework brings its own options; MSTest and NUnit kept VSTest's. */
const PLATFORM_FILTERS: Readonly<Record<string, Filter>> = {
  xunit: { flags: ["--filter-class"], takes: "<Namespace.TestClass>", values: (classes) => classes.map(qualifiedName) },
  tunit: {
    flags: ["--treenode-filter"],
    takes: "'/*/*/<TestClass>/*'",
    values(classes) {
      const names = classes.map(({ name }) => classes.length > 1 ? `(${name})` : name);
      return [`/*/${classes[0].namespace ?? "*"}/${names.join("|")}/*`];
    },
  },
};

/** Whether global.json switches `dotnet test` itself to the testing platform. */
function isNativeMode(repo: Repo, target: string): boolean {
  const file = fileAbove(repo, dirname(target), "global.json");
  const text = withoutComments((file && repo.text(file)) ?? "", "slash");
  return /"runner"\s*:\s*"Microsoft\.Testing\.Platform"/i.test(text);
}

/** Whether the classic `dotnet test` hands this project to the testing platform, and then ignores its own --filter. */
function isBridged(project: DotnetProject): boolean {
  const { isOn, sdks, runner, hasPackage, property } = project;
  const isByDefault = runner?.value === "tunit" ||
    (sdks.some(({ value }) => value === "mstest.sdk") && !isOn("UseVSTest"));
  if (isByDefault) return property("TestingPlatformDotnetTestSupport").toLowerCase() !== "false";
  return isOn("TestingPlatformDotnetTestSupport") &&
    (isOn("EnableMSTestRunner") || isOn("EnableNUnitRunner") || hasPackage(/^xunit\.v3/i));
}

/** Expecto's tests are a program, unless an adapter is added. */
function runsItself({ runner, hasPackage }: DotnetProject): boolean {
  return runner?.value === "expecto" && !hasPackage(/^YoloDev\.Expecto\.TestSdk$/i);
}

/** Whether `dotnet test` on a solution runs this project. */
export function runsWithSolution(project: DotnetProject): boolean {
  return !project.isLegacy && !runsItself(project);
}

export function testSolution(repo: Repo, file: string): Command {
  return dotnet(repo, ["test"], file, { flag: isNativeMode(repo, file) ? "--solution" : undefined });
}

/** Builds projects in the old format and runs their assemblies. */
export function testLegacy(target: string, projects: readonly DotnetProject[]): Command {
  const assemblies = projects.map(({ folder, name, property }) => {
    const output = (property("OutputPath") || "bin/Debug").replaceAll("\\", "/");
    return pathArg(".", join(folder, output, `${property("AssemblyName") || name}.dll`));
  });
  return [...command(".", ["msbuild", pathArg(".", target)]), ...command(".", ["vstest.console.exe", ...assemblies])];
}

export function testProject(repo: Repo, project: DotnetProject): Command {
  const { file } = project;
  if (project.isLegacy) return testLegacy(file, [project]);
  if (runsItself(project)) return dotnet(repo, ["run"], file, { flag: "--project" });
  return dotnet(repo, ["test"], file, { flag: isNativeMode(repo, file) ? "--project" : undefined });
}

/** Null for Expecto, whose tests are named by strings in the code rather than by classes. */
export function filterFor(repo: Repo, project: DotnetProject): Filter | null {
  if (project.runner?.value === "expecto") return null;
  if (project.isLegacy) return CONSOLE_FILTER;
  const isNative = isNativeMode(repo, project.file);
  if (!isNative && !isBridged(project)) return VSTEST_FILTER;
  const filter = PLATFORM_FILTERS[project.runner?.value ?? ""] ?? VSTEST_FILTER;
  return { ...filter, flags: isNative ? filter.flags : ["--", ...filter.flags] };
}
