// Type checking: the right tsconfig among several.
import { command } from "../../core/command.ts";
import { choose, type Evidence } from "../../core/facts.ts";
import { firstOf, words } from "../../core/lists.ts";
import { basename, child, dirname, join, relative } from "../../core/paths.ts";
import { stringsOf, valueAt } from "../../formats/document.ts";
import { flagValues, hasFlag, positionals } from "../../formats/flags.ts";
import { readJsonc } from "../../formats/jsonc.ts";
import type { ToolCommand } from "../ecosystem.ts";
import { inEveryMember } from "./members.ts";
import { dependencyOf } from "./package.ts";
import type { Site } from "./site.ts";
import { neverExits, scriptCommand } from "./tasks.ts";

const TYPECHECK_SCRIPTS =
  `typecheck type-check check-types check:types types:check type:check typescript:check test:types
  test:typecheck lint:types lint:type-check lint:tsc ts:check ts-check`;
/** These names mean a type check only if the script turns out to be one. */
const VAGUE_SCRIPTS = "tsc types check";
const CHECKERS = words("tsc vue-tsc tsgo svelte-check");

export function tsconfigsOf({ repo, pkg }: Site): string[] {
  return repo.namesIn(pkg.path).filter((name) => /^tsconfig.*\.json$/.test(name)).map((name) => child(pkg.path, name));
}

/** The configuration that the project's own scripts give to the compiler: type checks first, then the build. */
function scriptedConfig(site: Site): { file: string; evidence: Evidence } | null {
  const { repo, pkg } = site;
  return firstOf(
    words(`${TYPECHECK_SCRIPTS} ${VAGUE_SCRIPTS} build compile`),
    (name) =>
      firstOf(site.leavesOf(name), ({ program, args, cwd, evidence }) => {
        if (!CHECKERS.includes(program) || cwd !== pkg.path) return null;
        const [named] = hasFlag(args, "-b", "--build")
          ? positionals(args)
          : flagValues(args, "-p", "--project", "--tsconfig");
        const file = repo.find(".", [join(cwd, named ?? "."), join(cwd, named ?? ".", "tsconfig.json")]);
        return file ? { file, evidence } : null;
      }),
  );
}

/** The compiler's arguments for a configuration. One that only lists references checks nothing under `-p`. */
function argumentsFor(site: Site, file: string): string[] {
  const { repo, pkg } = site;
  const checking = (config: string): string[] => ["-p", relative(pkg.path, config), "--noEmit"];
  const doc = readJsonc(repo, file);
  const references = doc.list("references").flatMap((item) => stringsOf(valueAt(item, "path"))).map((path) =>
    join(dirname(file), path)
  );
  const hasOwnFiles = doc.strings("files").length + doc.strings("include").length > 0 ||
    (!doc.has("files") && !doc.has("include"));
  const siblings = references.filter((path) => repo.has(path) && dirname(path) === dirname(file));
  if (references.length === 0 || (hasOwnFiles && siblings.length === references.length)) return checking(file);
  const emitsNothing = (path: string): boolean => readJsonc(repo, path).get("compilerOptions", "noEmit") === true;
  const main = siblings.find((path) => /\.(?:app|lib)\.json$/.test(path));
  if (main && !siblings.every(emitsNothing)) return checking(main);
  return ["-b", ...(file === child(pkg.path, "tsconfig.json") ? [] : [relative(pkg.path, file)])];
}

function compilerCommand(site: Site, program: string): ToolCommand | null {
  const { repo, pkg, project } = site;
  const all = tsconfigsOf(site);
  const scripted = scriptedConfig(site);
  const preferred = repo.find(pkg.path, words("tsconfig.json tsconfig.app.json tsconfig.lib.json tsconfig.build.json"));
  const file = scripted?.file ?? preferred ?? all.find((path) => !/base|eslint|spec|test/.test(basename(path)));
  if (!file) return null;
  const listsFiles = ["include", "files", "references"].some((key) => readJsonc(repo, file).has(key));
  if (!dependencyOf(pkg, "typescript")) return null;
  // At a workspace root, a configuration that lists nothing is only there to be extended.
  if (!scripted && !listsFiles && pkg.members.length > 0 && project.sources.code === 0) return null;
  const lost = all.filter((other) => other !== file).map((value) => ({
    value,
    reason: "no script checks with it first",
  }));
  const reason = scripted ? "the configuration that the project's script compiles" : "the main configuration";
  const evidence = [...(scripted ? [scripted.evidence] : []), { file }];
  return { ...choose(site.runBinary([program, ...argumentsFor(site, file)]), reason, evidence, lost), tool: program };
}

export function typeCommands(site: Site): { tsc: ToolCommand | null; typecheck: ToolCommand | null } {
  const { pkg, dialect, project } = site;
  // Plain tsc cannot read `.vue` imports.
  const compiler = compilerCommand(site, dependencyOf(pkg, "vue-tsc") ? "vue-tsc" : "tsc");
  const onlyChecks: typeof neverExits = (leaves) =>
    neverExits(leaves) ??
      (leaves.some(({ program, args }) =>
          program === "svelte-check" || (CHECKERS.includes(program) && hasFlag(args, "--noEmit"))
        )
        ? null
        : "it is no type check");
  const deno = dialect.id === "deno" && pkg.deno && project.stack === "typescript"
    ? {
      ...choose(command(pkg.path, ["deno", "check", "."]), "Deno's own checker", { file: pkg.deno.file }),
      tool: "deno check",
    }
    : null;
  const script = scriptCommand(site, TYPECHECK_SCRIPTS, neverExits) ?? scriptCommand(site, VAGUE_SCRIPTS, onlyChecks);
  const inMembers = (): ToolCommand | null =>
    firstOf(["typecheck", "type-check", "check-types"], (name) => inEveryMember(site, name));
  return { tsc: compiler, typecheck: script ?? compiler ?? deno ?? inMembers() };
}
