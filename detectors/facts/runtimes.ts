// The versions of runtimes and tools that a project asks for: version files first, then its manifest.
import type { Evidence } from "../core/facts.ts";
import { firstOf, words } from "../core/lists.ts";
import { child, selfAndParents } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { lowestVersion } from "../core/versions.ts";
import type { Project } from "../ecosystems/ecosystem.ts";
import { stringsOf, valueAt } from "../formats/document.ts";
import { readJson } from "../formats/json.ts";

export interface ToolVersion {
  /** A runtime's or a package manager's id; any other tool keeps the name that its version manager gives it. */
  readonly tool: string;
  readonly version: string;
  /** False when it is only the lowest that a manifest allows. */
  readonly isPinned: boolean;
  readonly evidence: Evidence;
}

/** A file that pins one tool, on the first line that fits. */
interface VersionFile {
  readonly names: string;
  readonly tool: string;
  readonly line?: RegExp;
}

// deno-fmt-ignore
const VERSION_FILES: readonly VersionFile[] = [
  { names: ".nvmrc .node-version", tool: "node" },
  { names: ".bun-version", tool: "bun" },
  { names: ".dvmrc", tool: "deno" },
  { names: ".python-version", tool: "python" },
  { names: "runtime.txt", tool: "python", line: /^python-(\S+)/ },
  { names: ".ruby-version", tool: "ruby" },
  { names: ".go-version", tool: "go" },
  { names: ".php-version", tool: "php" },
  { names: ".java-version", tool: "java" },
  { names: ".swift-version", tool: "swift" },
  { names: ".xcode-version", tool: "xcode" },
  { names: ".zigversion .zig-version", tool: "zig" },
  { names: ".bazelversion", tool: "bazel" },
  { names: ".sdkmanrc", tool: "java", line: /^java ?= ?(\S+)/ },
  { names: "rust-toolchain.toml rust-toolchain", tool: "rust", line: /^(?:channel *= *["']|(?=\d))([^"'\s]+)/ },
  { names: ".fvmrc", tool: "flutter", line: /"flutter": ?"([^"]+)"/ },
  { names: "gradle/wrapper/gradle-wrapper.properties", tool: "gradle", line: /^distributionUrl.*\/gradle-([\d.]+)/ },
  { names: ".mvn/wrapper/maven-wrapper.properties", tool: "maven", line: /^distributionUrl.*\/apache-maven-([\d.]+)/ },
];

export const MISE_FILES = words(
  "mise.toml .mise.toml mise/config.toml .mise/config.toml .config/mise.toml .config/mise/config.toml .rtx.toml",
);
const TOOL_IDS = new Map([["nodejs", "node"], ["golang", "go"], ["dotnet-core", "dotnet"], ["postgresql", "postgres"]]);
const LONGEST_LINE = 400;

/** The number in "v20.11.0", "temurin-21.0.2+13" or "3.3.0-p0". An alias such as "lts/iron" states none. */
function pinned(name: string, written: string, evidence: Evidence): ToolVersion[] {
  const version = /^(?:(?!nightly|beta|pypy|jruby|truffle)[a-z][a-z-]*-|v)?(\d+(?:\.\d+)*)/.exec(written)?.[1];
  const tool = name.replace(/^core:/, "");
  return version ? [{ tool: TOOL_IDS.get(tool) ?? tool, version, isPinned: true, evidence }] : [];
}

function linesOf(repo: Repo, file: string): { text: string; evidence: Evidence }[] {
  return (repo.has(file) ? repo.text(file) ?? "" : "").split("\n")
    .map((line, index) => ({ text: line.slice(0, LONGEST_LINE).trim(), evidence: { file, line: index + 1 } }))
    .filter(({ text }) => text !== "" && !text.startsWith("#"));
}

function fromVersionFiles(repo: Repo, folder: string): ToolVersion[] {
  return VERSION_FILES.flatMap(({ names, tool, line = /^(\S+)/ }) => {
    const lines = words(names).flatMap((name) => linesOf(repo, child(folder, name)));
    return firstOf(lines, ({ text, evidence }) => {
      const written = line.exec(text)?.[1];
      return written === undefined ? null : pinned(tool, written, evidence);
    }) ?? [];
  });
}

function fromToolVersions(repo: Repo, folder: string): ToolVersion[] {
  return linesOf(repo, child(folder, ".tool-versions")).flatMap(({ text, evidence }) => {
    const [name, written = ""] = words(text);
    return pinned(name, written, evidence);
  });
}

async function fromMise(repo: Repo, folder: string): Promise<ToolVersion[]> {
  const file = repo.find(folder, MISE_FILES);
  if (!file) return [];
  const doc = (await import("../formats/toml.ts")).readToml(repo, file);
  return doc.entries("tools").flatMap(([name, value]) => {
    const first = Array.isArray(value) ? value[0] : value;
    return pinned(name, stringsOf(valueAt(first, "version") ?? first)[0] ?? "", doc.cite("tools", name));
  });
}

/** What Corepack and Volta read. */
function fromPackageJson(repo: Repo, folder: string): ToolVersion[] {
  const file = child(folder, "package.json");
  if (!repo.has(file)) return [];
  const doc = readJson(repo, file);
  const [manager, written = ""] = (doc.string("packageManager") ?? "").split("@");
  return [
    ...pinned(manager, written, doc.cite("packageManager")),
    ...words("node npm yarn pnpm").flatMap((name) =>
      pinned(name, doc.string("volta", name) ?? "", doc.cite("volta", name))
    ),
  ];
}

async function pinsIn(repo: Repo, folder: string): Promise<ToolVersion[]> {
  return [
    ...fromPackageJson(repo, folder),
    ...fromVersionFiles(repo, folder),
    ...await fromMise(repo, folder),
    ...fromToolVersions(repo, folder),
  ];
}

function floorsOf({ unit }: Project): ToolVersion[] {
  return (unit.runtimes ?? []).flatMap(({ runtime, range, evidence }) => {
    const version = lowestVersion(range);
    // Digits inside a word, as in "latest-21b", are no release.
    return version && /^\d+(?:\.|$)/.test(version) ? [{ tool: runtime, version, isPinned: false, evidence }] : [];
  });
}

/** For each project and tool, the nearest pin, else the manifest's floor. With no project, the pins at the top. */
export async function toolVersionsOf(repo: Repo, projects: readonly Project[]): Promise<ToolVersion[]> {
  const pins = new Map<string, ToolVersion[]>();
  for (const folder of [".", ...projects.flatMap(({ path }) => selfAndParents(path))]) {
    if (!pins.has(folder)) pins.set(folder, await pinsIn(repo, folder));
  }
  const candidates = projects.map((project) => [
    ...selfAndParents(project.path).flatMap((folder) => pins.get(folder) ?? []),
    ...floorsOf(project),
  ]);
  const best = (projects.length > 0 ? candidates : [pins.get(".") ?? []]).flatMap((found) =>
    [...new Map(found.toReversed().map((item) => [item.tool, item])).values()].reverse()
  );
  return [...new Set(best)];
}
