import { groupBy } from "../../core/lists.ts";
import type { Repo } from "../../core/repo.ts";
import type { Unit } from "../ecosystem.ts";
import { describe } from "./describe.ts";
import { melosOf } from "./melos.ts";
import { dependenciesOf, lockedVersion, readPackage, runtimesOf } from "./pubspec.ts";

export function read(repo: Repo, manifests: readonly string[]): Unit[] {
  const packages = manifests.map((file) => readPackage(repo, file));
  const members = groupBy(packages, ({ workspace }) => workspace);
  const byName = new Map(packages.map((pack) => [pack.doc.string("name"), pack]));
  return packages.map((pack): Unit => {
    const { path, doc, workspace } = pack;
    const melos = melosOf(repo, pack);
    return {
      path,
      name: doc.string("name"),
      manifests: [doc.file],
      dependencies: dependenciesOf(pack, (name) => byName.get(name)?.workspace === (workspace ?? path)),
      workspace,
      runtimes: runtimesOf(pack),
      lockedVersion: (name) => lockedVersion(repo, pack, name),
      books: () => melos ? [melos.book] : [],
      describe: (context) => describe({ context, pack, melos, members: members.get(path) ?? [] }),
    };
  });
}
