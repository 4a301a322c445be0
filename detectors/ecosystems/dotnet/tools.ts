import type { Tool } from "../../commands/tool.ts";

// deno-fmt-ignore
export const TOOLS: readonly Tool[] = [
  { id: "nuget", name: "NuGet", category: "package-manager", programs: ["dotnet", "nuget"] },
  { id: "xunit", name: "xUnit", category: "test-runner", packages: { dotnet: ["xunit", "xunit.*", "Microsoft.Playwright.Xunit*", "SpecFlow.xUnit", "Reqnroll.xUnit*"] } },
  { id: "nunit", name: "NUnit", category: "test-runner", packages: { dotnet: ["NUnit", "NUnit3TestAdapter", "Microsoft.Playwright.NUnit", "SpecFlow.NUnit", "Reqnroll.NUnit"] } },
  { id: "mstest", name: "MSTest", category: "test-runner", packages: { dotnet: ["MSTest", "MSTest.*", "Microsoft.Playwright.MSTest*", "SpecFlow.MsTest", "Reqnroll.MsTest"] } },
  { id: "tunit", name: "TUnit", category: "test-runner", packages: { dotnet: ["TUnit"] } },
  { id: "expecto", name: "Expecto", category: "test-runner", packages: { dotnet: ["Expecto"] } },
  { id: "stylecop", name: "StyleCop", category: "linter", packages: { dotnet: ["StyleCop.Analyzers"] } },
  { id: "csharpier", name: "CSharpier", category: "formatter", packages: { dotnet: ["CSharpier.MsBuild"] }, files: [".csharpierrc*", ".csharpierignore"], programs: ["csharpier", "dotnet:csharpier"], group: "formatter" },
  { id: "fantomas", name: "Fantomas", category: "formatter", files: [".fantomasignore"], programs: ["fantomas", "dotnet:fantomas"], group: "formatter" },
  { id: "dotnet-format", name: "dotnet format", category: "formatter", programs: ["dotnet:format"] },
  { id: "aspnetcore", name: "ASP.NET Core", category: "framework", shipped: { dotnet: ["Microsoft.AspNetCore.*"] }, servesAssets: true },
];
