// How to point the `dotnet` program at a project or a solution.
import { type Command, command, pathArg } from "../../core/command.ts";
import { dirname, isOutside } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { fileAbove } from "./files.ts";

const BUILDABLE = /\.(?:\w*proj|sln[xf]?)$/i;

/** Whether `dotnet` would refuse to choose among a folder's projects and solutions. */
function isAmbiguous(repo: Repo, folder: string): boolean {
  return repo.namesIn(folder).filter((name) => BUILDABLE.test(name)).length > 1;
}

/** global.json is looked for from the current folder upwards, so a command must start where it is seen. */
function workingFolder(repo: Repo, target: string): string {
  const file = fileAbove(repo, dirname(target), "global.json");
  return file && !isOutside(file) ? dirname(file) : ".";
}

/** `dotnet VERB [FLAG] TARGET ARGS`, without the target when it is the only one in the working folder. */
export function dotnet(
  repo: Repo,
  verb: readonly string[],
  target: string,
  { flag, args = [] }: { flag?: string; args?: readonly string[] } = {},
): Command {
  const cwd = workingFolder(repo, target);
  const isImplied = dirname(target) === cwd && !isAmbiguous(repo, cwd);
  const named = isImplied ? [] : [...(flag ? [flag] : []), pathArg(cwd, target)];
  return command(cwd, ["dotnet", ...verb, ...named, ...args]);
}
