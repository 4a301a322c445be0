// Which formatters a project has, and how they are started.
import type { Plan } from "../../commands/plan.ts";
import type { PresentTool } from "../../commands/workbench.ts";
import { command, pathArg } from "../../core/command.ts";
import type { Evidence } from "../../core/facts.ts";
import { firstOf } from "../../core/lists.ts";
import { child, join, selfAndParents } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { versionNumbers } from "../../core/versions.ts";
import { readJson } from "../../formats/json.ts";
import { dotnet } from "./cli.ts";
import { fileAbove } from "./files.ts";
import { isLegacy, type Target } from "./target.ts";
import { TOOLS } from "./tools.ts";

/** A tool that the nearest manifest pins. */
function localTool(repo: Repo, folder: string, id: string): { version: string; evidence: Evidence } | null {
  const file = firstOf(
    selfAndParents(folder).flatMap((parent) => [child(parent, ".config"), parent]),
    (parent) => repo.find(parent, ["dotnet-tools.json"]),
  );
  const version = file && readJson(repo, file).string("tools", id, "version");
  return file && version ? { version, evidence: readJson(repo, file).cite("tools", id) } : null;
}

/** `dotnet format` comes with the SDK, but has rules only where an .editorconfig gives some. It cannot read F#. */
export function formattersFor(repo: Repo, folder: string, target: Target): PresentTool[] {
  return TOOLS.filter(({ jobs }) => jobs?.format).flatMap((tool): PresentTool[] => {
    if (tool.id !== "dotnet-format") {
      const local = localTool(repo, folder, tool.id);
      return local ? [{ tool, evidence: local.evidence, isConfigured: true }] : [];
    }
    if (isLegacy(target) || target.projects.every(({ file }) => /\.fsproj$/i.test(file))) return [];
    const rules = fileAbove(repo, folder, ".editorconfig");
    const isConfigured = rules !== null && /^\s{0,8}(?:dotnet|csharp)_/m.test(repo.text(rules) ?? "");
    return [{ tool, evidence: { file: isConfigured ? rules : target.file }, isConfigured }];
  });
}

export function refineFormatter(repo: Repo, folder: string, target: Target, plan: Plan): Plan {
  const { tool, kind, model, operands } = plan;
  if (tool.id === "dotnet-format") {
    if (model && (model.run.operands.length > 0 || model.run.args.includes("--folder"))) {
      // What the project formats comes before the flags, which may take a list.
      const count = model.run.operands.length;
      return { ...plan, head: [...plan.head, ...operands.slice(0, count)], operands: operands.slice(count) };
    }
    const [{ cwd, argv }] = dotnet(repo, plan.head.slice(1), target.file);
    const moved = operands.map((word) => word.startsWith("-") ? word : pathArg(cwd, join(plan.cwd, word)));
    return model && cwd !== plan.cwd ? plan : { ...plan, cwd, head: argv, operands: moved };
  }
  const local = localTool(repo, folder, tool.id);
  // CSharpier has had sub-commands since version 1.
  const isOld = tool.id === "csharpier" && versionNumbers(local?.version ?? "")[0] === 0;
  return {
    ...plan,
    before: local ? command(plan.cwd, ["dotnet", "tool", "restore"]) : [],
    head: isOld ? ["dotnet", "csharpier", ...kind === "lint" ? ["--check"] : []] : plan.head,
  };
}
