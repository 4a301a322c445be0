// A package's targets: those its manifest declares, and those Cargo finds by their place.
import { oncePer } from "../../core/memo.ts";
import { basename, child, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { stringsOf, valueAt } from "../../formats/document.ts";
import type { Crate } from "./crate.ts";

export interface CargoTarget {
  readonly kind: "lib" | "bin" | "test" | "example" | "bench";
  readonly name: string;
  /** Its root module. */
  readonly file: string;
  readonly requiredFeatures: readonly string[];
}

const KINDS = [
  { kind: "bin", folder: "src/bin", discovery: "autobins" },
  { kind: "test", folder: "tests", discovery: "autotests" },
  { kind: "example", folder: "examples", discovery: "autoexamples" },
  { kind: "bench", folder: "benches", discovery: "autobenches" },
] as const;

/** `NAME.rs` and `NAME/main.rs` in a folder. */
function discover(repo: Repo, folder: string): { name: string; file: string }[] {
  return [
    ...repo.namesIn(folder).filter((name) => name.endsWith(".rs"))
      .map((name) => ({ name: name.slice(0, -".rs".length), file: child(folder, name) })),
    ...repo.foldersIn(folder).map((path) => ({ name: basename(path), file: child(path, "main.rs") })),
  ];
}

function findTargets(repo: Repo, { path, name: packageName, doc }: Crate): CargoTarget[] {
  if (packageName === null) return [];
  const library = join(path, doc.string("lib", "path") ?? "src/lib.rs");
  const others = KINDS.flatMap(({ kind, folder, discovery }) => {
    const main = kind === "bin" ? [{ name: packageName, file: child(path, "src/main.rs") }] : [];
    const found = [...main, ...discover(repo, child(path, folder))].filter(({ file }) => repo.has(file));
    const declared = doc.list(kind).flatMap((entry): CargoTarget[] => {
      const [[name], [written], requiredFeatures] = ["name", "path", "required-features"]
        .map((key) => stringsOf(valueAt(entry, key)));
      const file = written ? join(path, written) : found.find((target) => target.name === name)?.file;
      return name && file ? [{ kind, name, file, requiredFeatures }] : [];
    });
    const implied = doc.get("package", discovery) === false
      ? []
      : found.filter(({ name, file }) => !declared.some((target) => target.name === name || target.file === file));
    return [...declared, ...implied.map((target) => ({ ...target, kind, requiredFeatures: [] }))];
  });
  return repo.has(library)
    ? [{ kind: "lib", name: packageName, file: library, requiredFeatures: [] }, ...others]
    : others;
}

const targetsByCrate = oncePer((repo: Repo) => oncePer((crate: Crate) => findTargets(repo, crate)));

/** The same objects every time. */
export function targetsOf(repo: Repo, crate: Crate): readonly CargoTarget[] {
  return targetsByCrate(repo)(crate);
}
