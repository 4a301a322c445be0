// Perl. `prove` runs the tests of pure Perl in place; XS and modules outside lib/ have to be built first.
import type { Plan } from "../commands/plan.ts";
import type { Tool } from "../commands/tool.ts";
import type { Description } from "../commands/workbench.ts";
import { type Command, command } from "../core/command.ts";
import { firstOf, groupBy } from "../core/lists.ts";
import type { Dependency, RuntimeNeed } from "../core/manifest.ts";
import { basename, child, dirname, isWithin } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { citeOffset, codeOnly, expressionEnd, readUncommented } from "../formats/source-code.ts";
import { managerOfLockfile } from "./describing.ts";
import type { Context, Ecosystem, Project, Unit } from "./ecosystem.ts";
import { UNIT_WITHOUT_MANIFEST } from "./none.ts";
import { NO_FLAGS } from "./row-parts.ts";

/** The main one first. */
const MANIFESTS = ["Makefile.PL", "Build.PL", "dist.ini", "cpanfile"];
/** What turns each manifest into a built copy in blib. */
const BUILDS = new Map([["Makefile.PL", "make"], ["Build.PL", "./Build"]]);
const SOURCES = { endings: [".pm", ".pl", ".t"] };
const MODULE = String.raw`["']?([A-Za-z][\w:]{0,99})["']?`;
const VERSION = String.raw`\s{0,80}(?:,|=>)\s{0,80}["']?([<>=! ]{0,4}v?[\d._]{1,20})`;
const REQUIREMENT = new RegExp(String.raw`\b(\w{0,12}requires|recommends)[ (]{1,9}${MODULE}(?:${VERSION})?`, "g");
const PAIR = new RegExp(MODULE + VERSION, "g");
const BLOCK =
  /\b(?:(PREREQ_PM|(?:[a-z]{1,12}_)?requires)["']?\s{0,80}=>\s{0,80}|on[ ('"]{1,3}(\w{1,12})["']?\s{0,9}(?:,|=>)\s{0,9}sub\s{0,9})\{/gi;
const LEAST_PERL = /(?:\bMIN_PERL_VERSION["']? *=> *|^use |^perl *= *|^perl_version +)["']?v?(5[\d._]{1,12})/m;

// deno-fmt-ignore
const TOOLS: readonly Tool[] = [
  { id: "cpanm", name: "cpanm", category: "package-manager", programs: ["cpanm"], jobs: {
    install: { call: ["cpanm"], needs: ["--installdeps"], operands: ["."], flags: NO_FLAGS },
  } },
  { id: "carton", name: "Carton", category: "package-manager", programs: ["carton"], jobs: { install: { call: ["carton", "install"], flags: NO_FLAGS } } },
  { id: "perl-build", name: "Perl", category: "build-tool", isBuiltIn: true, isOnlyAtHome: true, jobs: {
    build: { call: ["dzil", "build"], flags: NO_FLAGS },
  } },
  { id: "prove", name: "prove", category: "test-runner", isBuiltIn: true, isOnlyAtHome: true, jobs: { test: {
    call: ["prove"], alsoCalled: [["dzil", "test"], ["minil", "test"], ["yath"]], flags: { valued: ["-I"], keep: ["-I*"] },
    select: { endings: [".t"], takesFolders: true },
  } } },
  { id: "perlcritic", name: "Perl::Critic", category: "linter", isOnMachine: true, isOnlyAtHome: true, files: [".perlcriticrc", "perlcriticrc"], programs: ["perlcritic"], jobs: {
    lint: { call: ["perlcritic"], operands: ["lib"], select: SOURCES },
  } },
  { id: "tidyall", name: "TidyAll", category: "formatter", files: [".tidyallrc", "tidyall.ini"], programs: ["tidyall"], supersedes: ["perltidy"], jobs: {
    format: { call: ["tidyall"], ensures: ["--all"], unless: ["--check-only"], flags: NO_FLAGS },
    lint: { call: ["tidyall"], ensures: ["--all"], needs: ["--check-only"], isMinor: true, flags: NO_FLAGS },
  } },
  // It takes no folder, so only a task that lists the files can run it.
  { id: "perltidy", name: "Perltidy", category: "formatter", files: [".perltidyrc", "perltidyrc"], programs: ["perltidy"], jobs: {
    format: { call: ["perltidy"], unasked: "never", select: SOURCES },
  } },
  { id: "mojolicious", name: "Mojolicious", category: "framework", shipped: { perl: ["Mojolicious", "Mojolicious::Lite"] } },
  { id: "dancer", name: "Dancer", category: "framework", shipped: { perl: ["Dancer2", "Dancer"] } },
  { id: "catalyst", name: "Catalyst", category: "framework", shipped: { perl: ["Catalyst::Runtime", "Catalyst"] } },
];

/** Reads `requires 'A', '1.0'` and the pairs of a hash of prerequisites; a block for another phase makes them `dev`. */
function dependenciesIn(file: string, text: string): Dependency[] {
  const code = codeOnly(text, "hash");
  const blocks: { start: number; end: number; key?: string; phase?: string }[] = [];
  for (const { 0: opening, 1: key, 2: phase, index } of text.matchAll(BLOCK)) {
    const start = index + opening.length;
    if (start > (blocks.at(-1)?.end ?? 0)) blocks.push({ start, end: expressionEnd(code, start), key, phase });
  }
  const at = (offset: number, name: string, version: string | undefined, purpose: string): Dependency => ({
    name,
    range: version && /[1-9]/.test(version) ? version.replace(/^(?=v?\d)/, ">=") : null,
    scope: /^(?:requires|runtime|PREREQ_PM)$/.test(purpose) ? "runtime" : purpose === "recommends" ? "optional" : "dev",
    evidence: citeOffset(file, text, offset),
  });
  const phaseAt = (offset: number): string | undefined =>
    blocks.find(({ start, end }) => start <= offset && offset < end)?.phase;
  return [
    ...[...text.matchAll(REQUIREMENT)].map(({ 1: verb, 2: name, 3: version, index }) =>
      at(index, name, version, phaseAt(index) ?? verb)
    ),
    ...blocks.flatMap(({ start, end, key }) =>
      [...key ? text.slice(start, end).matchAll(PAIR) : []].map(({ 1: name, 2: version, index }) =>
        at(start + index, name, version, key as string)
      )
    ),
  ];
}

/** Perl writes 5.10.1 as 5.010001. */
function dotted(version: string): string {
  const [, minor, patch] = /^5\.(0\d\d?)_?(\d{3})?$/.exec(version) ?? [];
  return minor ? ["5", Number(minor.padEnd(3, "0")), ...patch ? [Number(patch)] : []].join(".") : version;
}

function runtimeIn(file: string, text: string, declared: readonly Dependency[]): RuntimeNeed | null {
  const listed = declared.find(({ name, range }) => name === "perl" && range);
  const stated = LEAST_PERL.exec(text);
  const version = listed?.range?.replace(/^[>= ]*v?/, "") ?? stated?.[1];
  const evidence = listed?.evidence ?? citeOffset(file, text, stated?.index ?? 0);
  return version ? { runtime: "perl", range: `>=${dotted(version)}`, evidence } : null;
}

function describe({ repo }: Context, { path, unit: { manifests }, sources }: Project): Description {
  const main = basename(manifests[0] ?? "");
  const builder = BUILDS.get(main);
  const snapshot = repo.find(path, ["cpanfile.snapshot"]);
  const hasLib = repo.hasFolder(child(path, "lib"));
  const needsBuild = repo.withExtension(".xs").some((file) => isWithin(path, file)) ||
    (builder !== undefined && repo.find(path, ["*.pm"]) !== null);
  const configure: Command = command(path, ["perl", main]);
  const hasTests = sources.testFiles.some((file) => file.endsWith(".t") && isWithin(child(path, "t"), file));

  function refineTest(plan: Plan): Plan | null {
    // With nothing to run, prove passes.
    if (!hasTests) return null;
    const operands = plan.selection ? plan.operands : ["t"];
    if (!needsBuild) return { ...plan, flags: [[hasLib ? "-lr" : "-r"], ...plan.flags], operands };
    if (plan.selection) {
      return builder ? { ...plan, before: [...configure, ...command(path, [builder])], flags: [["-br"]] } : null;
    }
    if (builder) return { ...plan, before: configure, head: [builder, "test"], flags: [] };
    return main === "dist.ini" ? { ...plan, head: ["dzil", "test"], flags: [] } : null;
  }

  function refine(plan: Plan): Plan | null {
    if (plan.kind === "test") return refineTest(plan);
    if (plan.kind === "build") {
      return builder ? { ...plan, before: configure, head: [builder] } : main === "dist.ini" ? plan : null;
    }
    // CI's file patterns may need settings of its shell.
    if (plan.tool.id === "perltidy") return plan.model?.source === "task" ? plan : null;
    // cpanm cannot read dist.ini.
    if (plan.tool.id === "cpanm" && manifests.every((file) => file.endsWith("dist.ini"))) return null;
    return plan.tool.id === "perlcritic" && !plan.model && !plan.selection && !hasLib
      ? { ...plan, operands: ["."] }
      : plan;
  }

  return {
    manager: snapshot ? managerOfLockfile("carton", snapshot) : undefined,
    borrowsTools: true,
    refine,
    start: (step, { kind }) => snapshot && kind === "test" ? { ...step, argv: ["carton", "exec", ...step.argv] } : step,
  };
}

function readUnit(repo: Repo, path: string): Unit {
  const manifests = MANIFESTS.map((name) => child(path, name)).filter((file) => repo.has(file));
  const read = manifests.map((file) => {
    const text = readUncommented(repo, file, file.endsWith(".ini") ? "semicolon" : "hash");
    return { file, text, declared: dependenciesIn(file, text) };
  });
  const byName = groupBy(read.flatMap(({ declared }) => declared), ({ name }) => name);
  const runtime = firstOf(read, ({ file, text, declared }) => runtimeIn(file, text, declared));
  const named = /^[ \t]{0,40}["']?(?:NAME|module_name|name)["']? *=>? *["']?([\w:-]{1,100})/m;
  return {
    path,
    name: firstOf(read, ({ text }) => named.exec(text)?.[1]),
    manifests,
    dependencies: [...byName].flatMap(([name, [first]]) => name === "perl" ? [] : [first]),
    runtimes: runtime ? [runtime] : [],
    describe,
  };
}

export const perl: Ecosystem = {
  id: "perl",
  page: "others",
  languages: ["perl"],
  programs: ["cpanm", "prove", "dzil", "Makefile.PL", "Build.PL"],
  manifests: /^(?:Makefile\.PL|Build\.PL|dist\.ini|cpanfile)$/,
  tools: TOOLS,
  // OpenResty's Lua packages have a dist.ini too, with no section.
  read: (repo, manifests) =>
    [
      ...groupBy(manifests.filter((file) => !file.endsWith(".ini") || /^\[/m.test(repo.text(file) ?? "")), dirname)
        .keys(),
    ]
      .map((path) => readUnit(repo, path)),
  withoutManifest: (_, { testFiles }) =>
    testFiles.some((file) => file.endsWith(".t")) ? { ...UNIT_WITHOUT_MANIFEST, describe } : null,
};
