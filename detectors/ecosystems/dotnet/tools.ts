import type { Job, Tool } from "../../commands/tool.ts";

const SOURCES = [".cs", ".fs", ".vb"];
// deno-fmt-ignore
const VALUED = ["-c", "--configuration", "-f", "--framework", "-r", "--runtime", "-v", "--verbosity", "-l", "--logger", "-s", "--settings", "--filter", "--collect", "--results-directory", "-o", "--output"];
const FLAGS = { valued: VALUED, switches: ["-*"], keep: [] };
const TEST: Job = {
  call: ["dotnet", "test"],
  flags: {
    ...FLAGS,
    valued: [...VALUED, "--filter-not-trait"],
    keep: ["--filter", "--filter-not-trait"],
    hasTrailing: true,
  },
  select: { endings: [...SOURCES, ".feature"], name: () => [] },
};

const FORMAT: Job = {
  call: ["dotnet", "format"],
  alsoCalled: [["dotnet", "format", "whitespace"], ["dotnet", "format", "style"], ["dotnet", "format", "analyzers"]],
  unasked: "if-configured",
  flags: {
    valued: ["--severity", "--report", "-v", "--verbosity", "--binarylog"],
    listValued: ["--exclude", "--include", "--diagnostics", "--exclude-diagnostics"],
    switches: ["-*"],
    suiteOnly: ["--report", "--binarylog", "-v", "--verbosity", "--include"],
    keepsOperands: true,
  },
  select: { endings: [".cs", ".vb"], files: (paths) => ["--include", ...paths] },
};
const CSHARPIER = { operands: ["."], flags: { switches: ["-*"], keep: [] }, select: { endings: [".cs"] } };
const FANTOMAS: Job = {
  call: ["dotnet", "fantomas"],
  operands: ["."],
  flags: { switches: ["-*"] },
  select: { endings: [".fs", ".fsi", ".fsx"] },
};

// deno-fmt-ignore
export const TOOLS: readonly Tool[] = [
  { id: "nuget", name: "NuGet", category: "package-manager", programs: ["dotnet", "nuget"], jobs: {
    install: { call: ["dotnet", "restore"], flags: FLAGS },
  } },
  { id: "msbuild", name: "MSBuild", category: "build-tool", isBuiltIn: true, jobs: {
    build: { call: ["dotnet", "build"], flags: FLAGS },
  } },
  { id: "dotnet-cli", name: "dotnet", category: "build-tool", isBuiltIn: true, jobs: {
    test: TEST,
    e2e: { ...TEST },
    dev: { call: ["dotnet", "run"], alsoCalled: [["dotnet", "watch"]], flags: { ...FLAGS, hasTrailing: true } },
  } },
  { id: "xunit", name: "xUnit", category: "test-runner", packages: { dotnet: ["xunit", "xunit.*", "Microsoft.Playwright.Xunit*", "SpecFlow.xUnit", "Reqnroll.xUnit*"] } },
  { id: "nunit", name: "NUnit", category: "test-runner", packages: { dotnet: ["NUnit", "NUnit3TestAdapter", "Microsoft.Playwright.NUnit", "SpecFlow.NUnit", "Reqnroll.NUnit"] } },
  { id: "mstest", name: "MSTest", category: "test-runner", packages: { dotnet: ["MSTest", "MSTest.*", "Microsoft.Playwright.MSTest*", "SpecFlow.MsTest", "Reqnroll.MsTest"] } },
  { id: "tunit", name: "TUnit", category: "test-runner", packages: { dotnet: ["TUnit"] } },
  { id: "expecto", name: "Expecto", category: "test-runner", packages: { dotnet: ["Expecto"] } },
  { id: "stylecop", name: "StyleCop", category: "linter", packages: { dotnet: ["StyleCop.Analyzers"] } },
  { id: "csharpier", name: "CSharpier", category: "formatter", packages: { dotnet: ["CSharpier.MsBuild"] }, files: [".csharpierrc*", ".csharpierignore"], programs: ["csharpier", "dotnet:csharpier"], group: "formatter", supersedes: ["dotnet-format"], jobs: {
    lint: { ...CSHARPIER, call: ["dotnet", "csharpier", "check"], alsoCalled: [["dotnet", "csharpier", "--check"]] },
    format: { ...CSHARPIER, call: ["dotnet", "csharpier", "format"], alsoCalled: [["dotnet", "csharpier"]], except: ["check", "--check"] },
  } },
  { id: "fantomas", name: "Fantomas", category: "formatter", files: [".fantomasignore"], programs: ["fantomas", "dotnet:fantomas"], group: "formatter", supersedes: ["dotnet-format"], jobs: {
    lint: { ...FANTOMAS, needs: ["--check"] },
    format: { ...FANTOMAS, unless: ["--check"] },
  } },
  { id: "dotnet-format", name: "dotnet format", category: "formatter", programs: ["dotnet:format"], jobs: {
    lint: { ...FORMAT, needs: ["--verify-no-changes"] },
    format: { ...FORMAT, unless: ["--verify-no-changes"] },
  } },
  { id: "aspnetcore", name: "ASP.NET Core", category: "framework", shipped: { dotnet: ["Microsoft.AspNetCore.*"] }, servesAssets: true },
];
