// What the folders between a project and a file say about the file.
import type { StackId } from "../core/manifest.ts";
import { nestedRole, type Role, roleOfName } from "../core/roles.ts";

export interface Place {
  readonly role: Role;
  readonly inside: "project" | "source-root" | "main";
  /** The role on entering `src/main`, below which the JVM's folders are only package names. */
  readonly roleOnJvm?: Role;
  /** The families whose files here are taken for other people's. */
  readonly foreign: readonly StackId[];
}

export const TOP_OF_PROJECT: Place = { role: "product", inside: "project", foreign: [] };

/** Inside these, a folder called `example` or `tools` is a package of the product like any other. */
const SOURCE_ROOTS = ["src", "lib", "app", "internal", "pkg", "cmd", "Sources", "include"];

/** Perl's and nginx's custom. Under a source root, so short a name means nothing. */
const TEST_FOLDERS_AT_TOP = ["t", "xt"];

/** Under `src/main`, these hold what a JVM application serves. */
const JVM_RESOURCES = ["webapp", "resources"];

/** Where each family keeps copied libraries, beyond the folders that the walk leaves out for all. */
const FOREIGN_FOLDERS: Readonly<Record<StackId, readonly string[]>> = {
  javascript: ["static", "public", "wwwroot", "inst", "htmlwidgets"],
  // deno-fmt-ignore
  c: [
    "deps", "dep", "dependencies", "external", "externals", "extern", "External", "Externals", "3rd", "3rd_party",
    "3rd-party", "3rdParty", "ThirdParty", "Vendor", "bundled", "subprojects", "submodules", "contrib",
  ],
};

const FOREIGN_FAMILY = new Map(
  Object.entries(FOREIGN_FOLDERS).flatMap(([family, names]) => names.map((name) => [name, family] as const)),
);

/** Whether a folder of this name holds other people's code in a family. */
export function isForeignFolder(name: string, family: StackId): boolean {
  return FOREIGN_FAMILY.get(name) === family;
}

/** How a sub-folder changes a place; null for the many names that change none. */
export function stepInto(name: string): ((outer: Place) => Place) | null {
  if (TEST_FOLDERS_AT_TOP.includes(name)) {
    return (outer) => outer.inside === "project" ? { ...outer, role: nestedRole(outer.role, "test") } : outer;
  }
  const named = roleOfName(name);
  const foreign = FOREIGN_FAMILY.get(name);
  const isSourceRoot = SOURCE_ROOTS.includes(name);
  const isResources = JVM_RESOURCES.includes(name);
  if (named === "product" && !foreign && !isSourceRoot && name !== "main" && !isResources) return null;
  return (outer) => {
    if (foreign && outer.role === "product") return { ...outer, foreign: [...outer.foreign, foreign] };
    if (outer.inside === "main" && isResources) return { ...outer, foreign: [...outer.foreign, "javascript"] };
    if (outer.inside === "source-root" && name === "main") return { ...outer, inside: "main", roleOnJvm: outer.role };
    if (outer.inside === "project" && isSourceRoot) return { ...outer, inside: "source-root" };
    if (outer.inside !== "project" && named !== "test" && named !== "fixture") return outer;
    return { ...outer, role: nestedRole(outer.role, named) };
  };
}

/** What a family's files are for in a place. Null if they are other people's. */
export function roleIn(place: Place, family: StackId): Role | null {
  if (place.foreign.includes(family)) return null;
  return family === "java" ? place.roleOnJvm ?? place.role : place.role;
}
