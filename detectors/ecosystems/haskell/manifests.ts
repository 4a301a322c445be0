// Reads .cabal files, package.yaml, cabal.project and stack.yaml.
import { groupBy } from "../../core/lists.ts";
import type { Dependency } from "../../core/manifest.ts";
import { basename, dirname, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { type Doc, isTable, stringsOf } from "../../formats/document.ts";
import { type Field, itemsOf, type Piece, readFields, topValue } from "../../formats/fields.ts";

export interface TestSuite {
  readonly name: string;
  readonly dependencies: readonly Dependency[];
}

interface HaskellPackage {
  readonly name: string | null;
  readonly dependencies: readonly Dependency[];
  readonly suites: readonly TestSuite[];
  readonly testedWith: Piece | null;
}

/** What one folder's files say. */
export interface HaskellFolder {
  readonly path: string;
  readonly files: readonly string[];
  readonly projectFile?: string;
  readonly stackFile?: string;
  readonly own: HaskellPackage | null;
  /** Patterns for the folders of the packages that cabal.project and stack.yaml list. */
  readonly listed: readonly string[];
  readonly compiler: Piece | null;
}

/** The name, then any sub-libraries (`:{a, b}` or `:a`), then the range. */
const DEPENDENCY = /^([A-Za-z\d][\w-]{0,99})(?::\{[^}]*\}|:[\w-]+)?(.*)/;

function toDependency({ text, evidence }: Piece, scope: Dependency["scope"]): Dependency[] {
  const [, name, range] = DEPENDENCY.exec(text) ?? [];
  return name ? [{ name, range: range.trim() || null, scope, evidence }] : [];
}

function readCabalFile(repo: Repo, file: string): HaskellPackage {
  const fields = readFields(repo, file);
  const sections = groupBy(fields, ({ section }) => section);
  const itemsIn = (section: string, name: string): Piece[] =>
    (sections.get(section) ?? []).filter((field) => field.name === name).flatMap(itemsOf);
  function dependenciesOf(section: string, scope: Dependency["scope"]): Dependency[] {
    const reached = new Set([section]);
    for (const next of reached) for (const { text } of itemsIn(next, "import")) reached.add(`common ${text}`);
    return [...reached].flatMap((part) => itemsIn(part, "build-depends")).flatMap((item) => toDependency(item, scope));
  }
  const sectionsOf = (kind: RegExp): string[] => [...sections.keys()].filter((section) => kind.test(section));
  return {
    name: topValue(fields, "name")?.text ?? null,
    dependencies: sectionsOf(/^(?:library|executable|foreign-library)\b/).flatMap((part) =>
      dependenciesOf(part, "runtime")
    ),
    suites: sectionsOf(/^test-suite /).map((part) => ({
      name: part.split(" ")[1],
      dependencies: dependenciesOf(part, "dev"),
    })),
    testedWith: topValue(fields, "tested-with"),
  };
}

function textAt(doc: Doc, key: string): Piece | null {
  return doc.has(key) ? { text: doc.strings(key).join(", "), evidence: doc.cite(key) } : null;
}

function readHpackFile(doc: Doc): HaskellPackage {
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
export function isHaskellManifest(repo: Repo, file: string): boolean {
  return !file.endsWith(".yaml") || /\b(?:resolver|snapshot|source-dirs|ghc-options) *:/.test(repo.text(file) ?? "");
}

function listedIn(project: readonly Field[]): string[] {
  return project.filter(({ name }) => name === "packages" || name === "optional-packages")
    .flatMap(({ lines }) => lines.flatMap(({ text }) => text.split(/[\s,]+/)))
    .filter((word) => word !== "").map((word) => word.endsWith(".cabal") ? dirname(word) : word);
}

export async function readFolder(repo: Repo, path: string, found: readonly string[]): Promise<HaskellFolder> {
  const cabalFile = found.find((file) => file.endsWith(".cabal"));
  const [hpackFile, projectFile, stackFile] = ["package.yaml", "cabal.project", "stack.yaml"]
    .map((name) => found.find((file) => basename(file) === name));
  const yaml = async (file?: string): Promise<Doc | null> =>
    file ? (await import("../../formats/yaml.ts")).readYaml(repo, file) : null;
  const [hpack, stack] = [await yaml(cabalFile ? undefined : hpackFile), await yaml(stackFile)];
  const project = projectFile ? readFields(repo, projectFile) : [];
  return {
    path,
    files: [cabalFile, hpackFile, projectFile, stackFile].filter((file) => file !== undefined),
    projectFile,
    stackFile,
    own: cabalFile ? readCabalFile(repo, cabalFile) : hpack && readHpackFile(hpack),
    listed: [...listedIn(project), ...stack?.strings("packages") ?? []].map((pattern) => join(pattern)),
    compiler: topValue(project, "with-compiler") ?? (stack && textAt(stack, "compiler")),
  };
}
