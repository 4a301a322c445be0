import type { Repo } from "../../core/repo.ts";
import type { Unit } from "../ecosystem.ts";
import { booksOf } from "./aliases.ts";
import { readCrate, rootFolderOf } from "./crate.ts";
import { dependenciesOf, lockedVersion } from "./dependencies.ts";
import { describe } from "./describe.ts";
import { migrationFoldersOf, runtimesOf, technologiesOf } from "./settings.ts";

export function read(repo: Repo, manifests: readonly string[]): Unit[] {
  return manifests.map((file): Unit => {
    const crate = readCrate(repo, file);
    const dependencies = dependenciesOf(crate);
    const rangeOf = (name: string): string | null => dependencies.find((item) => item.name === name)?.range ?? null;
    return {
      path: crate.path,
      name: crate.name,
      manifests: [file],
      dependencies,
      workspace: crate.root === crate.doc ? null : rootFolderOf(crate),
      runtimes: runtimesOf(crate),
      technologies: () => technologiesOf(crate, dependencies),
      migrationFolders: () => migrationFoldersOf(repo, crate),
      lockedVersion: (name) => lockedVersion(repo, crate, name, rangeOf(name)),
      books: (context) => booksOf(context, crate),
      describe: (context, project) => describe({ repo, context, project, crate }),
    };
  });
}
