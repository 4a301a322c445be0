// Lua: a rock, a folder that busted is set up in, or loose sources such as a Neovim plug-in's.
import type { Plan } from "../commands/plan.ts";
import type { Tool } from "../commands/tool.ts";
import type { Description } from "../commands/workbench.ts";
import { groupBy, unique } from "../core/lists.ts";
import type { Dependency } from "../core/manifest.ts";
import { basename, dirname, relative, segmentsOf } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { roleOfPath } from "../core/roles.ts";
import { compareVersions } from "../core/versions.ts";
import { readScriptManifest } from "../formats/script-manifest.ts";
import { citeOffset } from "../formats/source-code.ts";
import { managerOfManifest, toolShownBy } from "./describing.ts";
import type { Context, Ecosystem, Project, Unit } from "./ecosystem.ts";
import { UNIT_WITHOUT_MANIFEST } from "./none.ts";
import { NO_FLAGS } from "./row-parts.ts";

const SOURCES = { endings: [".lua", ".luau"], takesFolders: true };
const ROCKSPEC_FOLDER = /^rock(?:spec)?s?$/;
const UNRELEASED = /-(?:dev|scm|git|main|master)-\d+\.rockspec$/;
/** Only a host program has these, so plain busted cannot load code that uses them. */
const HOST_API = /\b(?:vim\.(?:api|fn|cmd|o|g)|ngx\.\w+)\b/;
/** A setting of .busted that runs the specs in another interpreter, or loads a stand-in for the host. */
const HOST_INTERPRETER = /\b(?:lua|helper)["'\]]{0,2} *=/;
const LIST = /^(test_|build_)?dependencies\s{0,40}=\s{0,40}\{([^{}]*)/dgm;

// deno-fmt-ignore
const TOOLS: readonly Tool[] = [
  { id: "luarocks", name: "LuaRocks", category: "package-manager", programs: ["luarocks"], jobs: {
    install: { call: ["luarocks", "install", "--local"], needs: ["--only-deps"], flags: NO_FLAGS },
    build: { call: ["luarocks", "make"], ensures: ["--local"], flags: NO_FLAGS },
  } },
  { id: "busted", name: "busted", category: "test-runner", isOnMachine: true, files: [".busted"], packages: { lua: ["busted"] }, jobs: { test: {
    call: ["busted"], flags: { valued: ["--exclude-tags", "--helper", "--lpath", "--pattern", "-o"], keep: ["--exclude-tags", "--helper", "--lpath", "--pattern"] },
    select: { ...SOURCES, name: (name, paths) => ["--filter", name, ...paths] },
  } } },
  { id: "luarocks-test", name: "LuaRocks", category: "test-runner", jobs: {
    test: { call: ["luarocks", "test"], ensures: ["--local"], except: ["--prepare"], flags: NO_FLAGS },
  } },
  { id: "plenary", name: "plenary.nvim", category: "test-runner", jobs: {
    test: { call: ["nvim"], goal: /PlenaryBusted|plenary\.(?:test_harness|busted)/, unasked: "never" },
  } },
  { id: "mini-test", name: "mini.test", category: "test-runner", jobs: { test: { call: ["nvim"], goal: /MiniTest\.run|^--minitest$/, unasked: "never" } } },
  { id: "luacheck", name: "Luacheck", category: "linter", isOnMachine: true, files: [".luacheckrc"], programs: ["luacheck", "lunarmodules/luacheck"], jobs: {
    lint: { call: ["luacheck"], operands: ["."], select: SOURCES },
  } },
  { id: "selene", name: "selene", category: "linter", isOnMachine: true, files: ["selene.toml"], programs: ["selene"], jobs: {
    lint: { call: ["selene"], operands: ["."], select: SOURCES },
  } },
  { id: "stylua", name: "StyLua", category: "formatter", isOnMachine: true, files: ["stylua.toml", ".stylua.toml"], programs: ["stylua", "johnnymorganz/stylua-action"], jobs: {
    format: { call: ["stylua"], operands: ["."], unless: ["--check", "-c"], flags: { switches: ["--check", "-c"] }, select: SOURCES },
    lint: { call: ["stylua"], operands: ["."], needs: ["--check", "-c"], isMinor: true, flags: { switches: ["--check", "-c"] }, select: SOURCES },
  } },
  { id: "lapis", name: "Lapis", category: "framework", shipped: { lua: ["lapis"] } },
];

interface Rockspec {
  readonly file: string;
  readonly text: string;
}

function dependenciesIn({ file, text }: Rockspec): Dependency[] {
  return [...text.matchAll(LIST)].flatMap(({ 1: purpose, 2: list, indices }) =>
    [...list.matchAll(/["']([\w./-]{1,100}) *([^"'\n]{0,80})["']/g)].map((
      { 1: name, 2: range, index },
    ): Dependency => ({
      name: name.toLowerCase(),
      range: range.replace(/([<>=~]) +/g, "$1") || null,
      scope: purpose ? "dev" : "runtime",
      evidence: citeOffset(file, text, (indices?.[2]?.[0] ?? 0) + index),
    }))
  );
}

function describe({ repo }: Context, { path, sources }: Project, rockspec: Rockspec | null): Description {
  const config = repo.find(path, [".busted"]);
  const specs = sources.testFiles.filter((file) => file.endsWith("_spec.lua"));
  const needsHost = (): boolean => sources.codeSample.some((file) => HOST_API.test(repo.text(file) ?? ""));

  function runnerShown(): { id: string; file: string } | null {
    const file = config ?? specs[0];
    const startsHost = config !== null && HOST_INTERPRETER.test(repo.text(config) ?? "");
    if (file && (startsHost || !needsHost())) return { id: "busted", file };
    return rockspec && /^test\s*=/m.test(rockspec.text) ? { id: "luarocks-test", file: rockspec.file } : null;
  }

  function refine(plan: Plan): Plan | null {
    if (plan.head[0] === "luarocks") return rockspec && { ...plan, operands: [relative(path, rockspec.file)] };
    if (plan.tool.id !== "busted") return plan;
    if (!plan.model && runnerShown()?.id !== "busted") return null;
    if (config) return plan;
    // With no configuration, busted looks only in `spec`.
    const folders = unique(specs.map((file) => segmentsOf(relative(path, file))[0]));
    return plan.selection || folders.every((name) => name === "spec") ? plan : { ...plan, operands: folders };
  }

  return {
    manager: rockspec && managerOfManifest("luarocks", rockspec.file),
    borrowsTools: true,
    tools(found) {
      const shown = runnerShown();
      const runners = shown ? toolShownBy(TOOLS, shown.id, shown.file) : [];
      return [...runners, ...found.filter(({ tool }) => tool.category !== "test-runner")];
    },
    refine,
  };
}

/** The rockspec of a release describes an old tag, and a project may keep dozens of them. */
function currentRockspec(files: readonly string[]): string | undefined {
  const versionIn = (file: string): string => basename(file).split("-").at(-2) ?? "";
  const rockspecs = files.filter((file) => file.endsWith(".rockspec"));
  return rockspecs.find((file) => UNRELEASED.test(file)) ??
    rockspecs.sort((a, b) => compareVersions(versionIn(b), versionIn(a)))[0];
}

function readUnit(repo: Repo, path: string, files: readonly string[]): Unit {
  const file = currentRockspec(files);
  const rockspec = file ? { file, text: readScriptManifest(repo, file, "dashes") } : null;
  const declared = rockspec ? dependenciesIn(rockspec) : [];
  const { range, evidence } = declared.find(({ name }) => name === "lua") ?? {};
  return {
    path,
    name: file ? basename(file).replace(/-[^-]+-\d+\.rockspec$|\.rockspec$/, "") : null,
    manifests: [file ?? files[0]],
    dependencies: declared.filter(({ name }) => name !== "lua"),
    runtimes: range && evidence ? [{ runtime: "lua", range, evidence }] : [],
    describe: (context, project) => describe(context, project, rockspec),
  };
}

function read(repo: Repo, manifests: readonly string[]): Unit[] {
  const homeOf = (file: string): string =>
    ROCKSPEC_FOLDER.test(basename(dirname(file))) ? dirname(dirname(file)) : dirname(file);
  // A rockspec among the specs is their input, and they must still run from the project's folder.
  const own = manifests.filter((file) => roleOfPath(dirname(file)) !== "test");
  return [...groupBy(own, homeOf)].map(([path, files]) => readUnit(repo, path, files));
}

export const lua: Ecosystem = {
  id: "lua",
  page: "others",
  languages: ["lua"],
  alsoBuilds: ["c"],
  programs: ["luarocks"],
  manifests: /.\.rockspec$|^\.busted$/,
  tools: TOOLS,
  read,
  withoutManifest: () => ({
    ...UNIT_WITHOUT_MANIFEST,
    describe: (context, project) => describe(context, project, null),
  }),
};
