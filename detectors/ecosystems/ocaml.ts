// OCaml and Reason: Dune builds, and opam installs.
import type { Plan } from "../commands/plan.ts";
import type { Tool } from "../commands/tool.ts";
import type { Description } from "../commands/workbench.ts";
import { pathArg } from "../core/command.ts";
import { groupBy, unique } from "../core/lists.ts";
import type { Dependency } from "../core/manifest.ts";
import { once } from "../core/memo.ts";
import { basename, child, dirname, selfAndParents, stemOf } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { readManifestText } from "../formats/document.ts";
import { citeOffset, codeOnly, expressionEnd, readUncommented } from "../formats/source-code.ts";
import { managerOfManifest, toolShownBy } from "./describing.ts";
import type { Ecosystem, Unit } from "./ecosystem.ts";
import { NO_FLAGS } from "./row-parts.ts";

const WATCH = { on: ["-w", "--watch"] };
const TEST_STANZA = /\(\s*(?:tests?|inline_tests|cram|mdx)[\s)]|\(\s*(?:alias|name)\s+runtest\b/;
const DUNE_DEPENDENCY = /\s*(\(\s*)?([\w.+-]{1,100})/y;
const OPAM_DEPENDENCY = /"([\w.+-]{1,100})"(?:\s{0,80}\{([^{}]{0,400})\})?/g;

// deno-fmt-ignore
const TOOLS: readonly Tool[] = [
  { id: "dune", name: "Dune", category: "package-manager", programs: ["dune"], jobs: {
    build: { call: ["dune", "build"], except: ["@runtest", "@fmt", "@doc"], flags: NO_FLAGS, watch: WATCH },
    test: {
      call: ["dune", "runtest"], alsoCalled: [["dune", "test"], ["dune", "build", "@runtest"]], unless: ["--auto-promote"], flags: NO_FLAGS, watch: WATCH,
      select: { takes: "<folder>", takesFolders: true, endings: [".ml", ".re", ".t"] },
    },
  } },
  { id: "opam", name: "opam", category: "package-manager", programs: ["opam"], jobs: {
    install: { call: ["opam", "install", "."], needs: ["--deps-only"], ensures: ["--with-test"], flags: NO_FLAGS },
  } },
  { id: "alcotest", name: "Alcotest", category: "test-runner", packages: { ocaml: ["alcotest", "alcotest-*"] } },
  { id: "ounit", name: "OUnit", category: "test-runner", packages: { ocaml: ["ounit2", "ounit"] } },
  { id: "ppx-expect", name: "ppx_expect", category: "test-runner", packages: { ocaml: ["ppx_expect", "ppx_inline_test"] } },
  { id: "ocamlformat", name: "OCamlFormat", category: "formatter", files: [".ocamlformat"], programs: ["ocamlformat", "ocaml/setup-ocaml/lint-fmt"], jobs: {
    format: { call: ["dune", "fmt"], alsoCalled: [["dune", "build", "@fmt", "--auto-promote"], ["dune", "build", "--auto-promote", "@fmt"]], flags: NO_FLAGS },
    lint: { call: ["dune", "build", "@fmt"], unless: ["--auto-promote"], isMinor: true, flags: NO_FLAGS },
  } },
  { id: "dream", name: "Dream", category: "framework", shipped: { ocaml: ["dream"] } },
];

/** `terms` is what follows the name in either syntax: `(>= 1.7) :with-test`, or `>= "1.7" & with-test`. */
function toDependency(name: string, terms: string, evidence: Dependency["evidence"]): Dependency {
  const bounds = [...terms.matchAll(/([<>]=?|=)\s{0,9}"?(v?\d[\w.~+-]{0,40})/g)].map(([, sign, bound]) => sign + bound);
  const scope = /\b(?:with-(?:test|doc|dev-setup)|build|dev)\b/.test(terms) ? "dev" : "runtime";
  return { name, range: bounds.join(" ") || null, scope, evidence };
}

function dependenciesInDuneProject(file: string, text: string): Dependency[] {
  const code = codeOnly(text, "semicolon");
  const found: Dependency[] = [];
  for (const list of code.matchAll(/\(depends\b/g)) {
    DUNE_DEPENDENCY.lastIndex = list.index + list[0].length;
    for (let item; (item = DUNE_DEPENDENCY.exec(code));) {
      const start = DUNE_DEPENDENCY.lastIndex;
      const end = item[1] ? expressionEnd(code, start) + 1 : start;
      found.push(toDependency(item[2], text.slice(start, end), citeOffset(file, text, start)));
      DUNE_DEPENDENCY.lastIndex = end;
    }
  }
  return found;
}

function dependenciesInOpamFile(repo: Repo, file: string): Dependency[] {
  const text = readUncommented(repo, file, "hash");
  const list = /^depends: *\[([^\]]*)/dm.exec(text);
  const start = list?.indices?.[1]?.[0] ?? 0;
  return [...list?.[1].matchAll(OPAM_DEPENDENCY) ?? []]
    .map(({ 1: name, 2: terms = "", index }) => toDependency(name, terms, citeOffset(file, text, start + index)));
}

function describe(repo: Repo, path: string, manifests: readonly string[]): Description {
  const opamFile = manifests.find((file) => file.endsWith(".opam"));
  const isDune = manifests[0] !== opamFile;
  const declaresTests = (folder: string): boolean =>
    repo.has(child(folder, "dune")) &&
    TEST_STANZA.test(codeOnly(readManifestText(repo, child(folder, "dune")), "semicolon"));
  const hasTests = once(() =>
    [...repo.foldersUnder(path)].some((folder) =>
      [folder.path, ...folder.files].some((name) => name.endsWith(".t")) || declaresTests(folder.path)
    )
  );
  /** A cram test is a file or a folder whose name ends in `.t`, and needs no stanza. */
  function testFolderOf(file: string): string | undefined {
    if (repo.hasFolder(file)) return file;
    const cram = selfAndParents(file).findLast((part) => part.endsWith(".t"));
    return cram ? dirname(cram) : selfAndParents(dirname(file)).find(declaresTests);
  }

  function refine(plan: Plan): Plan | null {
    if (plan.kind === "install") return opamFile ? plan : null;
    if (!isDune) return null;
    // With nothing to run, `dune runtest` passes.
    if (plan.kind === "test" && !hasTests()) return null;
    if (!plan.selection || plan.selection.isTemplate) return plan;
    const folders = unique(plan.selection.files.flatMap((file) => testFolderOf(file) ?? []));
    return folders.length > 0 ? { ...plan, operands: folders.map((folder) => pathArg(plan.cwd, folder)) } : null;
  }

  return {
    manager: managerOfManifest(isDune ? "dune" : "opam", manifests[0]),
    tools: (found) => [...found, ...toolShownBy(TOOLS, "opam", opamFile)],
    refine,
  };
}

function readUnit(repo: Repo, path: string, files: readonly string[], workspace: string | null): Unit {
  const projectFile = files.find((file) => basename(file) === "dune-project");
  const opamFiles = files.filter((file) => file !== projectFile);
  const manifests = projectFile ? [projectFile, ...opamFiles] : opamFiles;
  const text = projectFile ? readUncommented(repo, projectFile, "semicolon") : "";
  const packages = opamFiles.map(stemOf);
  const declared = [
    ...projectFile ? dependenciesInDuneProject(projectFile, text) : [],
    ...opamFiles.flatMap((file) => dependenciesInOpamFile(repo, file)),
  ];
  const distinct = [...groupBy(declared, ({ name }) => name).values()]
    .map((uses) => uses.find(({ scope }) => scope === "runtime") ?? uses[0]);
  const compiler = distinct.find(({ name }) => name === "ocaml");
  return {
    path,
    name: /^\(name +([\w-]+)/m.exec(text)?.[1] ?? packages[0] ?? null,
    manifests,
    dependencies: distinct.filter(({ name }) => name !== "ocaml" && name !== "dune")
      .map((dependency) => ({ ...dependency, internal: packages.includes(dependency.name) })),
    workspace,
    runtimes: compiler?.range ? [{ runtime: "ocaml", range: compiler.range, evidence: compiler.evidence }] : [],
    describe: () => describe(repo, path, manifests),
  };
}

function read(repo: Repo, manifests: readonly string[]): Unit[] {
  // opam also looks in a folder named after it. What lies in a cram test is that test's input.
  const homeOf = (file: string): string => basename(dirname(file)) === "opam" ? dirname(dirname(file)) : dirname(file);
  const byFolder = groupBy(manifests.filter((file) => !file.includes(".t/")), homeOf);
  return [...byFolder].map(([path, files]) => {
    const root = selfAndParents(path).slice(1).findLast((folder) => repo.has(child(folder, "dune-project")));
    return readUnit(repo, path, files, root ?? null);
  });
}

export const ocaml: Ecosystem = {
  id: "ocaml",
  page: "others",
  languages: ["ocaml"],
  alsoBuilds: ["c", "coq"],
  programs: ["dune", "opam"],
  manifests: /^dune-project$|.\.opam$/,
  tools: TOOLS,
  read,
};
