import { STACKS } from "../catalog/stacks.ts";
import { groupBy, words } from "../core/lists.ts";
import type { EcosystemId, StackId } from "../core/manifest.ts";
import { basename, child, depthOf, extension, selfAndParents } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { isTestName, nestedRole, type Role, roleOfName } from "../core/roles.ts";
import type { Folder } from "../core/walk.ts";
import { ECOSYSTEMS } from "../ecosystems/all.ts";
import type { Sources, Unit } from "../ecosystems/ecosystem.ts";

export interface Tally extends Sources {
  code: number;
  tests: number;
  depth: number;
  readonly byStack: Map<StackId, number>;
  readonly testFiles: string[];
  /** Paths of the counted files; kept only for sources that no unit claims. */
  readonly samples: string[];
  /** A source file that was not counted, such as an example or a script. */
  stray: string | null;
}

/** Build scripts, tool configuration, type stubs, bundles and generated code. */
const NOT_OWN_CODE =
  /^\.|\.(?:config|conf|d|min|bundle|gen|generated|g|pb|freezed|Designer)\.\w+$|_pb2(?:_grpc)?\.py$|^(?:setup\.py|noxfile\.py|mix\.exs|build\.rs|[Gg](?:ulp|runt)file\.\w+|webpack\.\w+\.js)$/;

/** Inside these, a folder called `example` or `tools` is a package of the product like any other. */
const SOURCE_ROOTS = new Set(words("src lib app internal pkg cmd"));
/** Served as they are, and mostly other people's. */
const STATIC_FOLDERS = new Set(words("static public wwwroot"));

const LANGUAGES = new Map<string, { ecosystem: number; stack: StackId | null }>(
  ECOSYSTEMS.flatMap((entry, ecosystem) => [
    ...STACKS.filter((stack) => stack.ecosystem === entry.id).flatMap(({ id, extensions }) =>
      words(extensions).map((ending) => [ending, { ecosystem, stack: id }] as const)
    ),
    ...words(entry.sharedExtensions ?? "").map((ending) => [ending, { ecosystem, stack: null }] as const),
  ]),
);

/** How a folder stands to the nearest unit of one ecosystem above it. */
interface Standing {
  readonly tally: Tally;
  readonly role: Role;
  readonly inside: "project" | "source-root" | "main";
  readonly claimed: boolean;
}

function emptyTally(): Tally {
  return { code: 0, tests: 0, depth: 0, byStack: new Map(), testFiles: [], samples: [], stray: null };
}

function descend(outer: Standing, name: string, named: Role, ecosystem: EcosystemId): Standing {
  if (outer.inside === "main") return outer;
  if (outer.role === "product" && ecosystem === "node" && STATIC_FOLDERS.has(name)) {
    return { ...outer, role: "tooling" };
  }
  if (outer.inside === "source-root" && name === "main" && ecosystem === "jvm") return { ...outer, inside: "main" };
  if (outer.inside === "project" && SOURCE_ROOTS.has(name)) return { ...outer, inside: "source-root" };
  if (named === "product" || (outer.inside === "source-root" && named !== "test" && named !== "fixture")) return outer;
  return { ...outer, role: nestedRole(outer.role, named) };
}

function standingsIn(name: string, outer: readonly Standing[]): readonly Standing[] {
  const named = roleOfName(name);
  const isPlain = named === "product" && name !== "main" && !SOURCE_ROOTS.has(name) && !STATIC_FOLDERS.has(name);
  return isPlain ? outer : outer.map((standing, index) => descend(standing, name, named, ECOSYSTEMS[index].id));
}

function startOf(tally: Tally, claimed: boolean): Standing {
  return { tally, role: "product", inside: "project", claimed };
}

function countFolder({ path, files }: Folder, standings: readonly Standing[]): void {
  const depth = depthOf(path);
  let [ending, language] = ["/", LANGUAGES.get("")];
  for (const name of files) {
    // Neighbours mostly share their extension, and not looking it up again shows in a large tree.
    if (!name.endsWith(ending)) language = LANGUAGES.get(ending = extension(name) || "/");
    if (!language) continue;
    const { tally, role, claimed } = standings[language.ecosystem];
    if ((role !== "product" && role !== "test") || NOT_OWN_CODE.test(name)) {
      if (path[0] !== "." || path === ".") tally.stray ??= child(path, name);
      continue;
    }
    if (role === "test" || isTestName(name)) tally.tests = tally.testFiles.push(child(path, name));
    else tally.code++;
    if (depth > tally.depth) tally.depth = depth;
    if (language.stack) tally.byStack.set(language.stack, (tally.byStack.get(language.stack) ?? 0) + 1);
    if (!claimed) tally.samples.push(child(path, name));
  }
}

/** shadcn's components are copied into a project, not written there. */
function isCopiedKit(repo: Repo, { path }: Folder): boolean {
  return path.endsWith("components/ui") &&
    selfAndParents(path).some((folder) => repo.has(child(folder, "components.json")));
}

/** Gives each source file to the nearest unit of its ecosystem, in one pass. `units` follows the registry's order. */
export function countSources(
  repo: Repo,
  units: readonly (readonly Unit[])[],
): { of(unit: Unit): Tally; unclaimed(ecosystem: EcosystemId): Tally } {
  const tallies = new Map(units.flat().map((unit) => [unit, emptyTally()]));
  const unitsAt = groupBy(
    units.flatMap((own, ecosystem) => own.map((unit) => ({ unit, ecosystem }))),
    ({ unit }) => unit.path,
  );
  const unclaimed = ECOSYSTEMS.map(emptyTally);
  const [root] = repo.folders;
  const queue: [Folder, readonly Standing[]][] = [[root, unclaimed.map((tally) => startOf(tally, false))]];
  for (let [folder, standings] of queue) {
    for (const { unit, ecosystem } of unitsAt.get(folder.path) ?? []) {
      standings = standings.with(ecosystem, startOf(tallies.get(unit) as Tally, true));
    }
    if (!isCopiedKit(repo, folder)) countFolder(folder, standings);
    for (const subfolder of folder.folders) queue.push([subfolder, standingsIn(basename(subfolder.path), standings)]);
  }
  return {
    of: (unit) => tallies.get(unit) as Tally,
    unclaimed: (ecosystem) => unclaimed[ECOSYSTEMS.findIndex(({ id }) => id === ecosystem)],
  };
}
