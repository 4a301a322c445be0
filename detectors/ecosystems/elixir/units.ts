import { enclosingFolders } from "../../core/enclosing.ts";
import { type Fact, fact } from "../../core/facts.ts";
import { LIMITS } from "../../core/limits.ts";
import { firstOf, groupBy } from "../../core/lists.ts";
import { child, dirname, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { citeOffset } from "../../formats/source-code.ts";
import type { Unit } from "../ecosystem.ts";
import { aliasBook } from "./aliases.ts";
import { describe } from "./describe.ts";
import { type Mixfile, readMixfile } from "./mixfile.ts";

function lockedVersion(repo: Repo, folder: string, name: string): Fact<string> | null {
  const file = child(folder, "mix.lock");
  const text = repo.text(file, LIMITS.lockfileBytes) ?? "";
  const start = text.indexOf(`"${name}": {:hex, `);
  const version = start < 0 ? null : /, "(\d[\w.+-]*)"/.exec(text.slice(start, start + 300))?.[1];
  return version ? fact(version, citeOffset(file, text, start)) : null;
}

export function read(repo: Repo, manifests: readonly string[]): Unit[] {
  const mixfiles = new Map(manifests.map((file) => [file, readMixfile(repo, file)]));
  const umbrellaOf = ({ path }: Mixfile): string | null =>
    firstOf(enclosingFolders(repo, path), ({ path: root, down }) => {
      const file = child(root, "mix.exs");
      const appsPath = down !== "." && repo.has(file) && (mixfiles.get(file) ?? readMixfile(repo, file)).appsPath;
      return appsPath && join(appsPath) === dirname(down) ? root : null;
    });
  const byUmbrella = groupBy(mixfiles.values(), umbrellaOf);
  return [...byUmbrella].flatMap(([workspace, group]) =>
    group.map((mixfile): Unit => {
      const { path, elixir } = mixfile;
      return {
        path,
        name: mixfile.app,
        manifests: [mixfile.file],
        dependencies: mixfile.dependencies,
        workspace,
        runtimes: elixir ? [{ runtime: "elixir", range: elixir.value, evidence: elixir.evidence[0] }] : [],
        lockedVersion: (name) => lockedVersion(repo, workspace ?? path, name),
        books: () => [aliasBook(mixfile)],
        describe: () => describe(repo, mixfile, byUmbrella.get(path) ?? []),
      };
    })
  );
}
