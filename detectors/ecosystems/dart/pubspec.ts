import { enclosingFolders } from "../../core/enclosing.ts";
import { type Evidence, type Fact, fact } from "../../core/facts.ts";
import { pathMatcher } from "../../core/glob.ts";
import { LIMITS } from "../../core/limits.ts";
import { firstOf } from "../../core/lists.ts";
import type { Dependency, RuntimeNeed } from "../../core/manifest.ts";
import { oncePer } from "../../core/memo.ts";
import { child, dirname } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { type Doc, stringsOf, valueAt } from "../../formats/document.ts";
import { citeOffset } from "../../formats/source-code.ts";
import { readYaml } from "../../formats/yaml.ts";

export interface Package {
  readonly path: string;
  readonly doc: Doc;
  readonly evidence: Evidence;
  /** The folder of the pub workspace or Melos repository that lists it. */
  readonly workspace: string | null;
  /** The `dart` program cannot resolve or test a package that needs the Flutter SDK. */
  readonly needsFlutter: boolean;
}

const SECTIONS = [["dependencies", "runtime"], ["dev_dependencies", "dev"]] as const;
const RUNTIMES = [["sdk", "dart"], ["flutter", "flutter"]] as const;

const pubMembers = oncePer((pubspec: Doc) => pathMatcher(pubspec.strings("workspace")));
const melosMembers = oncePer((melos: Doc) =>
  pathMatcher([...melos.strings("packages"), ...melos.strings("ignore").map((pattern) => `!${pattern}`)])
);

function lists(repo: Repo, folder: string, down: string): boolean {
  const [pubspec, melos] = [child(folder, "pubspec.yaml"), child(folder, "melos.yaml")];
  return (repo.has(pubspec) && pubMembers(readYaml(repo, pubspec))(down)) ||
    (repo.has(melos) && melosMembers(readYaml(repo, melos))(down));
}

export function readPackage(repo: Repo, file: string): Package {
  const [path, doc] = [dirname(file), readYaml(repo, file)];
  const usesFlutterSdk = SECTIONS.some(([section]) =>
    doc.entries(section).some(([, entry]) => valueAt(entry, "sdk") === "flutter")
  );
  return {
    path,
    doc,
    evidence: doc.cite("name"),
    workspace: firstOf(
      enclosingFolders(repo, path),
      ({ path: root, down }) => down !== "." && lists(repo, root, down) ? root : null,
    ),
    needsFlutter: usesFlutterSdk || doc.has("environment", "flutter"),
  };
}

export function dependenciesOf({ doc }: Package, isSibling: (name: string) => boolean): Dependency[] {
  return SECTIONS.flatMap(([section, scope]) =>
    doc.entries(section).map(([name, entry]): Dependency => {
      const [range] = stringsOf(valueAt(entry, "version") ?? entry);
      return {
        name,
        range: range && range !== "any" ? range : null,
        scope,
        internal: valueAt(entry, "path") !== undefined || isSibling(name),
        evidence: doc.cite(section, name),
      };
    })
  );
}

export function runtimesOf({ doc }: Package): RuntimeNeed[] {
  return RUNTIMES.flatMap(([key, runtime]) =>
    doc.strings("environment", key).map((range) => ({ runtime, range, evidence: doc.cite("environment", key) }))
  );
}

/** The members of a pub workspace share the root's lockfile. */
export function lockedVersion(repo: Repo, { path, doc, workspace }: Package, name: string): Fact<string> | null {
  const file = child(workspace && doc.string("resolution") === "workspace" ? workspace : path, "pubspec.lock");
  const text = repo.text(file, LIMITS.lockfileBytes) ?? "";
  const start = text.indexOf(`\n  ${name}:\n`);
  if (start < 0) return null;
  const [entry] = text.slice(start + 1, start + 2048).split(/\n {0,2}\S/, 1);
  const match = /\n {4}version: "?([\w.+-]+)/.exec(entry);
  // A package that comes with an SDK is locked at a placeholder, 0.0.0.
  return match && !entry.includes("source: sdk")
    ? fact(match[1], citeOffset(file, text, start + match.index + 2))
    : null;
}
