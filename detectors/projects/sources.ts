// Gives each source file to the nearest unit that builds its language, in one pass over the folders.
import { groupBy } from "../core/lists.ts";
import type { StackId } from "../core/manifest.ts";
import { oncePer } from "../core/memo.ts";
import { basename, child, depthOf, selfAndParents } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { isGeneratedName, isTestName } from "../core/roles.ts";
import type { Folder } from "../core/walk.ts";
import type { Sources, Unit } from "../ecosystems/ecosystem.ts";
import { type Build, ownerChooser } from "./builds.ts";
import { type FileLanguage, languageByShebang, languageFinder, languageKey } from "./file-language.ts";
import { isMarked, type MarkRule, readMarkRules } from "./linguist-marks.ts";
import { type Place, roleIn, stepInto, TOP_OF_PROJECT } from "./places.ts";

export interface Tally extends Sources {
  code: number;
  tests: number;
  depth: number;
  /** Code that .gitattributes disowns. */
  marked: number;
  readonly byStack: Map<StackId, number>;
  readonly testFiles: string[];
  readonly codeSample: string[];
  /** Code without the tests. */
  readonly codeByLanguage: Map<FileLanguage, number>;
  /** A counted file of each language in each folder; kept only for sources that no unit builds. */
  readonly samples: string[] | null;
  /** A source file that was not counted, such as an example or a script. */
  stray: { readonly path: string; readonly stack: StackId } | null;
}

export interface Tallies {
  readonly byUnit: ReadonlyMap<Unit, Tally>;
  /** What no unit builds, by family. */
  readonly loose: ReadonlyMap<StackId, Tally>;
}

/** The builds of one folder above a file, and where the file lies as seen from there. */
interface Scope {
  readonly place: Place;
  ownerOf(family: StackId): Build | null;
}

interface Visit {
  readonly folder: Folder;
  /** Nearest first. The last has no builds, and stands for the scanned folder. */
  readonly scopes: readonly Scope[];
  readonly marks: readonly MarkRule[];
}

/** Where a folder's files of one language go. */
interface Destination {
  readonly found: FileLanguage;
  readonly tally: Tally;
  readonly as: "code" | "test" | "stray";
  /** The last folder that gave a sample. */
  sampled?: string;
}

/** Build scripts, tool configuration and type stubs. */
// deno-fmt-ignore
const TOOL_FILES = new Set([
  "setup.py", "noxfile.py", "conanfile.py", "mix.exs", "build.rs", "build.zig", "build.clj", "project.clj", "Setup.hs",
  "Setup.lhs",
]);
const TOOL_FILE =
  /^(?:\.|[Gg](?:ulp|runt)file\.|webpack\.\w+\.js$|Package(?:@[\w.-]+)?\.swift$)|\.(?:config|conf|d)\.\w+$/;

/** Could be a script: `LICENSE` and `Makefile` start with a capital, and a build tool's launcher is not the product. */
const SCRIPT_NAME = /^(?!(?:gradlew|mvnw|sbt|mill|configure)$)[a-z\d_][^.]*$/;
const MOST_SHEBANGS_READ = 300;
const FILES_MEASURED = 40;

function isWrittenCode(name: string): boolean {
  return !TOOL_FILES.has(name) && !TOOL_FILE.test(name) && !isGeneratedName(name);
}

function emptyTally(samples: string[] | null): Tally {
  const counts = { code: 0, tests: 0, depth: 0, marked: 0, byStack: new Map(), codeByLanguage: new Map() };
  return { ...counts, testFiles: [], codeSample: [], samples, stray: null };
}

/** shadcn's components are copied into a project, not written there. */
function isCopiedKit(repo: Repo, { path }: Folder): boolean {
  return path.endsWith("components/ui") &&
    selfAndParents(path).some((folder) => repo.has(child(folder, "components.json")));
}

class Counter implements Tallies {
  readonly byUnit: Map<Unit, Tally>;
  readonly loose = new Map<StackId, Tally>();
  readonly #languageOf: (key: string) => FileLanguage | null;
  /** Most folders share their parent's scopes, so each ending is looked up once for them all. */
  readonly #destinationsFrom = oncePer((_: readonly Scope[]) => new Map<string, Destination | null>());
  readonly #scripts: { visit: Visit; name: string }[] = [];

  constructor(readonly repo: Repo, builds: readonly Build[]) {
    this.byUnit = new Map(builds.map(({ unit }) => [unit, emptyTally(null)]));
    this.#languageOf = languageFinder(repo);
  }

  countFolder(visit: Visit): void {
    const { path, files } = visit.folder;
    const marks = visit.marks.filter((rule) => rule.reaches(path));
    const depth = depthOf(path);
    const destinations = this.#destinationsFrom(visit.scopes);
    for (const name of files) {
      const key = languageKey(name);
      let destination = destinations.get(key);
      if (destination === undefined) {
        const found = this.#languageOf(key);
        destinations.set(key, destination = found && this.#destinationOf(found, visit.scopes));
      }
      if (destination) this.#count(destination, path, name, depth, marks);
      else if (key === name) this.#noteScript(visit, name);
    }
  }

  /** Opening files costs, so those with no ending are read only where there are enough of them to matter. */
  countScripts(): void {
    const code = [...this.byUnit.values(), ...this.loose.values()].reduce((sum, tally) => sum + tally.code, 0);
    if (this.#scripts.length * 2 < code) return;
    for (const { visit: { folder: { path }, scopes, marks }, name } of this.#scripts.slice(0, MOST_SHEBANGS_READ)) {
      const found = languageByShebang(this.repo, child(path, name));
      const reaching = marks.filter((rule) => rule.reaches(path));
      if (found) this.#count(this.#destinationOf(found, scopes), path, name, depthOf(path), reaching);
    }
  }

  #noteScript(visit: Visit, name: string): void {
    const { role } = visit.scopes[0].place;
    if (role !== "fixture" && SCRIPT_NAME.test(name)) this.#scripts.push({ visit, name });
  }

  #destinationOf(found: FileLanguage, scopes: readonly Scope[]): Destination {
    const { family, language } = found;
    const able = language.use === "content" ? [] : scopes.filter((scope) => scope.ownerOf(family));
    const scope = able.find((candidate) => candidate.ownerOf(family)?.unit.standing !== "side") ?? able[0] ??
      scopes[scopes.length - 1];
    const owner = scope.ownerOf(family);
    if (!owner && !this.loose.has(family)) this.loose.set(family, emptyTally([]));
    const tally = (owner ? this.byUnit.get(owner.unit) : this.loose.get(family)) as Tally;
    const role = roleIn(scope.place, family);
    // In the tests of a nearer project that cannot build it, a file is a specimen: what a parser or a linter is fed.
    const isSpecimen = owner && scope !== scopes[0] && able[0] !== scopes[0] && scopes[0].place.role === "test";
    return { found, tally, as: role === "product" ? "code" : role === "test" && !isSpecimen ? "test" : "stray" };
  }

  #count(destination: Destination, folder: string, name: string, depth: number, marks: readonly MarkRule[]): void {
    const { found, tally, as } = destination;
    const { id } = found.language;
    const isTest = as === "test" || (as === "code" && isTestName(name));
    // Tests are often marked only to keep them out of GitHub's language bar.
    const isDisowned = marks.length > 0 && as === "code" && !isTest && isMarked(marks, name);
    if (isDisowned) tally.marked++;
    if (as === "stray" || isDisowned || !isWrittenCode(name)) {
      if (folder[0] !== "." || folder === ".") tally.stray ??= { path: child(folder, name), stack: id };
      return;
    }
    if (isTest) tally.tests = tally.testFiles.push(child(folder, name));
    else {
      if (tally.code++ < FILES_MEASURED) tally.codeSample.push(child(folder, name));
      tally.codeByLanguage.set(found, (tally.codeByLanguage.get(found) ?? 0) + 1);
    }
    if (depth > tally.depth) tally.depth = depth;
    if (!found.isShared) tally.byStack.set(id, (tally.byStack.get(id) ?? 0) + 1);
    if (destination.sampled !== folder) tally.samples?.push(child(folder, name));
    destination.sampled = folder;
  }
}

export function countSources(repo: Repo, builds: readonly Build[]): Tallies {
  const counter = new Counter(repo, builds);
  const buildsAt = groupBy(builds, ({ unit }) => unit.path);
  const chooseOwner = ownerChooser(repo);
  const scopeOf = (own: readonly Build[]): Scope => {
    const owners = new Map<StackId, Build | null>();
    const ownerOf = (family: StackId): Build | null => {
      if (!owners.has(family)) owners.set(family, chooseOwner(own, family));
      return owners.get(family) ?? null;
    };
    return { place: TOP_OF_PROJECT, ownerOf };
  };
  const [root] = repo.folders;
  const queue: Visit[] = [{ folder: root, scopes: [scopeOf([])], marks: [] }];
  for (let { folder, scopes, marks } of queue) {
    const own = buildsAt.get(folder.path);
    if (own) scopes = [scopeOf(own), ...scopes];
    if (folder.files.includes(".gitattributes")) {
      marks = [...marks, ...readMarkRules(repo, child(folder.path, ".gitattributes"))];
    }
    if (!isCopiedKit(repo, folder)) counter.countFolder({ folder, scopes, marks });
    for (const subfolder of folder.folders) {
      const step = stepInto(basename(subfolder.path));
      const inner = step ? scopes.map((scope) => ({ ...scope, place: step(scope.place) })) : scopes;
      queue.push({ folder: subfolder, scopes: inner, marks });
    }
  }
  counter.countScripts();
  return counter;
}
