import { command } from "../../core/command.ts";
import { choose } from "../../core/facts.ts";
import { firstOf } from "../../core/lists.ts";
import { child, dirname, selfAndParents } from "../../core/paths.ts";
import { versionNumbers } from "../../core/versions.ts";
import { readJson } from "../../formats/json.ts";
import type { Context, ToolCommand } from "../ecosystem.ts";
import { dotnet } from "./cli.ts";
import { fileAbove } from "./files.ts";
import type { DotnetProject } from "./project.ts";

const FORMATTERS = [
  { id: "csharpier", name: "CSharpier", check: (major: number) => major === 0 ? "--check" : "check" },
  { id: "fantomas", name: "Fantomas", check: () => "--check" },
];

/** A formatter that the repository pins as a local tool. */
function localFormatter({ repo }: Context, folder: string): ToolCommand | null {
  const file = firstOf(
    selfAndParents(folder).flatMap((parent) => [child(parent, ".config"), parent]),
    (parent) => repo.find(parent, ["dotnet-tools.json"]),
  );
  if (!file) return null;
  const manifest = readJson(repo, file);
  return firstOf(FORMATTERS, ({ id, name, check }) => {
    const version = manifest.string("tools", id, "version");
    if (!version) return null;
    const argv = ["dotnet", id, check(versionNumbers(version)[0]), "."];
    const steps = [...command(folder, ["dotnet", "tool", "restore"]), ...command(folder, argv)];
    return { ...choose(steps, "a local tool", manifest.cite("tools", id)), tool: name };
  });
}

/** A pinned formatter, else `dotnet format` where CI runs it or an .editorconfig gives it rules. It cannot read F#. */
export function lintCommand(context: Context, target: string, projects: readonly DotnetProject[]): ToolCommand | null {
  const { repo, usage } = context;
  const local = localFormatter(context, dirname(target));
  if (local || projects.every(({ file }) => /\.fsproj$/i.test(file))) return local;
  const inCi = usage.ciCalls().find(({ program, args }) => program === "dotnet" && args[0] === "format");
  const rules = fileAbove(repo, dirname(target), ".editorconfig");
  const hasRules = rules && /^(?:dotnet|csharp)_/m.test(repo.text(rules) ?? "");
  const evidence = inCi?.evidence ?? (hasRules ? { file: rules } : null);
  if (!evidence) return null;
  const steps = dotnet(repo, ["format"], target, { args: ["--verify-no-changes"] });
  return {
    ...choose(steps, inCi ? "CI runs it" : "the .editorconfig has rules for it", evidence),
    tool: "dotnet format",
  };
}
