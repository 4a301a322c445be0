// Which folder of the repository a Compose service works in.
import { dirname, join } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { flagValues } from "../formats/flags.ts";

const DEFAULT_FILES = ["compose.y*ml", "docker-compose.y*ml", "compose.override.y*ml", "docker-compose.override.y*ml"];
/** A build context or the source of a volume. */
const SOURCE = /(?:\b(?:build|context|source): +|- +|[[,] *)["']?([\w./-]{1,200})(?=["':\s]|$)/gm;

/** The lines under a service's name. They are scanned, since a YAML parser is too costly to load for this. */
function serviceText(text: string, service: string): string {
  const lines = text.split("\n");
  const depthOf = (line: string): number => /^\s*(?:#|$)/.test(line) ? Infinity : line.search(/\S/);
  const services = lines.slice(lines.findIndex((line) => line.startsWith("services:")) + 1);
  const depth = depthOf(services.find((line) => depthOf(line) !== Infinity) ?? "");
  const start = services.findIndex((line) => depthOf(line) === depth && line.trim().startsWith(`${service}:`));
  const end = services.findIndex((line, index) => index > start && depthOf(line) <= depth);
  return start < 0 ? "" : services.slice(start + 1, end < 0 ? undefined : end).join("\n");
}

/** Whether the service that `compose run` or `compose exec` enters, called in `cwd`, builds or mounts a folder. */
export function servesFolder(repo: Repo, cwd: string, entry: readonly string[], folder: string): boolean {
  const named = flagValues(entry, "-f", "--file").map((file) => join(cwd, file));
  const files = named.length > 0 ? named : DEFAULT_FILES.flatMap((name) => repo.find(cwd, [name]) ?? []);
  return files.filter((file) => repo.has(file)).some((file) =>
    [...serviceText(repo.text(file) ?? "", entry[entry.length - 1]).matchAll(SOURCE)]
      .some(([line, path]) => (path.startsWith(".") || !/^[-[,]/.test(line)) && join(dirname(file), path) === folder)
  );
}
