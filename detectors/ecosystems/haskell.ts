// Haskell, built with Cabal or Stack. Many packages have the files of both, so what the project runs decides.
import { matchDependencies } from "../catalog/match.ts";
import type { Plan } from "../commands/plan.ts";
import type { Job, Tool } from "../commands/tool.ts";
import type { Description } from "../commands/workbench.ts";
import { command } from "../core/command.ts";
import { type Choice, choose, type Fact, fact } from "../core/facts.ts";
import { pathMatcher } from "../core/glob.ts";
import { firstOf, groupBy, unique } from "../core/lists.ts";
import type { Dependency, RuntimeNeed } from "../core/manifest.ts";
import { basename, dirname, join, relative, selfAndParents } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import type { SeenCall } from "../core/usage.ts";
import { compareVersions } from "../core/versions.ts";
import { type Doc, isTable, readManifestText, stringsOf } from "../formats/document.ts";
import { type Field, itemsOf, type Piece, readFields, topValue } from "../formats/fields.ts";
import { managerSetByHand } from "./describing.ts";
import type { Context, Ecosystem, Project, Unit } from "./ecosystem.ts";
import { NO_FLAGS } from "./row-parts.ts";

interface Suite {
  readonly name: string;
  readonly dependencies: readonly Dependency[];
}

interface Package {
  readonly name: string | null;
  readonly dependencies: readonly Dependency[];
  readonly suites: readonly Suite[];
  readonly testedWith: Piece | null;
}

/** What one folder's files say. */
interface Folder {
  readonly path: string;
  readonly files: readonly string[];
  readonly own: Package | null;
  /** Patterns for the folders of the packages that cabal.project and stack.yaml list. */
  readonly listed: readonly string[];
  readonly compiler: Piece | null;
}

/** The flag with which a framework's test program picks tests by name. */
const NAME_FLAGS = new Map([["hspec", "--match"], ["tasty", "--pattern"]]);
const BY_FRAMEWORK: Job["select"] = { endings: ["Spec.hs"], takesOnlyOne: true, name: () => [] };
const SOURCES = { endings: [".hs"], takesFolders: true };
const BUILDING = /^(?:v2-|new-)?(?:build|test)$/;

/** Ormolu and its fork take the same flags. */
function ormoluJobs(program: string, settings: Partial<Job>): Tool["jobs"] {
  const job = { call: [program], flags: NO_FLAGS, select: SOURCES, ...settings };
  return {
    format: { ...job, needs: ["--mode=inplace", "inplace", "-i"] },
    lint: { ...job, needs: ["--mode=check", "check"], except: ["-i"], isMinor: true },
  };
}

// deno-fmt-ignore
const TOOLS: readonly Tool[] = [
  { id: "cabal", name: "Cabal", category: "package-manager", programs: ["cabal"], jobs: {
    install: { call: ["cabal", "build", "all"], needs: ["--only-dependencies"], ensures: ["--enable-tests"], flags: NO_FLAGS },
    build: { call: ["cabal", "build"], alsoCalled: [["cabal", "v2-build"], ["cabal", "new-build"]], except: ["--only-dependencies", "--dependencies-only", "--dry-run"], flags: NO_FLAGS },
    test: { call: ["cabal", "test"], alsoCalled: [["cabal", "v2-test"], ["cabal", "new-test"]], flags: NO_FLAGS, select: BY_FRAMEWORK },
  } },
  { id: "stack", name: "Stack", category: "package-manager", programs: ["stack"], jobs: {
    install: { call: ["stack", "build", "--test"], needs: ["--only-dependencies"], flags: NO_FLAGS },
    build: { call: ["stack", "build"], except: ["--only-dependencies", "--dependencies-only", "--test"], flags: NO_FLAGS, watch: { on: ["--file-watch"] } },
    test: { call: ["stack", "test"], alsoCalled: [["stack", "build", "--test"]], except: ["--no-run-tests", "--only-dependencies"], flags: NO_FLAGS, watch: { on: ["--file-watch"] }, select: BY_FRAMEWORK },
  } },
  { id: "tasty", name: "Tasty", category: "test-runner", packages: { haskell: ["tasty"] } },
  { id: "hspec", name: "Hspec", category: "test-runner", packages: { haskell: ["hspec"] } },
  { id: "hunit", name: "HUnit", category: "test-runner", packages: { haskell: ["HUnit"] } },
  { id: "hedgehog", name: "Hedgehog", category: "test-runner", packages: { haskell: ["hedgehog"] } },
  { id: "quickcheck", name: "QuickCheck", category: "test-runner", packages: { haskell: ["QuickCheck"] } },
  { id: "hlint", name: "HLint", category: "linter", isOnMachine: true, files: [".hlint.yaml"], programs: ["hlint", "haskell-actions/hlint-run"], jobs: {
    lint: { call: ["hlint"], operands: ["."], unless: ["--refactor"], select: SOURCES },
  } },
  { id: "fourmolu", name: "Fourmolu", category: "formatter", isOnMachine: true, files: ["fourmolu.yaml"], programs: ["fourmolu", "haskell-actions/run-fourmolu"], jobs: ormoluJobs("fourmolu", { operands: ["."] }) },
  // It takes no folder, so only a task that lists the files can run it.
  { id: "ormolu", name: "Ormolu", category: "formatter", files: [".ormolu"], programs: ["ormolu", "haskell-actions/run-ormolu"], jobs: ormoluJobs("ormolu", { unasked: "never" }) },
  { id: "stylish-haskell", name: "stylish-haskell", category: "formatter", files: [".stylish-haskell.yaml"], programs: ["stylish-haskell"], jobs: {
    format: { call: ["stylish-haskell"], needs: ["--inplace", "-i"], ensures: ["--recursive"], operands: ["."], flags: NO_FLAGS, select: SOURCES },
  } },
  { id: "servant", name: "Servant", category: "framework", shipped: { haskell: ["servant-server"] } },
  { id: "yesod", name: "Yesod", category: "framework", shipped: { haskell: ["yesod", "yesod-core"] } },
  { id: "scotty", name: "Scotty", category: "framework", shipped: { haskell: ["scotty"] } },
];

function toDependency({ text, evidence }: Piece, scope: Dependency["scope"]): Dependency[] {
  const [, name, range] = /^([A-Za-z\d][\w-]{0,99})(?::\{[^}]*\}|:[\w-]+)?(.*)/.exec(text) ?? [];
  return name ? [{ name, range: range.trim() || null, scope, evidence }] : [];
}

function readCabalFile(repo: Repo, file: string): Package {
  const fields = readFields(repo, file);
  const sections = groupBy(fields, ({ section }) => section);
  const itemsIn = (section: string, name: string): Piece[] =>
    (sections.get(section) ?? []).filter((field) => field.name === name).flatMap(itemsOf);
  function dependenciesOf(section: string, scope: Dependency["scope"]): Dependency[] {
    const reached = new Set([section]);
    for (const next of reached) for (const { text } of itemsIn(next, "import")) reached.add(`common ${text}`);
    return [...reached].flatMap((part) => itemsIn(part, "build-depends")).flatMap((item) => toDependency(item, scope));
  }
  const named = (kind: RegExp): string[] => [...sections.keys()].filter((section) => kind.test(section));
  return {
    name: topValue(fields, "name")?.text ?? null,
    dependencies: named(/^(?:library|executable|foreign-library)\b/).flatMap((part) => dependenciesOf(part, "runtime")),
    suites: named(/^test-suite /).map((part) => ({
      name: part.split(" ")[1],
      dependencies: dependenciesOf(part, "dev"),
    })),
    testedWith: topValue(fields, "tested-with"),
  };
}

function textAt(doc: Doc, key: string): Piece | null {
  return doc.has(key) ? { text: doc.strings(key).join(", "), evidence: doc.cite(key) } : null;
}

function readHpackFile(doc: Doc): Package {
  function dependenciesAt(section: string[], scope: Dependency["scope"]): Dependency[] {
    const path = [...section, "dependencies"];
    const value = doc.get(...path);
    const listed = isTable(value)
      ? Object.entries(value).map(([name, range]) => `${name} ${stringsOf(range)[0] ?? ""}`)
      : stringsOf(value);
    return listed.flatMap((text) => toDependency({ text, evidence: doc.citeText(path, text.split(" ")[0]) }, scope));
  }
  const products = [[], ["library"], ["executable"], ...doc.entries("executables").map(([id]) => ["executables", id])];
  return {
    name: doc.string("name"),
    dependencies: products.flatMap((section) => dependenciesAt(section, "runtime")),
    suites: doc.entries("tests").map(([name]) => ({ name, dependencies: dependenciesAt(["tests", name], "dev") })),
    testedWith: textAt(doc, "tested-with"),
  };
}

/** Other tools have a stack.yaml or a package.yaml too. */
function isHaskells(repo: Repo, file: string): boolean {
  return !file.endsWith(".yaml") || /\b(?:resolver|snapshot|source-dirs|ghc-options) *:/.test(repo.text(file) ?? "");
}

function listedIn(project: readonly Field[]): string[] {
  return project.filter(({ name }) => name === "packages" || name === "optional-packages")
    .flatMap(({ lines }) => lines.flatMap(({ text }) => text.split(/[\s,]+/)))
    .filter((word) => word !== "").map((word) => word.endsWith(".cabal") ? dirname(word) : word);
}

async function readFolder(repo: Repo, path: string, found: readonly string[]): Promise<Folder> {
  const cabalFile = found.find((file) => file.endsWith(".cabal"));
  const [hpackFile, projectFile, stackFile] = ["package.yaml", "cabal.project", "stack.yaml"]
    .map((name) => found.find((file) => basename(file) === name));
  const yaml = async (file?: string): Promise<Doc | null> =>
    file ? (await import("../formats/yaml.ts")).readYaml(repo, file) : null;
  const [hpack, stack] = [await yaml(cabalFile ? undefined : hpackFile), await yaml(stackFile)];
  const project = projectFile ? readFields(repo, projectFile) : [];
  return {
    path,
    files: [cabalFile, hpackFile, projectFile, stackFile].filter((file) => file !== undefined),
    own: cabalFile ? readCabalFile(repo, cabalFile) : hpack && readHpackFile(hpack),
    listed: [...listedIn(project), ...stack?.strings("packages") ?? []].map((pattern) => join(pattern)),
    compiler: topValue(project, "with-compiler") ?? (stack && textAt(stack, "compiler")),
  };
}

function runtimesOf(folder: Folder, root: Folder): RuntimeNeed[] {
  const source = root.compiler ?? folder.own?.testedWith;
  const versions = unique(source?.text.slice(0, 400).match(/(?<!\d)\d+(?:\.\d+)+/g) ?? []);
  if (!source || versions.length === 0) return [];
  const lowest = versions.sort(compareVersions)[0];
  return [{ runtime: "ghc", range: root.compiler ? lowest : `>=${lowest}`, evidence: source.evidence }];
}

function chooseManager(context: Context, root: Folder, packages: readonly Folder[]): Choice<string> {
  const { usage } = context;
  const [projectFile, stackFile] = ["cabal.project", "stack.yaml"]
    .map((name) => root.files.find((file) => basename(file) === name));
  const first = { file: root.files[0] };
  const byHand = managerSetByHand(context, ["cabal", "stack"]);
  if (byHand) return byHand;
  if (!stackFile) return choose("cabal", "there is no stack.yaml", first);
  if (packages.some(({ files }) => !files[0].endsWith(".cabal"))) {
    return choose("stack", "Cabal cannot read package.yaml", { file: stackFile });
  }
  function soleBuilderIn(calls: readonly SeenCall[]): Fact<string> | null {
    const builds = calls.filter(({ program, args }) =>
      (program === "cabal" || program === "stack") && args.some((word) => BUILDING.test(word))
    );
    return unique(builds.map(({ program }) => program)).length === 1
      ? fact(builds[0].program, builds[0].evidence)
      : null;
  }
  const used = soleBuilderIn(usage.ciCalls()) ?? soleBuilderIn(usage.docCalls());
  if (used) return choose(used.value, "the project builds with it alone", used.evidence);
  return projectFile
    ? choose("cabal", "it has a project file, as Stack does, and is the more usual", { file: projectFile })
    : choose("stack", "only it has a project file", { file: stackFile });
}

function frameworkOf({ dependencies }: Suite): string | undefined {
  const used = matchDependencies(TOOLS, "haskell", dependencies).map(({ value }) => value);
  return TOOLS.find(({ id, category }) => category === "test-runner" && used.includes(id))?.id;
}

/** hspec-discover files the tests of `Shop.CartSpec` under `Shop.Cart`. */
function discoveredName(repo: Repo, { sources }: Project, file: string): string | null {
  const isDriver = (path: string): boolean =>
    /(?:^|\/)(?:Spec|Main)\.hs$/.test(path) && readManifestText(repo, path).includes("hspec-discover");
  const name = /^module +([\w.]{1,200})Spec\b/m.exec(readManifestText(repo, file))?.[1];
  return name && sources.testFiles.some(isDriver) ? `/${name}/` : null;
}

function describe(
  context: Context,
  project: Project,
  folder: Folder,
  root: Folder,
  all: readonly Folder[],
): Description {
  const packages = all.filter(({ own }) => own);
  const covered = folder === root ? packages : [folder];
  const suites = covered.flatMap(({ own }) =>
    (own?.suites ?? []).map((suite) => ({ target: `${own?.name}:test:${suite.name}`, framework: frameworkOf(suite) }))
  );
  const framework = TOOLS.find(({ id }) => suites.some((suite) => suite.framework === id))?.id;

  /** In a member's folder, Cabal builds that package unasked and Stack builds them all. */
  function wholeTargets({ tool }: Plan): string[] {
    if (tool.id === "cabal") return folder === root ? ["all"] : [];
    return folder === root ? [] : ["."];
  }

  function narrow(plan: Plan): Plan | null {
    const { files = [], name, isTemplate } = plan.selection ?? {};
    const flag = NAME_FLAGS.get(framework ?? "");
    const isDiscoverable = framework === "hspec" && !isTemplate;
    const pattern = name ?? (isDiscoverable ? discoveredName(context.repo, project, files[0]) : null);
    if (!flag || pattern === null) return null;
    // Another framework's program would refuse the flag.
    const able = suites.filter((suite) => suite.framework === framework);
    const targets = able.length === suites.length ? wholeTargets(plan) : able.map(({ target }) => target);
    const option = plan.tool.id === "cabal"
      ? `--test-option=${flag}=${pattern}`
      : `--test-arguments=${flag}=${JSON.stringify(pattern)}`;
    return { ...plan, head: [...plan.job.call, ...targets], operands: [option] };
  }

  function refine(plan: Plan): Plan | null {
    const { kind, tool, job, selection } = plan;
    if (tool.category !== "package-manager") return plan;
    if (kind === "install") {
      return { ...plan, cwd: root.path, before: tool.id === "cabal" ? command(root.path, ["cabal", "update"]) : [] };
    }
    const whole = { ...plan, head: [...job.call, ...wholeTargets(plan)] };
    if (kind !== "test") return whole;
    if (suites.length === 0) return null;
    // Cabal's solver may leave the test suites out unless it is told.
    const flags = tool.id === "cabal" ? [["--enable-tests"]] : [];
    return selection ? narrow({ ...plan, flags }) : { ...whole, flags };
  }

  const hasStackFile = root.files.some((file) => basename(file) === "stack.yaml");
  return {
    manager: chooseManager(context, root, packages),
    managerIsCertain: !hasStackFile,
    refine,
    testFramework: () => framework ? choose(framework, "a test suite depends on it", { file: folder.files[0] }) : null,
    objection: ({ tool, args }) =>
      tool.id === "stack" && !hasStackFile && !args.some((word) => word.startsWith("--"))
        ? "this project has no stack.yaml"
        : null,
  };
}

async function read(repo: Repo, manifests: readonly string[]): Promise<Unit[]> {
  const byFolder = groupBy(manifests.filter((file) => isHaskells(repo, file)), dirname);
  const folders = await Promise.all([...byFolder].map(([path, files]) => readFolder(repo, path, files)));
  const listers = new Map(folders.map((folder) => [folder.path, { folder, lists: pathMatcher(folder.listed) }]));
  const rootOf = (folder: Folder): Folder =>
    firstOf(selfAndParents(folder.path).reverse(), (path) => {
      const lister = listers.get(path);
      return lister?.lists(relative(path, folder.path)) ? lister.folder : null;
    }) ?? folder;
  return [...groupBy(folders, rootOf)].flatMap(([root, members]) => {
    const names = new Set(members.map(({ own }) => own?.name));
    return members.map((folder): Unit => {
      const { dependencies = [], suites = [], name = null } = folder.own ?? {};
      const declared = groupBy([...dependencies, ...suites.flatMap((suite) => suite.dependencies)], ({ name }) => name);
      return {
        path: folder.path,
        name,
        manifests: folder.files,
        dependencies: [...declared.values()].map(([first]) => ({ ...first, internal: names.has(first.name) })),
        workspace: folder === root ? null : root.path,
        runtimes: runtimesOf(folder, root),
        describe: (context, project) => describe(context, project, folder, root, members),
      };
    });
  });
}

export const haskell: Ecosystem = {
  id: "haskell",
  page: "others",
  languages: ["haskell"],
  alsoBuilds: ["c"],
  programs: ["cabal", "stack"],
  manifests: /.\.cabal$|^(?:cabal\.project|stack\.yaml|package\.yaml)$/,
  tools: TOOLS,
  read,
};
